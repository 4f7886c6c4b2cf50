import { defineAgent, type Entry, prompt, topic } from "swarmboard";
import { z } from "zod";

const findings = topic("findings", z.object({ text: z.string() }));
export const summaries = topic("summaries", z.object({ text: z.string() }));

/** Shortens a finding to one sentence. */
export const summarizer = defineAgent({
  on: findings,
  async handle(finding, { model, write }) {
    const question = prompt`${finding}\n\nSay what this entry's text says, in one short plain sentence. Keep its figures.`;
    const text = model.configured ? await model.text(question, { temperature: 0 }) : shortenByRule(finding);
    write(summaries, { text });
  },
});

/** The first sentence, without its asides. */
function shortenByRule(finding: Entry<{ text: string }>): string {
  const [first = ""] = finding.body.text.replace(/\s*\([^()]*\)/g, "").split(/(?<=[.!?])\s+/);
  // The demo's second mistake: an invented detail. It is not repeated when a correction comes.
  const invents = process.env.INJECT_MISTAKES && !finding.supersedes;
  return invents ? `${first} The trial used a dataset of 50,000 questions.` : first;
}
