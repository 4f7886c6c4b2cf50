# One file declares the swarm. Start it with: npx swarmboard up
board: starter
erasable: true # encrypt each entry, so that "swarmboard erase" can remove it; this cannot be turned off

topics:
  findings:
    claims: [text] # the verifier checks this field of each entry
  summaries:
    claims: [text]
    output: true # "swarmboard report" shows this topic

agents:
  summarizer:
    reads: [findings]
    writes: [summaries]
    run: node agents/summarizer.mjs
    replicas: 1
    rerunOnRelease: true # run again when an entry that its view left out as held is released

verifier:
  judge: auto # the configured model reads each claim; with no model, rules check figures, dates and quotations
  sources:
    hosts: [public] # any public host; name a private one to allow it, such as localhost or 127.0.0.1:8080
    folders: [sources]

review:
  policy: # ignore, queue (for a person), flag, or redo (flag it and have its writer run again)
    contradicted: redo
    unsupported: redo
    unverifiable: queue
    exposed: redo # also rerun what only saw an entry that turned out wrong
  redosMax: 2 # then it waits for a person
