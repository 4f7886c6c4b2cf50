import { runAgent, topic } from "swarmboard";
import { z } from "zod";

const findings = topic("findings", z.object({ text: z.string() }));
const summaries = topic("summaries", z.object({ text: z.string() }));

// Keeps the first sentence of each finding. The summary relies on the finding, with no help from this code.
await runAgent({
  on: findings,
  handle(finding, { write }) {
    const [text = ""] = finding.body.text.split(/(?<=[.!?])\s+|(?<=[。！？])/);
    write(summaries, { text });
  },
});
