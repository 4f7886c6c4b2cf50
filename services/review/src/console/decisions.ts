import { coalesce } from "@swarmboard/board";
import { applyRecord, type ConsensusReport, consensusTopics, emptyLedger, reportLedger } from "@swarmboard/consensus";
import { BoardError, decodeRecord } from "@swarmboard/core";
import { z } from "zod";
import type { Clerk } from "../clerk.ts";
import { type Route, route } from "./route.ts";

const names = z.array(z.string());
const marks = { consistency: z.number(), redundancy: z.number(), relevance: z.number() };

const roundShape = z.object({
  number: z.int(),
  leader: z.string().nullable(),
  winner: z.string().nullable(),
  end: z.string().nullable(),
  scores: z.array(
    z.object({
      miner: z.string(),
      cards: z.array(z.object({ worker: z.string(), ...marks, veto: z.boolean(), reason: z.string() })),
    }),
  ),
  ranking: z.array(z.object({ worker: z.string(), ...marks, support: z.number(), vetoed: z.boolean() })),
  votes: z.array(z.object({ miner: z.string(), accept: z.boolean(), reason: z.string() })),
});

const summaryShape = z.object({
  task: z.string(),
  asked: z.int(),
  askedMs: z.number(),
  question: z.string(),
  outcome: z.enum(["open", "decided", "no_decision"]),
  winner: z.object({ worker: z.string(), final: z.string(), support: z.number() }).nullable(),
});

const detailShape = summaryShape.extend({
  mode: z.string(),
  quorum: z.int(),
  entry: z.int().nullable(),
  waiting: z.object({ phase: z.string(), members: names }).nullable(),
  count: z.array(z.object({ answer: z.string(), support: z.number() })),
  attempts: z.array(
    z.object({
      number: z.int(),
      miners: names,
      workers: names,
      end: z.string().nullable(),
      proposals: z.array(z.object({ worker: z.string(), position: z.int(), final: z.string(), text: z.string() })),
      rounds: z.array(roundShape),
    }),
  ),
  faults: z.array(z.object({ member: z.string(), code: z.string() })),
  block: z.object({ height: z.int(), hash: z.string(), sealedBy: names, certified: z.boolean() }).nullable(),
});

const listShape = z.object({
  total: z.int(),
  decisions: z.array(summaryShape).describe("The latest 200, newest first."),
  members: names,
  stakeMax: z.number(),
  stakeHistory: z
    .array(z.object({ height: z.int(), stakes: z.array(z.number()) }))
    .describe("After each of the latest 500 blocks, in the order of `members`."),
});

export type DecisionList = z.infer<typeof listShape>;
export type DecisionDetail = z.infer<typeof detailShape>;

/** The chain is replayed when someone first asks, so that its signatures cost review nothing at start. */
export function decisionRoutes({ reader }: Clerk): Route[] {
  const { subjects, boardId } = reader.session;
  const filters = [subjects.charter, ...Object.values(consensusTopics).map((topic) => subjects.entry({ topic }))];
  const ledger = emptyLedger(boardId);
  let report: ConsensusReport | undefined;
  const catchUp = coalesce(async () => {
    for await (const batch of reader.log.scan(filters, { from: ledger.position + 1 })) {
      for (const message of batch) applyRecord(ledger, decodeRecord(message, subjects, boardId));
      report = undefined;
    }
  });
  const current = async (): Promise<ConsensusReport> => {
    await catchUp();
    report ??= reportLedger(ledger);
    return report;
  };
  const list = {
    path: "/api/decisions",
    operation: "listDecisions",
    summary: "Questions put to consensus, and stakes",
  };
  const one = {
    path: "/api/decision",
    operation: "getDecision",
    summary: "One question's proposals, scores and votes",
  };
  return [
    route({ method: "GET", ...list, input: z.strictObject({}), output: listShape }, async () => {
      const { decisions, stakeHistory, ...rest } = await current();
      const latest = decisions.slice(-200).map((item) => ({ ...item, question: item.question.slice(0, 300) }));
      const all = { ...rest, total: decisions.length, decisions: latest.reverse() };
      return listShape.parse({ ...all, stakeHistory: stakeHistory.slice(-500) });
    }),
    route(
      { method: "GET", ...one, input: z.strictObject({ task: z.string() }), output: detailShape },
      async ({ task }) => {
        const found = (await current()).decisions.find((item) => item.task === task);
        if (!found) throw new BoardError("unknown_entry", `No question was asked in the task ${JSON.stringify(task)}.`);
        return detailShape.parse(found satisfies DecisionDetail);
      },
    ),
  ];
}
