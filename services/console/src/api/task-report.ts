import { seqSchema } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import { describeRuling, readReport } from "@swarmboard/operator";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { submitterOf, verdictOf } from "./cards.ts";
import type { Excerpts } from "./excerpts.ts";
import { rowShape } from "./shapes.ts";

const outputsMax = 100;

const reportShape = z.object({
  total: z.int(),
  withdrawn: z.int().describe("How many of the total should not be acted on."),
  outputs: z
    .array(
      rowShape.extend({
        body: z.unknown(),
        sources: z.array(z.string()).describe("Its own, and those of all that it relies on."),
        disputes: z
          .array(z.object({ seq: seqSchema, with: z.array(seqSchema) }))
          .optional()
          .describe("What it is or rests on that is in an open conflict, and with which entries."),
        withdrawals: z
          .array(
            z.object({
              seq: seqSchema,
              cause: z.enum(["retracted", "flagged", "corrected"]),
              outdated: z.boolean().optional().describe("It is flagged because its source has changed."),
              why: z.array(z.string()),
            }),
          )
          .describe("Why it should not be acted on. Empty if it stands."),
      }),
    )
    .describe("Up to 100, in board order. Withdrawn outputs fill the first pages, and then the latest that stand."),
});

export type TaskReport = z.infer<typeof reportShape>;

export function reportRoute({ connection, state }: ConsoleContext, excerpts: Excerpts): Route {
  const spec = { path: "/api/report", operation: "getReport", summary: "A task's outputs, and whether they stand" };
  const input = z.strictObject({ task: z.string().min(1), offset: z.coerce.number().int().nonnegative().default(0) });
  return route({ method: "GET", ...spec, input, output: reportShape }, async ({ task, offset }) => {
    const { items } = await readReport(connection, task);
    const isWithdrawn = ({ withdrawals }: (typeof items)[number]): boolean => withdrawals.length > 0;
    const ranked = items.toReversed().sort((a, b) => Number(isWithdrawn(b)) - Number(isWithdrawn(a)));
    const page = new Set(ranked.slice(offset, offset + outputsMax));
    const outputs = items
      .filter((item) => page.has(item))
      .map(({ entry, sources, withdrawals, disputes }) => ({
        ...rowShape.parse({ ...entry, ...excerpts.of(entry), verdict: verdictOf(state, entry) }),
        submitter: submitterOf(state, entry),
        erased: entry.unreadable === "erased" || undefined,
        body: entry.body,
        sources: sources.map(({ uri }) => uri),
        disputes,
        withdrawals: withdrawals.map(({ seq, cause, outdated, why, ruling }) => ({
          seq,
          cause,
          outdated,
          why: ruling ? [...why, describeRuling(ruling)] : why,
        })),
      }));
    return { total: items.length, withdrawn: items.filter(isWithdrawn).length, outputs };
  });
}
