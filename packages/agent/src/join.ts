import { type Connection, type DeliveryResult, nameOf } from "@swarmboard/board";
import { type AgentCharter, awaitsRelease, type Entry, isJoinOpen, JoinEntries, planJoin } from "@swarmboard/core";
import { LRUCache } from "lru-cache";
import { type Agent, topicsOf } from "./definition.ts";
import { findLastRun, type Job, outputsOf } from "./job.ts";
import { JoinCache } from "./join-cache.ts";
import type { DecodedDelivery } from "./triage.ts";

/** A smaller task is read again for each delivery. */
const cachedEntriesMin = 16;
const cachedBytesMax = 256 * 1024 ** 2;
const cacheIdleMsMax = 600_000;

/** Fetches what `planJoin` needs to decide on a delivery, for an agent that runs once per task. */
export class Joins {
  private readonly connection: Connection;
  private readonly agent: Agent;
  private readonly settings: AgentCharter;
  /** By task. Board-wide entries are under "". */
  private readonly caches = new LRUCache<string, JoinCache>({
    maxSize: cachedBytesMax,
    ttl: cacheIdleMsMax,
    ttlAutopurge: true,
  });
  /** By task, the trigger of a run that has landed. Decoding a large run again for each of its inputs is slow. */
  private readonly ranThrough = new LRUCache<string, number>({ max: 1024 });

  constructor(connection: Connection, agent: Agent, settings: AgentCharter) {
    this.connection = connection;
    this.agent = agent;
    this.settings = settings;
  }

  forget(): void {
    this.caches.clear();
  }

  /** If `when` throws, `quotable` gets the entries that its error may quote. */
  async triage({ delivery, entry, ruling }: DecodedDelivery, quotable: number[]): Promise<Job | DeliveryResult> {
    const { connection, settings } = this;
    const id = entry.task ?? "";
    if (ruling?.action !== "rerun" && entry.seq <= (this.ranThrough.get(id) ?? 0)) return "done";
    const last = await findLastRun(connection, entry.task, 0);
    if (last) this.ranThrough.set(id, last.trigger);
    const outputs = last && (ruling || entry.seq > last.trigger) ? await outputsOf(connection, last) : [];
    const origin = last && ruling ? await connection.origin(entry) : entry.seq;
    const facts = { entry, origin, ruling, lastRun: last && { ...last, outputs } };
    if (!isJoinOpen(facts)) return "done";
    const planOn = (entries: JoinEntries): ReturnType<typeof planJoin> => {
      // A held entry comes again as a release.
      if (!ruling && connection.rulings.landedHeld(entry)) return { action: "none" };
      try {
        return planJoin({ when: this.when, deadlineMs: this.agent.deadlineMs }, facts, entries, Date.now());
      } catch (error) {
        for (const { seq, unreadable } of entries.visible) if (!unreadable) quotable.push(seq);
        throw error;
      }
    };

    const cache = this.caches.get(id);
    if (cache && (delivery.count > 1 || !cache.covers(delivery.message.seq))) await cache.refresh();
    if (cache?.isExact) {
      if (this.caches.has(id)) this.keep(id, cache);
      const plan = planOn(cache.entries);
      if (plan.action === "none") return "done";
      if (plan.action === "wait") return { againInMs: plan.delayMs };
    }
    // A run takes its inputs and their standing from the board, never from the copy.
    this.caches.delete(id);
    const scope = { topics: topicsOf(this.agent), task: entry.task };
    const reading = await connection.read<unknown>(scope);
    const entries = new JoinEntries(reading.entries, settings.ownEntries ? undefined : settings.name);
    const plan = planOn(entries);
    if (plan.action === "none" || plan.action === "wait") {
      if (reading.entries.length >= cachedEntriesMin)
        this.keep(id, new JoinCache(connection, scope, entries, reading.position));
      return plan.action === "none" ? "done" : { againInMs: plan.delayMs };
    }
    const { action, inputs, timedOut } = plan;
    const trigger = inputs.at(-1) as Entry<unknown>;
    const cause = Math.max(delivery.message.seq, trigger.seq);
    const held = reading.entries.filter((item) => awaitsRelease(item) && item.writer !== settings.name);
    const missed = settings.rerunOnRelease ? new Set(held.map(({ seq }) => seq)) : undefined;
    return { trigger, withdraws: action === "withdraw", inputs, timedOut, origin: 0, cause, last, missed };
  }

  private keep(id: string, cache: JoinCache): void {
    // The size of a value that is in the cache already would not be updated.
    this.caches.delete(id);
    this.caches.set(id, cache, { size: Math.min(cache.bytes, cachedBytesMax) });
  }

  private readonly when = (inputs: Entry<unknown>[]): boolean => {
    const { agent } = this;
    if (typeof agent.when === "function") return agent.when(inputs);
    return topicsOf(agent)
      .map(nameOf)
      .every((name) => inputs.some(({ topic }) => topic === name));
  };
}
