import { randomBytes } from "node:crypto";
import {
  ascending,
  BoardError,
  builtIn,
  type Draft,
  type Entry,
  findAgent,
  findTopic,
  type Json,
  type ModelCall,
  mayRead,
  missingClaim,
  type Provenance,
  type Reason,
  type Source,
  supersessionProblem,
  type ToolCall,
  type TopicCharter,
  type View,
} from "@swarmboard/core";
import type { Connection } from "./connection.ts";
import type { Published } from "./publish.ts";
import { type Head, requireCount } from "./reader.ts";
import { sendEntries } from "./send-entries.ts";
import { type AnyTopic, nameOf, requireBody } from "./topic.ts";
import { stampAfter } from "./tracing.ts";
import { backoffMs, pause } from "./waiting.ts";

/** An entry, or its number. */
export type EntryRef = number | { seq: number };

export interface WriteOptions {
  /**
   * Null makes it board-wide. The default is the task of what it supersedes; else board-wide if it has a
   * key; else the task of the first entry it cites; else a new one. In a handler it is the trigger's.
   */
  task?: string | null | undefined;
  /** Makes it the next version of this key. */
  key?: string | undefined;
  /** The key's version that the writer knows, or 0 for "never written". Any other is a conflict. */
  expect?: number | undefined;
  supersedes?: EntryRef | undefined;
  /** A correction says that the old entry was wrong, so what relied on it is redone. The default is update. */
  reason?: "update" | "correction" | undefined;
  /** What it relies on: a retraction of any of these taints it. */
  cites?: readonly EntryRef[] | undefined;
  /** What its writer was shown. */
  saw?: Pick<View, "position"> & { entries: readonly EntryRef[] };
  sources?: readonly (string | Source)[] | undefined;
  modelCalls?: readonly ModelCall[] | undefined;
  toolCalls?: readonly ToolCall[] | undefined;
}

/** A write before it has been checked against the board. */
export interface Intent extends Omit<WriteOptions, "reason"> {
  topic: AnyTopic;
  kind?: "entry" | "tombstone";
  body?: unknown;
  /** Computes the body from the key's current entry, again after each conflict. */
  change?: ((current: Entry | undefined) => unknown) | undefined;
  reason?: Reason | undefined;
  /** Provenance that a runtime adds. */
  stamp?: Pick<Provenance, "submitter" | "traceparent" | "tracestate"> | undefined;
}

export interface Written {
  seq: number;
  /** On a sequential topic, the topic of its submissions. */
  topic: string;
  task: string | null;
  /** Set if the body lacks its topic's claim fields. It was stored, but the verifier cannot check it. */
  warning?: string;
}

/** A write to a key that has moved on. Nothing was stored. */
export class ConflictError extends BoardError {
  override readonly name = "ConflictError";
  readonly head: Head;

  constructor(key: string, expected: number, head: Head) {
    const advice = "Read it again and retry, or use update().";
    super("conflict", `The key ${JSON.stringify(key)} is at version ${head.version}, not ${expected}. ${advice}`);
    this.head = head;
  }
}

const contentionMsMax = 60_000;

export class BoardWriter {
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  /** Resolves once the entry is on disk. A key that moves meanwhile is read again, unless `expect` forbids it. */
  write(intent: Intent): Promise<Written> {
    return untilUncontended(async () => {
      const draft = await this.prepare(intent);
      const sent = await this.send([draft]);
      const warning = this.warningOf(intent, draft.body);
      return sent.ok ? { seq: sent.seq, topic: draft.topic, task: draft.task, ...(warning && { warning }) } : undefined;
    });
  }

