board: stored 板
erasable: true
topics:
  notes:
  findings: { claims: text }
  records: { readers: [doctor] }
agents:
  doctor: { reads: records, writes: notes, attemptsMax: 1 }
  visitor: { writes: notes }
verifier:
  sources: { folders: sources }
