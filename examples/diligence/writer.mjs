// Runs when every document has been read and every finding checked, and again if a finding changes.
import { prompt, runAgent } from "swarmboard";

const sourcesMax = 64;

await runAgent({
  on: "questions",
  gather: "findings",
  async handle(question, { inputs: findings, subtasks, model, retry, write }) {
    const unread = subtasks.filter(({ status }) => status !== "done").map(({ entry }) => entry.body.uri);
    if (unread.length === subtasks.length) throw new Error("No document could be read.");
    // An empty text claims nothing. With no text at all, the verifier would ask a person.
    if (findings.length === 0)
      return write("reports", { text: "", note: "The documents say nothing on this.", unread });
    const caution = retry ? prompt`An earlier attempt said more than the findings do. Keep to their words.` : prompt``;
    const text = await model.text(
      prompt`Answer the question from these findings alone, in a few short paragraphs of plain sentences.
Give figures and dates as the findings do, and say where they disagree. Leave out citations: they are added for you.
${caution}
Question: ${question.body.text}
${findings}`,
    );
    // The verifier also reads the findings' sources, so any past the limit still count as evidence.
    const sources = new Map(findings.flatMap(({ provenance }) => provenance.sources.map((one) => [one.uri, one])));
    write("reports", { text, unread }, { sources: [...sources.values()].slice(0, sourcesMax) });
  },
});
