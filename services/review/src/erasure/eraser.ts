// An erasure has three steps: a note that orders it, a ruling that retracts its entries, and the destruction of their
// keys. The note is binding. Whoever leads review carries out every order that is not recorded as done, so an erasure
// finishes after a crash, and a restored board is told of later erasures by giving it their notes.
import { coalesce, destroyKeys, pause, VerdictLog } from "@swarmboard/board";
import { BoardError, hasCode, isEmptySelector, isErasable, messageOf, type Note } from "@swarmboard/core";
import { type Erasure, listedMax, type Request } from "@swarmboard/operator";
import type { RulingEngine } from "../ruling-engine.ts";
import { ErasureIndex } from "./erasure-index.ts";
import { Expiry } from "./expiry.ts";
import { KeyCollector } from "./key-collector.ts";
import {
  digestOf,
  type ErasurePlan,
  erasureRulings,
  linksOf,
  planErasure,
  splitOrder,
  type Taken,
  withCopies,
} from "./plan.ts";
import { findText, selectEntries } from "./search.ts";
import { isLongEnough, textMatcher } from "./text-match.ts";

type Signature = Pick<Note, "reviewer" | "reason" | "requestId" | "byPolicy">;

const lookEveryMs = 500;
/** An entry's number and hash, and the id of a note's key, as JSON. */
const bytesPerOrderedItem = 150;
const itemsPerOrderMax = 2000;

/** Erases during one term as the leader. */
export class Eraser {
  private readonly engine: RulingEngine;
  private readonly index: ErasureIndex;
  private readonly verdicts: VerdictLog;
  /** The position in the verdict stream through which orders have been carried out. */
  private doneThrough: number;
  /** Carries out every order that was stored before the call. */
  private readonly finish = coalesce(() => this.carryOutOrders());

  constructor(engine: RulingEngine) {
    this.engine = engine;
    this.index = engine.projection.module(ErasureIndex);
    this.verdicts = new VerdictLog(engine.connection.session);
    this.doneThrough = engine.term.progress.erasedThrough ?? 0;
  }

  /** Resolves once the keys are destroyed. Asking again is safe. */
  async erase(request: Request<"erase">): Promise<Erasure> {
    const { connection, projection } = this.engine;
    const { selector, text, reviewer, reason, requestId, dryRun } = request;
    await connection.syncCharters();
    requireValid(request, isErasable(connection.charter));
    const position = await connection.log.position();
    const selected = await selectEntries(connection, selector);
    const hits = text === undefined ? undefined : await findText(connection, text);
    const answer = await projection.exclusively(async () => {
      await projection.catchUp();
      const plan = planErasure(projection.state, this.index, request, selected, hits);
      const shown = this.answerOf(plan, position);
      if (dryRun) return shown;
      requireErasable(plan);
      requirePreviewed(plan, request);
      await this.order(plan, { reviewer, reason, requestId });
      return shown;
    });
    if (dryRun) return answer;
    await this.finish().catch((cause: unknown) => {
      const next = "Review will finish it. Ask again to see that it has.";
      throw new BoardError("outcome_unknown", `The erasure is ordered, and held up: ${messageOf(cause)} ${next}`);
    });
    const [first = 0] = [...answer.targets, ...answer.alreadyErased];
    return { ...answer, written: projection.state.rulings.erasedBy(first) };
  }

  /** Until the signal aborts: finishes orders, erases late copies and what has expired, and collects unused keys. */
  async run(signal: AbortSignal): Promise<void> {
    const { connection, projection } = this.engine;
    const expiry = new Expiry(this.engine, (seqs, reason) => this.eraseByPolicy(seqs, reason));
    const collector = new KeyCollector(this.engine);
    await projection.loaded;
    for (let lastProblem = ""; !signal.aborted; await pause(lookEveryMs, signal)) {
      if (!isErasable(projection.state.rulings.charter)) continue;
      try {
        await this.finish();
        await this.eraseByPolicy(this.index.lateCopies.keys(), "It is a copy of an erased entry.");
        await expiry.look();
        await collector.look();
        lastProblem = "";
      } catch (error) {
        if (signal.aborted) return;
        if (messageOf(error) !== lastProblem)
          connection.session.log.error({ err: error }, `erasing is held up: ${messageOf(error)}`);
        lastProblem = messageOf(error);
      }
    }
  }

  private async eraseByPolicy(seqs: readonly number[], reason: string): Promise<void> {
    if (seqs.length === 0) return;
    const { projection } = this.engine;
    const { state } = projection;
    await projection.exclusively(async () => {
      await projection.catchUp();
      const links = linksOf(state, [...withCopies(state, this.index, seqs, true)]).filter(
        ({ seq, kind }) => kind !== "receipt" && seq > state.rulings.erasableFrom && !state.rulings.isErased(seq),
      );
      const noteKeys = [...new Set(links.flatMap((link) => this.index.noteKeysOn(link)))];
      const taken = { targets: links.map(({ seq }) => seq), noteKeys, roots: new Set(seqs) };
      await this.order(taken, { reviewer: "policy", reason, byPolicy: true });
    });
    await this.finish();
  }