  /** Checks a write against the charter and the board as they are now. */
  async prepare(intent: Intent): Promise<Draft> {
    const { identity } = this.connection.session;
    const declared = await this.destination(intent.topic);
    const topic = declared.name;
    const kind = intent.kind ?? "entry";
    const target = intent.supersedes === undefined ? undefined : await this.find(intent.supersedes, "supersede");
    const cited = await Promise.all((intent.cites ?? []).map((ref) => this.cite(ref)));
    const key = intent.key ?? target?.key ?? null;
    let task = intent.task;
    const firstCited = task === undefined && key === null && !target ? cited[0] : undefined;
    const follows = firstCited === undefined ? target : await this.connection.stored(firstCited);
    if (task === undefined) task = target ? target.task : key === null ? (follows?.task ?? newTask()) : null;
    let { body = null } = intent;
    let supersedes = target && { seq: target.seq, reason: intent.reason ?? "update" };
    const isOverridden = target && intent.reason === "repair" && (await this.connection.isRepairable(target));
    const replacedBy = isOverridden ? undefined : target?.supersededBy;
    let previous: number | undefined;
    if (key !== null) {
      const head = await this.connection.head(topic, task, key);
      const isBlind = intent.expect === undefined && !intent.change && !target;
      const expect = isBlind && declared.contention === "optimistic" ? 0 : intent.expect;
      if (expect !== undefined && expect !== head.version) throw new ConflictError(key, expect, head);
      if (target && replacedBy !== undefined) throw new ConflictError(key, target.seq, head);
      if (intent.change && !mayRead(this.connection.charter, identity, { topic })) throw notAReader(identity, topic);
      if (intent.change) body = await intent.change(head.entry);
      if (intent.change && head.entry) cited.push(head.entry.seq);
      supersedes ??= head.entry && { seq: head.entry.seq, reason: intent.reason ?? "update" };
      previous = head.version;
    }
    requireFit(declared, intent, key);
    if (target) requireReplaceable({ topic, task, key, writer: identity }, target, replacedBy);
    if (kind === "entry") requireBody(intent.topic, intent.body === undefined && !intent.change ? undefined : body);
    const warning = this.warningOf(intent, body);
    if (warning) this.connection.session.log.warn({ topic, task, detail: warning }, "an entry has no claim");
    const relied = new Set(cited);
    const reliesOn = [...relied].sort(ascending);
    const saw = [...new Set(intent.saw?.entries.map(seqOf))].filter((seq) => !relied.has(seq)).sort(ascending);
    const provenance = {
      agentVersion: findAgent(this.connection.charter, identity)?.version,
      sources: intent.sources?.map((source) => (typeof source === "string" ? { uri: source } : source)),
      modelCalls: intent.modelCalls && [...intent.modelCalls],
      toolCalls: intent.toolCalls && [...intent.toolCalls],
      ...(intent.stamp ?? stampAfter(follows)),
    };
    const position = intent.saw?.position ?? 0;
    return { kind, topic, task, key, previous, reliesOn, saw, supersedes, body, provenance, position, depth: 0 };
  }

  /** All or none. `ok: false` means that a key had moved or the once key was taken. */
  send(drafts: readonly Draft[]): Promise<Published> {
    return sendEntries(this.connection, drafts);
  }

  /** Where this identity's writes to a topic go. The broker enforces the same rule; this gives the reason. */
  async destination(ref: AnyTopic): Promise<TopicCharter> {
    const { identity } = this.connection.session;
    const allowed = (declared: TopicCharter): TopicCharter | undefined => {
      if (identity === builtIn.review || declared.writers.includes(identity)) return declared;
      const inbox =
        declared.submissions === undefined ? undefined : findTopic(this.connection.charter, declared.submissions);
      return inbox?.writers.includes(identity) ? inbox : undefined;
    };
    const found = allowed(await this.connection.declared(ref));
    if (found) return found;
    await this.connection.syncCharters();
    const declared = await this.connection.declared(ref);
    const fresh = allowed(declared);
    if (fresh) return fresh;
    const advice =
      declared.contention === "owned"
        ? `It is owned by ${JSON.stringify(declared.writers[0])}.`
        : 'Add the topic to its "writes" in swarm.yaml.';
    throw new BoardError(
      "write_denied",
      `${JSON.stringify(identity)} may not write ${JSON.stringify(declared.name)}. ${advice}`,
    );
  }

