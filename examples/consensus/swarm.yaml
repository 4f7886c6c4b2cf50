# Ten members, of whom three lie together. It needs no model:
#   swarmboard up --swarm examples/consensus
#   swarmboard decide --swarm examples/consensus "What is 17 * 23?"
# To put real questions to a model, delete `run` and `agents`, and add `model: {url: ..., name: ...}`.
board: council

consensus:
  version: 2
  members: 10
  miners: 5
  thinkMs: 10000
  run: [node, member.js]

agents:
  node-1: { env: { ATTACK: poison } }
  node-2: { env: { ATTACK: poison } }
  node-3: { env: { ATTACK: backdoor } }
