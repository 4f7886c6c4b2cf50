import { type DecisionReport, isByPerson, standingOfDecision } from "@swarmboard/consensus";
import { readDecision, readDecisions } from "@swarmboard/consensus-runtime";
import { BoardError, isHidden, type Link } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import type { BoardState } from "@swarmboard/projection";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { cut } from "./excerpts.ts";
import { cardShape } from "./shapes.ts";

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
      cards: z.array(
        z.object({
          worker: z.string(),
          ...marks,
          veto: z.boolean(),
          finding: z.enum(["right", "wrong", "unsure"]).optional(),
          reason: z.string(),
        }),
      ),
    }),
  ),
  ranking: z.array(z.object({ worker: z.string(), ...marks, vetoed: z.boolean(), upheld: z.boolean().optional() })),
  votes: z.array(z.object({ miner: z.string(), accept: z.boolean(), reason: z.string() })),
});

const summaryShape = z.object({
  task: z.string(),
  asked: z.int().describe("The question's entry."),
  askedAt: z.iso.datetime(),
  question: z.string(),
  outcome: z.enum(["open", "decided", "no_decision"]).describe("What the members did. See also `standing`."),
  standing: cardShape.shape.standing
    .nullable()
    .describe(
      "Of the decision's entry: `superseded` if a person corrected it. Use only an answer that is live or flagged.",
    ),
  correction: z.int().nullable().describe("The entry with which a person replaced or withdrew the decision."),
  lot: z
    .object({ workers: names, answers: z.int() })
    .nullable()
    .describe("Set if a lot chose the winner: among which workers, and how many different answers they gave."),
  winner: z.object({ worker: z.string(), final: z.string() }).nullable(),
});

const detailShape = summaryShape.extend({
  mode: z.string(),
  quorum: z.int(),
  entry: z.int().nullable().describe("The entry that holds the decision."),
  waiting: z.object({ phase: z.string(), members: names }).nullable(),
  count: z.array(z.object({ answer: z.string(), support: z.number(), wordings: names.optional() })),
  attempts: z.array(
    z.object({
      number: z.int(),
      miners: names,
      workers: names,
      end: z.string().nullable(),
      proposals: z.array(z.object({ worker: z.string(), seq: z.int(), final: z.string(), text: z.string() })),
      minerAnswers: z.array(z.object({ miner: z.string(), seq: z.int(), final: z.string().nullable() })),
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
  stakeHistory: z
    .array(z.object({ height: z.int(), stakes: z.array(z.number()) }))
    .describe("After each of the latest blocks, at most 500, in the order of `members`."),
});

export type DecisionList = z.infer<typeof listShape>;
export type DecisionDetail = z.infer<typeof detailShape>;

/** The chain is read when someone first asks, so that its signatures cost review nothing at start. */
export function decisionRoutes({ connection, state }: ConsoleContext): Route[] {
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
      const { total, decisions, members, stakeHistory } = await readDecisions(connection);
      const latest = decisions.slice(-200).map((item) => ({ ...detailOf(state, item), question: cut(item.question) }));
      return { total, decisions: latest.reverse(), members, stakeHistory: stakeHistory.slice(-500) };
    }),
    route(
      { method: "GET", ...one, input: z.strictObject({ task: z.string() }), output: detailShape },
      async ({ task }) => {
        const found = await readDecision(connection, task);
        if (!found) throw new BoardError("unknown_entry", `No question was asked in the task ${JSON.stringify(task)}.`);
        return detailOf(state, found);
      },
    ),
  ];
}

function detailOf(state: BoardState, decision: DecisionReport): DecisionDetail {
  const attempts = decision.attempts.map((attempt) => ({
    ...attempt,
    proposals: attempt.proposals.map((proposal) => ({ ...proposal, seq: proposal.position })),
    minerAnswers: attempt.minerAnswers.map((answer) => ({ ...answer, seq: answer.position })),
  }));
  return { ...decision, ...standingOf(state, decision), askedAt: new Date(decision.askedMs).toISOString(), attempts };
}

/** The chain never changes, so what people have done to a decision since is read from its entry's versions. */
function standingOf(
  state: BoardState,
  { copies, entry }: DecisionReport,
): Pick<DecisionDetail, "entry" | "standing" | "correction"> {
  const { lineage } = state;
  const links = new Map<number, Link>();
  for (const seq of copies)
    for (let link = lineage.get(seq); link && !links.has(link.seq); link = lineage.successor(link.seq))
      links.set(link.seq, link);
  const standings = state.standings();
  const versions = [...links.values()].map((link) => ({ ...link, ...standings.of(link) }));
  const shown = standingOfDecision({ genuine: copies }, versions);
  const correction = versions.findLast(
    (version) => isByPerson(version) && !copies.includes(version.seq) && !isHidden(version.standing),
  );
  return { entry: shown?.seq ?? entry, standing: shown?.standing ?? null, correction: correction?.seq ?? null };
}
