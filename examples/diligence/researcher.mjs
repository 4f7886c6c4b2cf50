// Reads one document, and writes what it says on the question. Each finding cites it.
import { prompt, runAgent } from "swarmboard";
import { z } from "zod";

const charactersPerCall = 60_000;
const answer = z.object({ findings: z.array(z.string()) });

await runAgent({
  on: "assignments",
  async handle({ body: { question, uri } }, { fetchSource, model, retry, write }) {
    const source = await fetchSource(uri);
    const caution = retry ? prompt`An earlier attempt misstated the document. Keep closer to its words.` : prompt``;
    for (let start = 0; start < source.text.length; start += charactersPerCall) {
      // The parts overlap, so that a sentence cut by one is whole in the next.
      const part = { ...source, text: source.text.slice(start, start + charactersPerCall + 1000).toWellFormed() };
      const { findings } = await model.object(
        answer,
        prompt`List up to five findings from this document that help to answer the question, or none if it has none.
A finding is one sentence that stands alone: it names who or what it is about, and gives figures and dates as the
document does. State only what the document says, and draw no conclusions. ${caution}
Question: ${question}
${part}`,
      );
      for (const text of findings) write("findings", { text });
    }
  },
});
