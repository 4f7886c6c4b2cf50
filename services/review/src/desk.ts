import { BoardWriter, presenceIntervalMs, unknownEntry } from "@swarmboard/board";
import {
  BoardError,
  claimOf,
  decodeRecord,
  findTopic,
  isEmptySelector,
  type Link,
  type Selector,
  type StoredEntry,
  selects,
} from "@swarmboard/core";
import { type Answers, type Decision, type Effect, listedMax, type Request } from "@swarmboard/operator";
import type { Clerk } from "./clerk.ts";
import { objection, planCorrection, planDecision } from "./decision.ts";

/** Carries out what people decide. Each method checks against the board as it is at that moment. */
export class Desk {
  readonly clerk: Clerk;
  private readonly lastSeen = new Map<string, { identity: string; atMs: number }>();

  constructor(clerk: Clerk) {
    this.clerk = clerk;
  }

  async decide(request: Request<"decide">): Promise<Decision> {
    const { action, selector, reviewer, reason } = request;
    const { clerk } = this;
    const { docket } = clerk;
    const selected = await this.select(selector);
    return clerk.exclusively(async () => {
      let note: string | undefined;
      await clerk.catchUp();
      while (true) {
        const links = this.links(selected, selector, action);
        this.requireUnruledSince(links, request.seenAt);
        const targets = links.filter((link) => !objection(docket, action, link)).map(({ seq }) => seq);
        const [first] = links;
        if (first && targets.length === 0) {
          const others = links.length > 1 ? `, and it applies to none of the other ${links.length - 1}` : "";
          throw new BoardError(
            "ruling_conflict",
            `Nothing to ${action}: #${first.seq} ${objection(docket, action, first)}${others}.`,
          );
        }
        const plan = planDecision(docket, action, targets, request.includeExposed);
        const decision = decisionOf(plan, docket.position);
        if (request.dryRun) return decision;
        note ??= await clerk.verdicts.addNote({ reviewer, reason, action });
        const written = await clerk.rule([{ action, by: "reviewer", targets: plan.lists, through: 0, note }]);
        if (written !== undefined) return { ...decision, written };
      }
    });
  }

  /** Writes a person's correction. It keeps the old entry's sources and those of its parents that still stand. */
  correct(request: Request<"correct">): Promise<Decision> {
    const { seq, body, reviewer, reason } = request;
    const { clerk } = this;
    const { docket, reader } = clerk;
    return clerk.exclusively(async () => {
      await clerk.catchUp();
      const old = await reader.get(seq);
      if (old?.kind !== "entry") throw unknownEntry(seq, "correct");
      this.requireUnruledSince([old], request.seenAt);
      if (old.supersededBy !== undefined) {
        throw new BoardError("ruling_conflict", `#${old.supersededBy} has replaced #${seq} already. Correct that one.`);
      }
      const decision = decisionOf(planCorrection(docket, seq), docket.position);
      if (request.dryRun) return decision;
      const standings = docket.standings();
      const cites = old.reliesOn
        .flatMap((parent) => docket.lineage.get(parent) ?? [])
        .filter((link) => !standings.isHidden(link));
      const sources = request.sources ?? old.provenance.sources.map(({ uri }) => uri);
      const note = await clerk.verdicts.addNote({ reviewer, reason, action: "correct", corrects: seq });
      const intent = { topic: old.topic, body, supersedes: old, reason: "correction", cites, sources } as const;
      const { seq: written } = await new BoardWriter(reader).write(intent);
      await clerk.catchUp();
      // A person wrote it, so on a held topic it need not wait for one.
      for (let link = docket.lineage.get(written); link && docket.rulings.isHeld(link); ) {
        const targets = planDecision(docket, "release", [written]).lists;
        await clerk.rule([{ action: "release", by: "reviewer", targets, through: 0, note }]);
      }
      return { ...decision, written };
    });
  }

  /** Asks the verifier to fetch and judge again, whatever its sampling. */
  async reverify({ selector, dryRun }: Request<"reverify">): Promise<Answers["reverify"]> {
    const { reader, verdicts } = this.clerk;
    await reader.sync();
    const targets = await this.select(
      selector,
      (entry) => claimOf(entry, findTopic(reader.charter, entry.topic)) !== "",
    );
    if (targets.length === 0)
      throw new BoardError("unknown_entry", "No entry that makes a claim matches. Check the selector.");
    for (let at = 0; !dryRun && at < targets.length; at += 256) {
      await Promise.all(targets.slice(at, at + 256).map((seq) => verdicts.requestRecheck(seq)));
    }
    return { targets: targets.slice(0, listedMax), count: targets.length };
  }

