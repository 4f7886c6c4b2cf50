import { type Context, defineAgent, type Model, prompt, topic } from "swarmboard";
import { z } from "zod";

export const requests = topic("requests", z.object({ url: z.string() }));
export const findings = topic("findings", z.object({ text: z.string() }));

type Page = Awaited<ReturnType<Context["fetchSource"]>>;

interface Finding {
  text: string;
  quote: string | undefined;
}

/** Fits a context of 4,096 tokens in English. */
const pageCharactersMax = 8000;

/** Reports a page's main result. */
export const retriever = defineAgent({
  on: requests,
  async handle({ body: { url } }, { fetchSource, model, write, log }) {
    const page = await fetchSource(url);
    if (model.configured && page.text.length > pageCharactersMax) {
      log.warn(`the model is shown the first ${pageCharactersMax} of the page's ${page.text.length} characters`);
    }
    const found = model.configured ? await findByModel(page, model) : findByRule(page);
    if (found) write(findings, { text: found.text }, { sources: [{ uri: url, quote: found.quote }] });
  },
});

async function findByModel(page: Page, model: Model): Promise<Finding> {
  const start = { ...page, text: page.text.slice(0, pageCharactersMax) };
  const question = prompt`${start}\n\nCopy the one sentence of this page that states its main result, with its figure.`;
  const text = await model.text(question, { temperature: 0 });
  // A model's word that it copied is not taken. The verifier judges the text either way.
  return { text, quote: page.text.includes(text) ? text : undefined };
}

/** The first sentence with a percentage, or failing that with any figure. */
function findByRule(page: Page): Finding | undefined {
  const sentences = page.text.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/);
  const quote = sentences.find((text) => /\d\s?%/.test(text)) ?? sentences.find((text) => /\d/.test(text));
  if (quote === undefined) return undefined;
  // The demo's first mistake: a dropped decimal point.
  return { text: process.env.INJECT_MISTAKES ? quote.replace(/(\d)\.(\d+%)/, "$1$2") : quote, quote };
}
