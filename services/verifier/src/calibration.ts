// Scores the configured judge on a board's own entries. It only reads: the planted errors exist in memory alone.
import { type Connection, pause, VerdictLog } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { BoardError, claimOf, findTopic, isSuspect, type StoredEntry, sha256 } from "@swarmboard/core";
import { type Examination, Examiner } from "./examiner.ts";
import { Deferred, OverCap } from "./interruptions.ts";
import { type ErrorKind, errorKinds, plantError } from "./planting.ts";
import { thresholdsOf } from "./settings.ts";
import { boardViewOf } from "./verifier.ts";

export interface Score {
  judged: number;
  flagged: number;
  supported: number;
}

export interface Calibration {
  judge: string;
  /** The sampled entries as they are. Errors are planted in those that were not flagged. */
  unchanged: Score;
  planted: Record<ErrorKind | "all", Score>;
  /** The share of planted errors that were flagged; null if none was planted. */
  catchRate: number | null;
  /** What reviewers did with the suspect verdicts on the board, by the judge that gave them. */
  reviewed: { judge: string; flags: number; dismissed: number; retracted: number; dismissedShare: number }[];
  tokens: number;
}

export interface CalibrationOptions {
  entriesMax: number;
  topic?: string | undefined;
}

const outageMsMax = 120_000;

export async function calibrate(
  connection: Connection,
  swarm: Swarm,
  options: CalibrationOptions,
): Promise<Calibration> {
  const { candidates, reviewed } = await survey(connection, options.topic);
  const examiner = await Examiner.open(swarm, boardViewOf(connection));
  const score = (): Score => ({ judged: 0, flagged: 0, supported: 0 });
  const unchanged = score();
  const planted = { figure: score(), reversal: score(), invention: score(), all: score() };
  let tokens = 0;
  /** False if the claim was flagged, or had nothing to be judged by. */
  const passes = async (entry: StoredEntry, claim: string, scores: Score[]): Promise<boolean> => {
    const result = await examine(examiner, swarm, entry, claim);
    if (!result || result.basis === "none") return false;
    tokens += (result.usage?.inputTokens ?? 0) + (result.usage?.outputTokens ?? 0);
    for (const item of scores) {
      item.judged++;
      item.flagged += Number(isSuspect(result.verdict));
      item.supported += Number(result.verdict === "supported");
    }
    return !isSuspect(result.verdict);
  };
  try {
    for (const seq of candidates) {
      if (unchanged.judged === options.entriesMax) break;
      const entry = await connection.stored(seq);
      const claim = entry ? claimOf(entry, findTopic(connection.charter, entry.topic)) : "";
      if (!entry || claim === "" || !(await passes(entry, claim, [unchanged]))) continue;
      const judging = errorKinds.map((kind) => {
        const wrong = plantError(claim, kind, drawFor(seq));
        return wrong && passes(entry, wrong, [planted[kind], planted.all]);
      });
      await Promise.all(judging);
    }
  } finally {
    await examiner.close();
  }
  const catchRate = planted.all.judged > 0 ? planted.all.flagged / planted.all.judged : null;
  return { judge: examiner.judgeName, unchanged, planted, catchRate, reviewed, tokens };
}

/** Candidates are the entries that have had evidence and are not flagged or retracted, in a fixed shuffled order. */
async function survey(
  connection: Connection,
  topic: string | undefined,
): Promise<{ candidates: number[]; reviewed: Calibration["reviewed"] }> {
  const judged = new Set<number>();
  const flagged = new Map<string, Set<number>>();
  for await (const verdict of new VerdictLog(connection.session).scan(1, { text: false })) {
    if (verdict.basis === "none" || (topic !== undefined && verdict.topic !== topic)) continue;
    judged.add(verdict.entry);
    if (isSuspect(verdict.verdict))
      flagged.set(verdict.judge, (flagged.get(verdict.judge) ?? new Set<number>()).add(verdict.entry));
  }
  await connection.sync();
  const { rulings } = connection;
  const reviewed = [...flagged].map(([judge, seqs]) => {
    const dismissed = [...seqs].filter((seq) => rulings.isDismissed(seq)).length;
    const retracted = [...seqs].filter((seq) => rulings.roots.get(seq)?.action === "retract").length;
    return { judge, flags: seqs.size, dismissed, retracted, dismissedShare: dismissed / seqs.size };
  });
  const draws = [...judged].filter((seq) => !rulings.roots.get(seq)).map((seq) => ({ seq, draw: drawFor(seq) }));
  return { candidates: draws.sort((a, b) => a.draw - b.draw).map(({ seq }) => seq), reviewed };
}

async function examine(
  examiner: Examiner,
  swarm: Swarm,
  entry: StoredEntry,
  claim: string,
): Promise<Examination["result"] | undefined> {
  const urgency = { isHeld: false, reach: async () => 0 };
  const id = sha256(`${entry.seq} ${claim}`);
  const submission = { entry, id, bytes: claim.length, claim, thresholds: thresholdsOf(swarm, entry.topic), urgency };
  for (const deadlineMs = Date.now() + outageMsMax; ; ) {
    try {
      return (await examiner.examine(submission, new AbortController().signal)).result;
    } catch (cause) {
      if (cause instanceof OverCap) return undefined;
      if (!(cause instanceof Deferred)) throw cause;
      if (cause.why === "misconfigured") throw new BoardError("bad_config", cause.message, { cause });
      const isHopeless = cause.why === "outage" && Date.now() + cause.waitMs > deadlineMs;
      if (isHopeless) throw new BoardError("timeout", `The judge does not answer: ${cause.message}`, { cause });
      await pause(Math.max(250, cause.waitMs));
    }
  }
}

function drawFor(seq: number): number {
  return Number.parseInt(sha256(`calibrate ${seq}`).slice(0, 8), 16);
}
