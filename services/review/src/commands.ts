import {
  BoardWriter,
  type Connection,
  sendEntries,
  unknownEntry,
  untilUncontended,
  VerdictLog,
} from "@swarmboard/board";
import {
  BoardError,
  claimOf,
  type Draft,
  type Entry,
  findTopic,
  isEmptySelector,
  type Link,
  type Selector,
  type StoredEntry,
  selects,
} from "@swarmboard/core";
import { type Answers, type Decision, type Effect, listedMax, type Request } from "@swarmboard/operator";
import { type BoardState, objection, type Projection } from "@swarmboard/projection";
import { isEmptyCorrection } from "./empty-correction.ts";
import { planCorrection, planDecision } from "./plan.ts";
import type { RulingEngine } from "./ruling-engine.ts";
import { requireNoNewDoubt, requireUnruledSince } from "./seen.ts";
import { listConflicts, planSettlement } from "./settling.ts";

/** Carries out what people decide. Each method checks against the board as it is at that moment. */
export class ReviewCommands {
  private readonly engine: RulingEngine;
  private readonly connection: Connection;
  private readonly projection: Projection;
  private readonly state: BoardState;
  private readonly verdicts: VerdictLog;

  constructor(engine: RulingEngine) {
    this.engine = engine;
    this.connection = engine.connection;
    this.projection = engine.projection;
    this.state = engine.projection.state;
    this.verdicts = new VerdictLog(engine.connection.session);
  }

  async decide(request: Request<"decide">): Promise<Decision> {
    const { action, selector, reviewer, reason, requestId } = request;
    const { state } = this;
    // A dry run answers with this position, since an entry that lands during the scan is not listed.
    const lastSeen = selector.seqs
      ? Infinity
      : Math.min(request.seenAt ?? Infinity, await this.connection.log.position());
    const selected = (await this.select(selector)).filter((seq) => seq <= lastSeen);
    return this.whenCurrent(async () => {
      let note: string | undefined;
      while (true) {
        const links = this.links(selected, selector, action);
        requireUnruledSince(state, links, request.seenAt);
        requireNoNewDoubt(state, links, request);
        const targets = links.filter((link) => !objection(state, action, link)).map(({ seq }) => seq);
        const [first] = links;
        if (first && targets.length === 0) {
          const others = links.length > 1 ? `, and it applies to none of the other ${links.length - 1}` : "";
          throw new BoardError(
            "ruling_conflict",
            `Nothing to ${action}: #${first.seq} ${objection(state, action, first)}${others}.`,
          );
        }
        const plan = planDecision(state, action, targets, request.includeExposed);
        const decision = this.decisionOf(plan);
        if (request.dryRun) return { ...decision, position: Math.min(decision.position, lastSeen) };
        note ??= await this.verdicts.addNote({
          reviewer,
          reason,
          requestId,
          action: action === "undo" ? "restore" : action,
        });
        const written = await this.engine.rule(plan.rulings.map((ruling) => ({ ...ruling, note })));
        if (written !== undefined) return { ...decision, written };
      }
    });
  }

  conflicts(request: Request<"conflicts">): Promise<Answers["conflicts"]> {
    return this.whenCurrent(async () => listConflicts(this.state, this.engine.swarm, request));
  }

  settle(request: Request<"settle">): Promise<Decision> {
    const { seqs, reviewer, reason, requestId } = request;
    return this.whenCurrent(async () => {
      let note: string | undefined;
      while (true) {
        const plan = planSettlement(this.state, this.engine.swarm, request);
        requireUnruledSince(this.state, this.links(seqs, { seqs }, "settle"), request.seenAt);
        const decision = this.decisionOf(plan);
        if (request.dryRun) return decision;
        note ??= await this.verdicts.addNote({ reviewer, reason, requestId, action: "settle" });
        const written = await this.engine.rule(plan.rulings.map((ruling) => ({ ...ruling, note })));
        if (written !== undefined) return { ...decision, written };
      }
    });
  }

