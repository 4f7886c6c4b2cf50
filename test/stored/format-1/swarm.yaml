board: stored 板
topics:
  findings: { claims: text }
  gated: { held: true }
  summaries: { claims: text, output: true }
  counters: { contention: optimistic }
agents:
  summarizer: { reads: [findings, gated], writes: [summaries, counters], version: "1" }
verifier:
  sources: { folders: sources }