  private warningOf({ topic, kind = "entry" }: Intent, body: unknown): string | undefined {
    return kind === "entry" ? missingClaim(body, findTopic(this.connection.charter, nameOf(topic))) : undefined;
  }

  private async find(ref: EntryRef, verb: string): Promise<Entry> {
    const entry = await this.connection.get(seqOf(ref));
    if (!entry) throw unknownEntry(seqOf(ref), verb);
    return entry;
  }

  /** What came from the board is taken on trust; a bare number is looked up. */
  private async cite(ref: EntryRef): Promise<number> {
    const seq = seqOf(ref);
    const isFromBoard = typeof ref === "object" && "topic" in ref;
    if (!isFromBoard && !(await this.connection.link(seq))) throw unknownEntry(seq, "cite");
    return seq;
  }
}

function newTask(): string {
  return randomBytes(8).toString("hex");
}

/** Repeats an attempt that lost a race for a key (and so returned undefined), for up to a minute. */
export async function untilUncontended<Value>(attempt: () => Promise<Value | undefined>): Promise<Value> {
  const deadlineMs = Date.now() + contentionMsMax;
  for (let count = 1; ; count++) {
    const value = await attempt();
    if (value !== undefined) return value;
    if (Date.now() > deadlineMs) {
      const advice = "Nothing was stored. Split the key, or make its topic sequential.";
      throw new BoardError("timeout", `Other writers kept winning a key for ${contentionMsMax / 1000} s. ${advice}`);
    }
    await pause(backoffMs(count, 2, 200));
  }
}

export function seqOf(ref: EntryRef): number {
  const seq = typeof ref === "object" ? ref?.seq : ref;
  requireCount("an entry's number", seq ?? Number.NaN);
  return seq;
}

function notAReader(identity: string, topic: string): BoardError {
  const problem = `${JSON.stringify(identity)} may not read ${JSON.stringify(topic)}, so it cannot update a key there.`;
  return new BoardError("write_denied", `${problem} Add it to the topic's "readers" in swarm.yaml, or write the key.`);
}

export function unknownEntry(seq: number, verb: string): BoardError {
  return new BoardError(
    "unknown_entry",
    `Cannot ${verb} #${seq}: the board has no such entry (rulings take numbers too). "swarmboard read" lists the entries.`,
  );
}

/** The body of a key's entry as its topic's schema gives it. */
export function currentBody(topic: AnyTopic, entry: Entry | undefined): Json | undefined {
  return entry && (requireBody(topic, entry.body) as Json);
}

function requireFit(declared: TopicCharter, intent: Intent, key: string | null): void {
  const name = JSON.stringify(declared.name);
  let problem: string | undefined;
  if (key === null && declared.contention === "optimistic") problem = `${name} is optimistic: give each write a key.`;
  else if (key === null && intent.expect !== undefined) problem = '"expect" is the version of a key: give the key too.';
  else if (key === null && intent.reason && !intent.supersedes) problem = 'A reason needs "supersedes" or a key.';
  else if (intent.change && declared.held) problem = `${name} is held, so update() would miss versions. Write the key.`;
  else if (intent.kind !== "tombstone" && intent.body === undefined && !intent.change) problem = "The body is missing.";
  if (problem) throw new BoardError("bad_argument", problem);
}

function requireReplaceable(
  entry: Parameters<typeof supersessionProblem>[0],
  target: Entry,
  replacedBy: number | undefined,
): void {
  let problem = supersessionProblem(entry, target.seq, target);
  if (replacedBy !== undefined) problem ??= `#${replacedBy} has replaced it already. Supersede that one`;
  if (problem) throw new BoardError("bad_supersession", `Cannot supersede #${target.seq}: ${problem}.`);
}
