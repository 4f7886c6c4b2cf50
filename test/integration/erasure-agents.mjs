// The agents of erasure.test.ts, on the package as it ships.
import { readFileSync } from "node:fs";
import { runAgent } from "swarmboard";

const agents = {
  summarizer: {
    on: "findings",
    async handle({ body: { text } }, { model, write }) {
      // In another case, so that it is not recognized as the entry's text and stays in the template.
      write("summaries", { text: await model.text(`Summarize: ${text.toUpperCase()}`) });
    },
  },
  failing: {
    on: "findings",
    handle({ body: { text } }) {
      throw new Error(`cannot handle "${text}"`);
    },
  },
};

await runAgent(agents[JSON.parse(readFileSync(process.env.SWARMBOARD_CREDENTIALS, "utf8")).identity]);