  /** Writes a person's correction. It keeps the old entry's sources and those of its parents that still stand. */
  correct(request: Request<"correct">): Promise<Decision> {
    const { seq, body, reviewer, reason, requestId } = request;
    const { state, projection, connection } = this;
    let note: string | undefined;
    const attempt = async (): Promise<Decision | undefined> => {
      const lastCorrection = await this.lastCorrectionBeside(seq);
      await projection.catchUp();
      const old = await connection.get(seq);
      if (old?.kind !== "entry") throw unknownEntry(seq, "correct");
      // A preview may leave the body out.
      const isPlaceholder = request.dryRun && body === null;
      if (!isPlaceholder && isEmptyCorrection(body, old.body, findTopic(state.rulings.charter, old.topic))) {
        throw new BoardError("bad_body", `The correction is empty. To withdraw #${seq}, retract it.`);
      }
      requireUnruledSince(state, [old], request.seenAt);
      if (old.supersededBy !== undefined) {
        throw new BoardError("ruling_conflict", `#${old.supersededBy} has replaced #${seq} already. Correct that one.`);
      }
      const decision = this.decisionOf(planCorrection(state, seq));
      if (request.dryRun) return decision;
      note ??= await this.verdicts.addNote({ reviewer, reason, requestId, action: "correct", corrects: seq });
      const written = await this.appendCorrection(await this.draftCorrection(old, request), lastCorrection);
      if (written === undefined) return undefined;
      await projection.catchUp();
      // A person wrote it, so on a held topic it need not wait for one.
      for (const link = state.lineage.get(written); link && state.rulings.isHeld(link); ) {
        await this.engine.rule(
          planDecision(state, "release", [written]).rulings.map((ruling) => ({ ...ruling, note })),
        );
      }
      return { ...decision, written };
    };
    return projection.exclusively(() => untilUncontended(attempt));
  }

  /** Asks the verifier to fetch and judge again, whatever its sampling. */
  async reverify({ selector, dryRun }: Request<"reverify">): Promise<Answers["reverify"]> {
    const { connection, verdicts } = this;
    await connection.syncCharters();
    const targets = await this.select(
      selector,
      (entry) => claimOf(entry, findTopic(connection.charter, entry.topic)) !== "",
    );
    if (targets.length === 0)
      throw new BoardError("unknown_entry", "No entry that makes a claim matches. Check the selector.");
    for (let at = 0; !dryRun && at < targets.length; at += 256) {
      await Promise.all(targets.slice(at, at + 256).map((seq) => verdicts.requestRecheck(seq)));
    }
    return { targets: this.cut(targets), count: targets.length };
  }

  /** Hands parked triggers to their agents again. */
  retry({ agent, triggers }: Request<"retry">): Promise<Answers["retry"]> {
    const { connection, projection, state } = this;
    return this.whenCurrent(async () => {
      const parked = (await connection.state.parked(agent)).filter(
        ({ trigger }) => triggers?.includes(trigger) ?? true,
      );
      const missing = triggers?.find((trigger) => !parked.some((item) => item.trigger === trigger));
      if (missing !== undefined)
        throw new BoardError("unknown_entry", `#${missing} is not parked. "swarmboard parked" lists what is.`);
      const next = projection.position + 1;
      for (const item of parked) {
        const topic = state.lineage.get(item.trigger)?.topic;
        const ruling = {
          action: "rerun",
          agent: item.agent,
          trigger: item.trigger,
          since: item.since ?? next,
        } as const;
        // The ruling first: a crash between the two leaves the trigger listed, not lost.
        while (topic !== undefined && !(await this.engine.issue([{ ruling, topic }])));
        await connection.state.unpark(item);
      }
      return { retried: parked.map((item) => ({ agent: item.agent, trigger: item.trigger })) };
    });
  }

  /** Only review can look downwards without reading the whole board. */
  dependents({ seq, countMax }: Request<"dependents">): Promise<Answers["dependents"]> {
    return this.whenCurrent(async () => {
      const edges: [number, number][] = [];
      const reached = new Set([seq]);
      for (const parent of reached) {
        for (const child of this.state.descendants.dependents(parent)) {
          if (child.kind === "receipt") continue;
          if (edges.length === countMax) return { edges, isCut: true };
          edges.push([parent, child.seq]);
          reached.add(child.seq);
        }
      }
      return { edges, isCut: false };
    });
  }

