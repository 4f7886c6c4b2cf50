# The swarm of the fault run. worker.mjs holds its agents. run.ts copies both, makes the folder "long", and
# sets "erasable".
board: faults
topics:
  jobs:
  findings: { claims: text, policy: { contradicted: flag } }
  notices: { claims: text, held: true, policy: { supported: release, contradicted: ignore } }
  parts:
  reports:
  ticks:
  drafts:
  summaries:
  padding:
  leaks:
  poison: { claims: text, policy: { contradicted: ignore } }
  tallies: { contention: optimistic }
agents:
  finder: &worker
    reads: jobs
    writes: [findings, notices]
    run: [node, worker.mjs]
    replicas: 2
    env: { SWARMBOARD_LOG_LEVEL: info }
    concurrency: 4
    ackWaitMs: 3000
  splitter: { <<: *worker, reads: [findings, notices, drafts], writes: [parts, summaries], retryDelayMs: 50 }
  reporter: { <<: *worker, reads: [findings, parts], writes: reports }
  counter: { <<: *worker, reads: ticks, writes: tallies, concurrency: 2 }
verifier:
  sources: { folders: [sources, long] }
review:
  replicas: 2
  flagsPerMinuteMax: 100000
broker:
  replicas: 3
