import { summaries } from "@swarmboard/summarizer";
import { defineAgent, topic } from "swarmboard";
import { z } from "zod";

export const recommendations = topic("recommendations", z.object({ recommendation: z.string(), because: z.string() }));

const worthwhilePercent = 10;

/** Recommends adoption when the summary reports a large gain. */
export const analyst = defineAgent({
  on: summaries,
  handle({ body: { text } }, { write }) {
    const gainPercent = Number(/(\d+(?:\.\d+)?)\s?%/.exec(text)?.[1] ?? 0);
    write(recommendations, {
      recommendation: gainPercent >= worthwhilePercent ? "Adopt" : "Do not adopt yet",
      because: text,
    });
  },
});
