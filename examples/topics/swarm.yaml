# A topic blackboard: each agent is woken by one topic and may write only the next.
board: topics

topics:
  prices:
  summaries: { contention: owned }
  analyses: { contention: owned, output: true }

agents:
  summarizer: { run: [node, summarizer.mjs], reads: prices, writes: summaries }
  analyst: { run: [node, analyst.mjs], reads: summaries, writes: analyses }
