# The swarm of the fault run. worker.mjs holds its agents.
board: faults
topics:
  jobs:
  findings: { claims: text, policy: { contradicted: flag } }
  notices: { claims: text, held: true, policy: { supported: release, contradicted: ignore } }
  parts:
  reports:
  ticks:
  tallies: { contention: optimistic }
agents:
  finder: &worker
    reads: jobs
    writes: [findings, notices]
    run: [node, worker.mjs]
    replicas: 2
    concurrency: 4
    ackWaitMs: 3000
  splitter: { <<: *worker, reads: [findings, notices], writes: parts }
  reporter: { <<: *worker, reads: [findings, parts], writes: reports }
  counter: { <<: *worker, reads: ticks, writes: tallies, concurrency: 2 }
verifier:
  sources: { folders: sources }
review:
  flagsPerMinuteMax: 100000
broker:
  replicas: 3
