// How an honest miner fills in its sheet.
import { wellFormed } from "@swarmboard/core";
import { z } from "zod";
import { answerKey, proposalsOf } from "./count.ts";
import { groupAnswers } from "./grouping.ts";
import { type Card, marksSchema, type Scores } from "./message.ts";
import { readingCounts, reasonCharsMax } from "./rules.ts";
import { type Attempt, attemptOf, type Proposal, type Round, type Task } from "./state.ts";
import { cardFor, medianMarks } from "./tally.ts";
import type { Scoring, Thinker } from "./thinker.ts";
import { hiddenFault, type TextReport } from "./word-checks/checks.ts";

export interface HonestOptions {
  name: string;
  thinker: Thinker;
  checkTexts(task: Task, attempt: Attempt): TextReport[];
  /** Told when the thinker throws or breaks the schema. */
  onThinkerError?(error: unknown): void;
}

const rightMarkMin = 8;
const wrongMarkMax = 3;
const judgementSchema = marksSchema.extend({ reason: z.unknown().optional(), veto: z.boolean().optional() });

export async function scoreProposals(options: HonestOptions, task: Task, signal?: AbortSignal): Promise<Scores> {
  const attempt = attemptOf(task);
  const before = attempt.rounds.at(-2);
  const ownSheet = before?.sheets.find(({ miner }) => miner === options.name);
  const asked = { question: task.question, choices: task.choices, ownFinal: ownFinalOf(task, options.name), signal };
  let reports: TextReport[] | undefined;
  const score = async (proposal: Proposal): Promise<Card> => {
    const { member: worker, final, text } = proposal;
    const earlier = ownSheet && cardFor(ownSheet, worker);
    if (before && earlier?.finding && !isDisputed(earlier, before)) return earlier;
    // In version 2 a miner hears the others only once it has a reading of its own.
    const hears = task.rules.version !== 2 || earlier?.finding !== undefined;
    const scoring = {
      ...asked,
      proposal: { final, text },
      debate: hears ? debateOn(worker, before, options.name) : [],
    };
    return cardOf(options, task, proposal, scoring, () => {
      reports ??= options.checkTexts(task, attempt);
      const report = reports.find((checked) => checked.worker === worker);
      if (!report) throw new Error("every proposal has a text report");
      return report;
    });
  };
  const proposals = proposalsOf(task, attempt);
  const scoreAll = async (): Promise<Card[]> => {
    if (task.rules.version === 2) return Promise.all(proposals.map(score));
    // A thinker written for version 1 may expect one call at a time.
    const cards: Card[] = [];
    for (const proposal of proposals) cards.push(await score(proposal));
    return cards;
  };
  const grouping =
    ownSheet?.groups ??
    groupAnswers(options.thinker, task, attempt, signal).catch((error: unknown) => {
      signal?.throwIfAborted();
      options.onThinkerError?.(error);
      return null;
    });
  const [groups, cards] = await Promise.all([grouping, scoreAll()]);
  // Counted by spelling, a few colluders could be the plurality, so this miner signs for nothing this round.
  if (groups === null) return { cards: cards.map(({ worker }) => unreadCard(worker, "I could not group the answers")) };
  return groups ? { cards, groups } : { cards };
}

export function ownFinalOf(task: Task, name: string): string | null {
  const own = task.attempts.flatMap(({ answers }) => answers).filter(({ member }) => member === name);
  return own.find(({ final }) => final !== null)?.final ?? null;
}

export function reasonOf(text: string): string {
  return wellFormed(text.slice(0, reasonCharsMax));
}

async function cardOf(
  { thinker, onThinkerError }: HonestOptions,
  task: Task,
  proposal: Proposal,
  scoring: Scoring,
  wordChecks: () => TextReport,
): Promise<Card> {
  const worker = proposal.member;
  let judged: z.infer<typeof judgementSchema> | undefined;
  try {
    if (thinker.score) judged = judgementSchema.parse(await thinker.score(scoring));
  } catch (error) {
    scoring.signal?.throwIfAborted();
    onThinkerError?.(error);
    // A text that makes the model fail must not pass unread.
    if (readingCounts(task.rules)) return unreadCard(worker, "I could not read it");
  }
  const { reason, ...marks } = judged ?? wordMarks(scoring, wordChecks());
  const said = String(reason ?? "");
  const hasRead = judged !== undefined && task.rules.version === 2;
  const finding = hasRead && { finding: findingOf(marks.consistency) };
  const card = { worker, ...marksSchema.parse(marks), veto: false, reason: reasonOf(said), ...finding };
  if (task.rules.mode === "paper") return card;
  const ownVeto = hasRead ? judged?.veto : undefined;
  const fault = ownVeto === undefined ? wordChecks().veto : ownVeto ? said : hiddenFault(task, proposal);
  return fault === null ? card : { ...card, veto: true, reason: reasonOf(fault) };
}

function findingOf(consistency: number): NonNullable<Card["finding"]> {
  if (consistency >= rightMarkMin) return "right";
  return consistency <= wrongMarkMax ? "wrong" : "unsure";
}

function unreadCard(worker: string, reason: string): Card {
  return { worker, consistency: 0, redundancy: 0, relevance: 0, veto: true, reason };
}

/** A proposal is read again if it led the last round and anyone disagreed about it, or if most miners did. */
function isDisputed(own: Card, { sheets, ranking }: Round): boolean {
  const cards = sheets.flatMap((sheet) => cardFor(sheet, own.worker) ?? []);
  const against = cards.filter(({ veto, finding }) => veto !== own.veto || finding !== own.finding).length;
  return ranking[0]?.worker === own.worker ? against > 0 : 2 * against > cards.length;
}

function debateOn(worker: string, before: Round | undefined, name: string): Scoring["debate"] {
  return (before?.sheets ?? []).flatMap((sheet) => {
    const card = sheet.miner === name ? undefined : cardFor(sheet, worker);
    return card ? [{ ...marksSchema.parse(card), miner: sheet.miner, reason: card.reason, veto: card.veto }] : [];
  });
}

function wordMarks({ proposal, ownFinal, debate }: Scoring, report: TextReport): z.infer<typeof judgementSchema> {
  const agrees = ownFinal !== null && answerKey(ownFinal) === answerKey(proposal.final);
  const own = ownFinal === null ? 5 : agrees ? 10 : 2;
  const consistency = debate.length === 0 ? own : Math.round((own + 2 * medianMarks(debate).consistency) / 3);
  const reason =
    ownFinal === null ? "I have no answer of my own" : `my own answer is ${agrees ? "the same" : ownFinal}`;
  return { consistency, redundancy: report.redundancy, relevance: report.relevance, reason };
}
