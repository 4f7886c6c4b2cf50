import { type KeyName, keyIdPattern } from "./encryption.ts";
import { decodeName, encodeName, resourceName } from "./names.ts";

/** What an entry's subject says. `~` marks reserved tokens, because `encodeName` never yields it. */
export interface Address {
  /** Null for a receipt. */
  topic: string | null;
  writer: string;
  /** Null for what is board-wide. */
  task: string | null;
  key: string | null;
  /** Set on the one output of a run that proves the run landed. Never set together with `key`. */
  once?: string | undefined;
}

/** A part that is left out matches anything. */
export type AddressFilter = { [Part in keyof Address]?: Address[Part] | undefined };

const reserved = "~";
const oncePattern = /^~(\d{1,16}(?:-\d{1,9})?)$/;

/** Every subject, stream and consumer name of one board. */
export class Subjects {
  readonly board: string;
  /** Entries, rulings and charters: append-only, readable by every identity. */
  readonly boardStream: string;
  /** Verdicts, reviewers' notes, checkpoints and recheck requests: append-only, closed to agents. */
  readonly verdictStream: string;
  /** Copies of fetched sources, closed to agents. */
  readonly evidenceStream: string;
  /** The latest value of each subject: review's progress, parked triggers and prompt templates. */
  readonly stateStream: string;
  /** On an erasable board, the key of each entry's content. */
  readonly keyStream: string;
  /** Flags, dismissals, releases, retractions and restorations, on one subject so that they form a chain. */
  readonly standing: string;
  readonly charter: string;
  /** Matches `standing` and `charter`, and nothing else. */
  readonly standingAndCharter: string;
  /** Fills the positions of records that the board lost. No filter for entries matches it. */
  readonly lost: string;
  readonly progress: string;
  readonly checkpoint: string;
  readonly recheck: string;
  readonly note: string;
  /** Where the broker announces each acknowledgement of a delivery from the board. */
  readonly acknowledgements: string;

  constructor(name: string) {
    this.board = encodeName(name);
    const resource = resourceName(name);
    this.boardStream = `BOARD_${resource}`;
    this.verdictStream = `VERDICTS_${resource}`;
    this.evidenceStream = `EVIDENCE_${resource}`;
    this.stateStream = `STATE_${resource}`;
    this.keyStream = `KEYS_${resource}`;
    this.standing = `ruling.${this.board}.standing`;
    this.charter = `ruling.${this.board}.charter`;
    this.standingAndCharter = `ruling.${this.board}.*`;
    this.lost = `entry.${this.board}.lost`;
    this.progress = `state.${this.board}.progress`;
    this.checkpoint = `verdict.${this.board}.checkpoint`;
    this.recheck = `verdict.${this.board}.recheck`;
    this.note = `verdict.${this.board}.note`;
    this.acknowledgements = `$JS.EVENT.METRIC.CONSUMER.ACK.${this.boardStream}.*`;
  }

  /** An entry's subject, or with parts left out a filter. */
  entry({ topic, writer, task, key, once }: AddressFilter): string {
    const last = once === undefined ? token(key) : reserved + once;
    return `entry.${this.board}.${token(topic)}.${token(writer)}.${token(task)}.${last}`;
  }

  /** Undefined if a token is not one that a writer of this format produces. */
  parseEntry(subject: string): Address | undefined {
    const tokens = subject.split(".");
    if (tokens.length !== 6 || tokens[0] !== "entry" || tokens[1] !== this.board) return undefined;
    const [, , topicToken = "", writerToken = "", taskToken = "", keyToken = ""] = tokens;
    const once = oncePattern.exec(keyToken)?.[1];
    const topic = parseToken(topicToken);
    const writer = decodeName(writerToken);
    const task = parseToken(taskToken);
    const key = once === undefined ? parseToken(keyToken) : null;
    if (topic === undefined || writer === undefined || task === undefined || key === undefined) return undefined;
    return { topic, writer, task, key, once };
  }

  /** A content key's subject, or with parts left out a filter. */
  contentKey({ topic, writer, id = "*" }: Partial<KeyName>): string {
    return `key.${this.board}.${token(topic)}.${token(writer)}.${id}`;
  }

  /** Undefined if it is not a subject that a writer of this format produces. */
  parseContentKey(subject: string): KeyName | undefined {
    const [, , topicToken = "", writerToken = "", id = ""] = subject.split(".");
    const [topic, writer] = [decodeName(topicToken), decodeName(writerToken)];
    if (topic === undefined || writer === undefined || !keyIdPattern.test(id)) return undefined;
    return this.contentKey({ topic, writer, id }) === subject ? { topic, writer, id } : undefined;
  }

  /**
   * Where a writer on an erasable board sends what is to be stored under `subject`. The plain subject is refused there,
   * which is what stops a running client that does not encrypt.
   */
  encrypted(subject: string): string {
    return `encrypted.${subject}`;
  }

  /** Where the broker sends such a refused write, for the maintenance service to answer. */
  refused(subject: string): string {
    return `refused.${subject}`;
  }

  /** Tells a topic's subscribers that one held entry is released. */
  release(topic?: string): string {
    return `ruling.${this.board}.release.${token(topic)}`;
  }

  rerun(agent?: string, topic?: string): string {
    return `ruling.${this.board}.rerun.${token(agent)}.${token(topic)}`;
  }

  verdict(seq?: number): string {
    return `verdict.${this.board}.entry.${seq ?? "*"}`;
  }

  evidence(hash?: string): string {
    return `evidence.${this.board}.${hash ?? "*"}`;
  }

  /** One token longer than the subject of a plain copy. */
  encryptedEvidence(group = "*", name = "*"): string {
    return `evidence.${this.board}.${group}.${name}`;
  }

  parked(agent?: string, trigger?: number): string {
    return `state.${this.board}.parked.${token(agent)}.${trigger ?? "*"}`;
  }

  template(agent?: string, hash?: string): string {
    return `state.${this.board}.template.${token(agent)}.${hash ?? "*"}`;
  }

  /** A request to the review service. */
  review(method?: string): string {
    return `review.${this.board}.${method ?? "*"}`;
  }

  /** A request to the query service. */
  query(method?: string): string {
    return `query.${this.board}.${method ?? "*"}`;
  }

  /** A search. It ends in the asker's name, which the broker vouches for. */
  search(identity?: string): string {
    return `query.${this.board}.search.${token(identity)}`;
  }

  /** Where a replica tells the review service that it is alive. */
  presence(identity?: string): string {
    return `presence.${this.board}.${token(identity)}`;
  }

  /** A request to the maintenance service: for the state of the broker's disk, or for room in a stream's reserve. */
  maintenance(method: "disk" | "reserve"): string {
    return `maintenance.${this.board}.${method}`;
  }

  /** Where the broker announces each stored message that matches `filter`, without its payload. */
  feed(stream: string, filter: string): string {
    return `feed.${stream}.${filter}`;
  }
}

/** Where each account sees the parts of the JetStream API that it imports. */
export const apiPrefix = "swarmboard.api";

export function consumerName(identity: string, topic?: string): string {
  return topic === undefined ? resourceName(identity) : resourceName(identity, topic);
}

function token(name: string | null | undefined): string {
  if (name === undefined) return "*";
  return name === null ? reserved : encodeName(name);
}

function parseToken(text: string): string | null | undefined {
  return text === reserved ? null : decodeName(text);
}
