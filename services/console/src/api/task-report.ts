import { seqSchema } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import { describeRuling, readReport } from "@swarmboard/operator";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { verdictOf } from "./cards.ts";
import type { Excerpts } from "./excerpts.ts";
import { rowShape } from "./shapes.ts";

const outputsMax = 100;

const reportShape = z.object({
  total: z.int(),
  outputs: z
    .array(
      rowShape.extend({
        body: z.unknown(),
        sources: z.array(z.string()).describe("Its own, and those of all that it relies on."),
        withdrawals: z
          .array(
            z.object({
              seq: seqSchema,
              cause: z.enum(["retracted", "flagged", "corrected"]),
              why: z.array(z.string()),
            }),
          )
          .describe("Why it should not be acted on. Empty if it stands."),
      }),
    )
    .describe("The latest 100."),
});

export type TaskReport = z.infer<typeof reportShape>;

export function reportRoute({ connection, state }: ConsoleContext, excerpts: Excerpts): Route {
  const spec = { path: "/api/report", operation: "getReport", summary: "A task's outputs, and whether they stand" };
  const input = z.strictObject({ task: z.string().min(1) });
  return route({ method: "GET", ...spec, input, output: reportShape }, async ({ task }) => {
    const { items } = await readReport(connection, task);
    const outputs = items.slice(-outputsMax).map(({ entry, sources, withdrawals }) => ({
      ...rowShape.parse({ ...entry, ...excerpts.of(entry), verdict: verdictOf(state, entry) }),
      body: entry.body,
      sources: sources.map(({ uri }) => uri),
      withdrawals: withdrawals.map(({ seq, cause, why, ruling }) => ({
        seq,
        cause,
        why: ruling ? [...why, describeRuling(ruling)] : why,
      })),
    }));
    return { total: items.length, outputs };
  });
}
