import { type Route, route } from "@swarmboard/http";
import { requestSchemas } from "@swarmboard/operator";
import { caseReasons, objection } from "@swarmboard/projection";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { cardOf } from "./cards.ts";
import { requireLink } from "./case-file.ts";
import type { Excerpts } from "./excerpts.ts";
import { rowShape, seqText } from "./shapes.ts";

export const seqList = z
  .string()
  .transform((text): unknown[] => text.split(","))
  .pipe(z.array(seqText).max(200))
  .describe("Up to 200 entries' numbers, with commas between.");

const input = z.strictObject({ seqs: seqList, action: requestSchemas.decide.shape.action.optional() });

const output = z.object({
  position: z.int().describe("Pass it as `seenAt` when you rule."),
  verdictPosition: z.int().describe("Pass it as `seenVerdictsAt`."),
  entries: z.array(
    rowShape.extend({
      reason: z.enum(caseReasons).nullable().describe("Why it waits for a person, if it does."),
      objection: z.string().optional().describe("Why `action` does not apply to it, if it does not."),
    }),
  ),
});

export type Summaries = z.infer<typeof output>;

export function summariesRoute(context: ConsoleContext, excerpts: Excerpts): Route {
  const { state, projection, swarm } = context;
  const summary = "The start and the standing of each of several entries, such as those that a preview lists";
  const spec = { method: "GET", path: "/api/summaries", operation: "getSummaries", summary, input, output } as const;
  return route(spec, async ({ seqs, action }) => {
    const links = await Promise.all(seqs.map((seq) => requireLink(context, seq)));
    const { position, verdictPosition } = projection;
    const standings = state.standings();
    const cards = links.map((link) => ({
      ...cardOf(state, standings, link),
      reason: state.cases.reasonFor(link, swarm, standings) ?? null,
      objection: action && objection(state, action, link),
    }));
    return { position, verdictPosition, entries: await excerpts.rows(cards) };
  });
}