  private whenCurrent<Value>(step: () => Promise<Value>): Promise<Value> {
    return this.projection.exclusively(async () => {
      await this.projection.catchUp();
      return step();
    });
  }

  private draftCorrection(old: Entry, { body, sources }: Request<"correct">): Promise<Draft> {
    const standings = this.state.standings();
    const cites = old.reliesOn
      .flatMap((parent) => this.state.lineage.get(parent) ?? [])
      .filter((link) => !standings.isHidden(link));
    return new BoardWriter(this.connection).prepare({
      topic: old.topic,
      body,
      supersedes: old,
      reason: "correction",
      cites,
      sources: sources ?? old.provenance.sources.map(({ uri }) => uri),
    });
  }

  /** Review's last correction in the same topic and task, as a condition for the next. */
  private async lastCorrectionBeside(seq: number): Promise<{ filter: string; last: number }> {
    const { session, log } = this.connection;
    const old = await this.connection.stored(seq);
    if (!old) throw unknownEntry(seq, "correct");
    const filter = session.subjects.entry({ topic: old.topic, writer: session.identity, task: old.task, key: null });
    return { filter, last: (await log.last(filter))?.seq ?? 0 };
  }

  /** Undefined if its key has moved, or another replica has written a correction that this one might replace. */
  private async appendCorrection(draft: Draft, expect: { filter: string; last: number }): Promise<number | undefined> {
    await this.engine.term.confirm();
    const published = await sendEntries(this.connection, [draft], expect);
    return published.ok ? published.seq : undefined;
  }

  /** The projection has no provenance, so any selector but a list of numbers reads the board. */
  private async select(selector: Selector, where?: (entry: StoredEntry) => boolean): Promise<number[]> {
    if (isEmptySelector(selector)) throw new BoardError("bad_argument", "Name an entry, or give a selector.");
    const { seqs, ...rest } = selector;
    if (seqs && isEmptySelector(rest) && !where) return [...new Set(seqs)];
    const { log, session } = this.connection;
    const from = selector.from ?? seqs?.reduce((a, b) => Math.min(a, b));
    const to = selector.to ?? seqs?.reduce((a, b) => Math.max(a, b)) ?? (await log.position());
    const selected: number[] = [];
    for await (const batch of log.scan(session.subjects.entry({ topic: selector.topic, task: selector.task }), {
      from,
      to,
    })) {
      for (const record of await this.connection.decoder.decode(batch)) {
        if (record.type === "entry" && selects(selector, record.entry) && (where?.(record.entry) ?? true))
          selected.push(record.seq);
      }
    }
    return selected;
  }

  private links(selected: readonly number[], { seqs }: Selector, verb: string): Link[] {
    const find = (seq: number): Link[] =>
      [this.state.lineage.get(seq) ?? []].flat().filter(({ kind }) => kind !== "receipt");
    const missing = seqs?.find((seq) => find(seq).length === 0);
    if (missing !== undefined) throw unknownEntry(missing, verb);
    const links = selected.flatMap(find);
    if (links.length === 0)
      throw new BoardError("unknown_entry", 'No entry matches. Try the selector with "swarmboard read".');
    return links;
  }

  private decisionOf({ targets, affected, exposed, reruns, flagged, cleared }: Effect): Decision {
    return {
      targets: this.cut(targets),
      affected: this.cut(affected),
      exposed: this.cut(exposed),
      flagged: flagged && this.cut(flagged),
      cleared: cleared && this.cut(cleared),
      reruns,
      counts: { targets: targets.length, affected: affected.length, exposed: exposed.length },
      position: this.projection.position,
    };
  }

  /** An answer is one message, with up to four lists of numbers as text. */
  private cut(seqs: number[]): number[] {
    return seqs.slice(0, Math.min(listedMax, Math.floor(this.engine.payloadBytesMax / 50)));
  }
}