  /** Hands parked triggers to their agents again. */
  async retry({ agent, triggers }: Request<"retry">): Promise<Answers["retry"]> {
    const { reader } = this.clerk;
    const parked = (await reader.state.parked(agent)).filter(({ trigger }) => triggers?.includes(trigger) ?? true);
    const missing = triggers?.find((trigger) => !parked.some((item) => item.trigger === trigger));
    if (missing !== undefined)
      throw new BoardError("unknown_entry", `#${missing} is not parked. "swarmboard parked" lists what is.`);
    const since = (await reader.log.position()) + 1;
    for (const item of parked) {
      // The ruling first: a crash between the two leaves the trigger listed, not lost.
      const topic = (await reader.stored(item.trigger))?.topic;
      const ruling = { action: "rerun", agent: item.agent, trigger: item.trigger, since } as const;
      if (topic !== undefined) await this.clerk.issue({ ruling, topic });
      await reader.state.unpark(item);
    }
    return { retried: parked.map((item) => ({ agent: item.agent, trigger: item.trigger })) };
  }

  /** Only review can look downwards without reading the whole board. */
  dependents({ seq, countMax }: Request<"dependents">): Promise<Answers["dependents"]> {
    return this.clerk.exclusively(async () => {
      await this.clerk.catchUp();
      const edges: [number, number][] = [];
      const reached = new Set([seq]);
      for (const parent of reached) {
        for (const child of this.clerk.docket.descendants.dependents(parent)) {
          if (child.kind === "receipt") continue;
          if (edges.length === countMax) return { edges, isCut: true };
          edges.push([parent, child.seq]);
          reached.add(child.seq);
        }
      }
      return { edges, isCut: false };
    });
  }

  /** How many replicas of each service have spoken lately. */
  async replicas(): Promise<Answers["replicas"]> {
    this.forgetSilent();
    const counts = new Map<string, number>();
    for (const { identity } of this.lastSeen.values()) counts.set(identity, (counts.get(identity) ?? 0) + 1);
    return [...counts].map(([identity, replicas]) => ({ identity, replicas }));
  }

  notePresence(identity: string, replica: string): void {
    const id = `${replica} ${identity}`;
    this.lastSeen.delete(id);
    this.lastSeen.set(id, { identity, atMs: Date.now() });
    this.forgetSilent();
  }

  private forgetSilent(): void {
    for (const [id, { atMs }] of this.lastSeen) {
      if (Date.now() - atMs < 3 * presenceIntervalMs) break;
      this.lastSeen.delete(id);
    }
  }

  /** Provenance is not kept in memory, so any selector but a list of numbers reads the board. */
  private async select(selector: Selector, where?: (entry: StoredEntry) => boolean): Promise<number[]> {
    if (isEmptySelector(selector)) throw new BoardError("bad_argument", "Name an entry, or give a selector.");
    const { seqs, ...rest } = selector;
    if (seqs && isEmptySelector(rest) && !where) return [...new Set(seqs)];
    const { log, session } = this.clerk.reader;
    const from = selector.from ?? seqs?.reduce((a, b) => Math.min(a, b));
    const to = selector.to ?? seqs?.reduce((a, b) => Math.max(a, b)) ?? (await log.position());
    const selected: number[] = [];
    for await (const batch of log.scan(session.subjects.entry({ topic: selector.topic, task: selector.task }), {
      from,
      to,
    })) {
      for (const message of batch) {
        const record = decodeRecord(message, session.subjects, session.boardId);
        if (record.type === "entry" && selects(selector, record.entry) && (where?.(record.entry) ?? true))
          selected.push(record.seq);
      }
    }
    return selected;
  }

  private links(selected: readonly number[], { seqs }: Selector, verb: string): Link[] {
    const find = (seq: number): Link[] =>
      [this.clerk.docket.lineage.get(seq) ?? []].flat().filter(({ kind }) => kind !== "receipt");
    const missing = seqs?.find((seq) => find(seq).length === 0);
    if (missing !== undefined) throw unknownEntry(missing, verb);
    const links = selected.flatMap(find);
    if (links.length === 0)
      throw new BoardError("unknown_entry", 'No entry matches. Try the selector with "swarmboard read".');
    return links;
  }

  private requireUnruledSince(links: readonly Link[], seenAt: number | undefined): void {
    const { lastRuled, lineage } = this.clerk.docket;
    for (const { seq } of seenAt === undefined ? [] : links) {
      const change = Math.max(lastRuled.get(seq) ?? 0, lineage.successor(seq)?.seq ?? 0);
      if (change > (seenAt ?? 0)) {
        throw new BoardError(
          "ruling_conflict",
          `#${seq} was ruled on or replaced by #${change} after you looked. Look again.`,
        );
      }
    }
  }
}

function decisionOf({ targets, affected, exposed, reruns }: Effect, position: number): Decision {
  const counts = { targets: targets.length, affected: affected.length, exposed: exposed.length };
  const cut = (seqs: number[]): number[] => seqs.slice(0, listedMax);
  return { targets: cut(targets), affected: cut(affected), exposed: cut(exposed), reruns, counts, position };
}
