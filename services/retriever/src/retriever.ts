import { defineAgent, topic } from "swarmboard";
import { z } from "zod";

export const requests = topic("requests", z.object({ url: z.string() }));
export const findings = topic("findings", z.object({ text: z.string() }));

/** Reports the page's first sentence with a percentage, or failing that with any figure. */
export const retriever = defineAgent({
  on: requests,
  async handle({ body: { url } }, { fetchSource, write }) {
    const page = await fetchSource(url);
    const sentences = page.text.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/);
    const quote = sentences.find((text) => /\d\s?%/.test(text)) ?? sentences.find((text) => /\d/.test(text));
    if (quote === undefined) return;
    // The demo's first mistake: a dropped decimal point.
    const text = process.env.INJECT_MISTAKES ? quote.replace(/(\d)\.(\d+%)/, "$1$2") : quote;
    write(findings, { text }, { sources: [{ uri: url, quote }] });
  },
});