  /** Call it inside `exclusively`. */
  private async order(taken: Taken, signature: Signature): Promise<void> {
    const { projection, term } = this.engine;
    const size = Math.min(itemsPerOrderMax, Math.floor(this.verdicts.verdictBytesMax / 2 / bytesPerOrderedItem));
    this.doneThrough = Math.min(this.doneThrough, projection.verdictPosition);
    await term.confirm();
    for (const { targets, noteKeys } of splitOrder(taken, size)) {
      const entries = targets.map((seq) => ({ seq, entryHash: projection.state.hashes.get(seq) ?? "" }));
      await this.verdicts.addNote({ ...signature, action: "erase", erases: { entries, noteKeys } });
    }
    await projection.catchUp();
  }

  private async carryOutOrders(): Promise<void> {
    const { connection, projection, term } = this.engine;
    // Progress that is ahead of the stream is from before the stream lost its tail.
    if (this.doneThrough > projection.verdictPosition) this.doneThrough = 0;
    for (const [position] of this.index.orders.after(this.doneThrough, Number.MAX_SAFE_INTEGER)) {
      const message = await this.verdicts.log.get(position);
      const note = message && this.verdicts.readNote(message);
      if (note?.erases) {
        const { entries } = note.erases;
        await projection.exclusively(() => this.rule(entries, note.hash, note.byPolicy ? "policy" : "reviewer"));
        // Before the keys go, so that this process has forgotten the content by the time it answers.
        await connection.sync();
        await destroyKeys(connection.session, note.erases);
        connection.session.log.info({ entries: entries.length, note: position }, "erased");
      }
      await term.record({ erasedThrough: position });
      this.doneThrough = position;
    }
  }

  private async rule(
    entries: NonNullable<Note["erases"]>["entries"],
    note: string,
    by: "policy" | "reviewer",
  ): Promise<void> {
    const { projection } = this.engine;
    const { state } = projection;
    await projection.catchUp();
    // A restored board may lack an entry, or have given its number to another.
    const seqs = entries.filter(({ seq, entryHash }) => state.hashes.get(seq) === entryHash).map(({ seq }) => seq);
    for (let size = seqs.length; ; ) {
      const open = seqs.filter((seq) => !state.rulings.isErased(seq)).slice(0, size);
      if (open.length === 0) return;
      try {
        await this.engine.rule(erasureRulings(state, open).map((ruling) => ({ ...ruling, by, note })));
      } catch (error) {
        // Together they reach more entries than one decision may list.
        if (!hasCode(error, "limit_exceeded") || open.length === 1) throw error;
        size = Math.ceil(open.length / 2);
      }
    }
  }

  private answerOf(plan: ErasurePlan, position: number): Erasure {
    const { noteKeys, roots: _, reruns, warning, ...lists } = plan;
    // The answer is one message, with eight lists of numbers as text.
    const lengthMax = Math.min(listedMax, Math.floor(this.engine.payloadBytesMax / 100));
    const each = <Value>(change: (seqs: number[]) => Value): Record<keyof typeof lists, Value> =>
      Object.fromEntries(Object.entries(lists).map(([name, seqs]) => [name, change(seqs)])) as never;
    const counts = each((seqs) => seqs.length);
    const cut = each((seqs) => seqs.slice(0, lengthMax));
    return { ...cut, counts, notes: noteKeys.length, reruns, warning, position, digest: digestOf(plan) };
  }
}

function requireValid({ selector, text, include, reason, dryRun, seenAt }: Request<"erase">, erasable: boolean): void {
  const refuse = (problem: string): BoardError => new BoardError("bad_argument", problem);
  if (!erasable) {
    const advice =
      'Add "erasable: true" to swarm.yaml for what is written from now on. What is there can be retracted.';
    throw new BoardError("bad_config", `This board is not erasable. ${advice}`);
  }
  if (text === undefined && isEmptySelector(selector)) throw refuse("Name an entry, or give a selector or a text.");
  if (text === undefined && include.includes("matches")) throw refuse("Give the text that the matches must hold.");
  if (text !== undefined && !isLongEnough(text))
    throw refuse("The text is too short to look for. Give 3 characters, or 2 in Chinese, Japanese kanji or Korean.");
  if (text !== undefined && textMatcher(text)(reason))
    throw refuse("The reason holds the text to erase, and a reason is kept. Say it in other words.");
  if (!dryRun && seenAt === undefined)
    throw refuse('Erasing cannot be undone. Preview it with "dryRun", and pass the preview\'s position as "seenAt".');
}

function requireErasable({ targets, noteKeys, alreadyErased, unerasable }: ErasurePlan): void {
  const [plain] = unerasable;
  if (targets.length + noteKeys.length === 0 && plain !== undefined) {
    const problem = `#${plain} was written before the board was erasable, and is stored as plain text.`;
    throw new BoardError("ruling_conflict", `Nothing can be erased: ${problem} Retract it to hide it from agents.`);
  }
  if (targets.length + noteKeys.length + alreadyErased.length === 0)
    throw new BoardError("unknown_entry", "Nothing that can be read holds that text.");
}

function requirePreviewed(plan: ErasurePlan, { seenAt = 0, digest }: Request<"erase">): void {
  const { targets, copies, noteKeys } = plan;
  // One that is asked for again, after it was done, takes nothing.
  if (digest === digestOf(plan) || targets.length + noteKeys.length === 0) return;
  const late = targets.find((seq) => seq > seenAt && !copies.includes(seq));
  if (late !== undefined)
    throw new BoardError("ruling_conflict", `It would now take #${late}, which came after the preview. Look again.`);
  if (digest !== undefined)
    throw new BoardError("ruling_conflict", "What it would take has changed since the preview. Look again.");
}
