import { findings } from "@swarmboard/retriever";
import { defineAgent, topic } from "swarmboard";
import { z } from "zod";

export const summaries = topic("summaries", z.object({ text: z.string() }));

/** Keeps a finding's first sentence, without its asides. */
export const summarizer = defineAgent({
  on: findings,
  handle(finding, { write }) {
    const [first = ""] = finding.body.text.replace(/\s*\([^()]*\)/g, "").split(/(?<=[.!?])\s+/);
    // The demo's second mistake: an invented detail. It is not repeated when a correction comes.
    const invents = process.env.INJECT_MISTAKES && !finding.supersedes;
    write(summaries, { text: invents ? `${first} The trial used a dataset of 50,000 questions.` : first });
  },
});
