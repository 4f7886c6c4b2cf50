board: diligence

topics:
  questions:
  assignments: # one for each document
  findings:
    claims: [text]
    held: true # the writer sees a finding only once it has been checked
    policy: { supported: release }
  reports:
    claims: [text]
    output: true

verifier:
  judge: auto
  sources:
    folders: &documents documents # your folder: a path from this file, or an absolute one

agents:
  planner:
    reads: questions
    writes: assignments
    run: node planner.mjs
    env: { DOCUMENTS: *documents }
    attemptsMax: 1
  researcher:
    reads: assignments
    writes: findings
    run: node researcher.mjs
    replicas: 2
    concurrency: 2
    attemptsMax: 3
  writer:
    reads: [questions, findings]
    writes: reports
    run: node writer.mjs

review:
  policy:
    contradicted: redo
    unsupported: redo
    unverifiable: queue
    exposed: redo
