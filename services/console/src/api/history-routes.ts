import { BoardError, decodeRecord, seqSchema } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { RulingHistory } from "../tables/ruling-history.ts";
import { explainRulings } from "./case-file.ts";
import { rulingShape, seqText } from "./shapes.ts";
import { seqList } from "./summaries.ts";

const pageSize = 100;

const list = {
  method: "GET",
  path: "/api/rulings",
  operation: "listRulings",
  summary: "Reviewers' latest 100 rulings and corrections, newest first",
  input: z.strictObject({
    on: seqList.optional(),
    after: z.coerce
      .number()
      .int()
      .nonnegative()
      .optional()
      .describe("After a lost answer, pass your `seenAt` and look for your `requestId`."),
    before: seqText.optional(),
  }),
  output: z.object({
    rulings: z.array(rulingShape),
    next: seqSchema.nullable().describe("Pass it as `before` to go on. Null at the end."),
  }),
} as const;

const targets = {
  method: "GET",
  path: "/api/rulings/:seq/targets",
  operation: "listRulingTargets",
  summary: "Every entry that a ruling names",
  input: z.strictObject({ seq: seqText }),
  output: z.object({ targets: z.array(seqSchema) }),
} as const;

export function historyRoutes(context: ConsoleContext): Route[] {
  const history = context.projection.module(RulingHistory);
  const { log, session } = context.connection;
  return [
    route(list, async ({ on, after = 0, before = Infinity }) => {
      const found = history.byPeople({ on, after, before }, pageSize + 1);
      const page = found.slice(-pageSize);
      return {
        rulings: await explainRulings(context, page),
        next: found.length > pageSize ? (page[0]?.seq ?? null) : null,
      };
    }),
    route(targets, async ({ seq }) => {
      const known = history.get(seq);
      if (known && known.targets.length === known.targetCount) return { targets: known.targets };
      const message = known && (await log.get(seq));
      const record = message && decodeRecord(message, session.subjects, session.boardId);
      if (record?.type !== "standing") throw new BoardError("unknown_entry", `#${seq} is not a ruling.`);
      return { targets: record.ruling.targets.map((target) => target.seq) };
    }),
  ];
}
