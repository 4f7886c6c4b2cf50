import { defineAgent, type Entry, type Model, prompt, topic } from "swarmboard";
import { z } from "zod";

const summaries = topic("summaries", z.object({ text: z.string() }));
export const recommendations = topic("recommendations", z.object({ recommendation: z.string(), because: z.string() }));

/** The reason comes first, so that a model has written it down before it decides. */
const adviceSchema = z.object({ because: z.string().min(1), recommendation: z.enum(["Adopt", "Do not adopt yet"]) });
type Advice = z.infer<typeof adviceSchema>;

const worthwhilePercent = 10;

/** Recommends adoption when the summary reports a large gain. */
export const analyst = defineAgent({
  on: summaries,
  async handle(summary, { model, write }) {
    write(recommendations, model.configured ? await adviseByModel(summary, model) : adviseByRule(summary.body.text));
  },
});

function adviseByModel(summary: Entry<unknown>, model: Model): Promise<Advice> {
  const question = prompt`${summary}

Under "because", restate only the result that this entry reports.
Recommend adoption only if the gain is at least ${worthwhilePercent}%.`;
  return model.object(adviceSchema, question, { temperature: 0 });
}

function adviseByRule(text: string): Advice {
  const gainPercent = Number(/(\d+(?:\.\d+)?)\s?%/.exec(text)?.[1] ?? 0);
  return { recommendation: gainPercent >= worthwhilePercent ? "Adopt" : "Do not adopt yet", because: text };
}
