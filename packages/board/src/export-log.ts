import { BoardError, type StoredMessage, Subjects } from "@swarmboard/core";
import { type Heading, type Item, parseHeading, parseItem } from "./export-file.ts";
import type { Log, Range } from "./log.ts";
import { BoardReader } from "./reader.ts";

type Lines = AsyncIterable<string> | Iterable<string>;

interface ItemSink {
  /** `item` is undefined if the line is none of the format's. Lines are numbered from 1. */
  take(item: Item | undefined, line: number): void;
}

/** The messages of an export, held in memory. It checks no signature or checkpoint: the audit does that. */
export class ExportLog implements Log {
  readonly heading: Heading;
  /** In rising order. A board that lost records has gaps. */
  private readonly messages: readonly StoredMessage[];

  constructor(heading: Heading, messages: readonly StoredMessage[]) {
    this.heading = heading;
    this.messages = messages;
  }

  /**
   * Gives each line to the sink that `start` returns, and keeps none. Damage is passed on for the caller to judge:
   * it throws only if the first line does not start an export.
   */
  static async read<Sink extends ItemSink>(lines: Lines, start: (heading: Heading) => Sink): Promise<Sink> {
    let sink: Sink | undefined;
    let number = 0;
    for await (const line of lines) {
      number++;
      if (line.trim() === "") continue;
      if (sink) sink.take(parseItem(line), number);
      else sink = start(parseHeading(line));
    }
    return sink ?? start(parseHeading(""));
  }

  get certainEnd(): number {
    return this.heading.position;
  }

  /** Entries with their standing, as a connection gave them when the export was made. */
  async reader(): Promise<BoardReader> {
    const { board, boardId } = this.heading;
    const reader = new BoardReader({
      log: this,
      subjects: new Subjects(board),
      boardId,
      progress: async () => undefined,
    });
    await reader.syncCharters();
    return reader;
  }

  async position(): Promise<number> {
    return this.heading.position;
  }

  async get(seq: number): Promise<StoredMessage | undefined> {
    const message = this.messages[this.indexOf(seq)];
    return message?.seq === seq ? message : undefined;
  }

  async next(filter: string, from: number): Promise<StoredMessage | undefined> {
    return this.matching([filter], { from }).next().value;
  }

  async nextKnown(filter: string, from: number): Promise<StoredMessage> {
    const message = await this.next(filter, from);
    if (!message) throw damaged(`it lacks a message from #${from} on`);
    return message;
  }

  async last(filter: string): Promise<StoredMessage | undefined> {
    return this.messages.findLast(({ subject }) => matches(filter, subject));
  }

  async *scan(filters: string | readonly string[], range: Range = {}): AsyncGenerator<StoredMessage[]> {
    const found = [...this.matching([filters].flat(), range)];
    while (found.length > 0) yield found.splice(0, range.batchMax ?? Infinity);
  }

  private *matching(
    filters: readonly string[],
    { from = 1, to = Infinity }: Range,
  ): Generator<StoredMessage, undefined> {
    for (let at = this.indexOf(from); ; at++) {
      const message = this.messages[at];
      if (!message || message.seq > to) return;
      if (filters.some((filter) => matches(filter, message.subject))) yield message;
    }
  }

  /** Of the first message at or after `seq`. */
  private indexOf(seq: number): number {
    let at = Math.max(0, Math.min(seq - 1, this.messages.length));
    while ((this.messages[at - 1]?.seq ?? -1) >= seq) at--;
    return at;
  }
}

/** In a NATS filter, `*` stands for one token and a final `>` for one or more. */
function matches(filter: string, subject: string): boolean {
  const [wanted, tokens] = [filter.split("."), subject.split(".")];
  const fits = wanted.at(-1) === ">" ? tokens.length >= wanted.length : tokens.length === wanted.length;
  return fits && wanted.every((token, at) => token === "*" || token === ">" || token === tokens[at]);
}

function damaged(why: string): BoardError {
  return new BoardError("bad_argument", `The export is damaged: ${why}. "swarmboard audit FILE" says more.`);
}
