import type { BoardReader } from "@swarmboard/board";
import { claimOf, findTopic, isErasable, type StoredEntry, textOf } from "@swarmboard/core";
import { LRUCache } from "lru-cache";
import type { Card, Row } from "./shapes.ts";

type Excerpt = Pick<Row, "text" | "storedAt">;

const charactersMax = 300;
/** An entry can be 6 MiB. */
const fetchesAtOnceMax = 16;

/** The start of entries' text, fetched from the board when a page shows them. */
export class Excerpts {
  private readonly reader: BoardReader;
  private readonly cache = new LRUCache<number, Excerpt>({ max: 2000 });

  constructor(reader: BoardReader) {
    this.reader = reader;
    reader.onErased(() => this.cache.clear());
  }

  async rows<Item extends Card>(cards: readonly Item[]): Promise<(Item & Excerpt)[]> {
    const rows: (Item & Excerpt)[] = [];
    if (isErasable(this.reader.charter)) await this.reader.sync();
    for (let at = 0; at < cards.length; at += fetchesAtOnceMax) {
      const some = cards.slice(at, at + fetchesAtOnceMax);
      rows.push(...(await Promise.all(some.map(async (card) => ({ ...card, ...(await this.get(card.seq)) })))));
    }
    return rows;
  }

  of(entry: StoredEntry): Excerpt {
    const claim = claimOf(entry, findTopic(this.reader.rulings.charterAt(entry.seq), entry.topic));
    const text = entry.kind === "entry" && !entry.unreadable ? claim || textOf(entry.body) : "";
    return { text: cut(text), storedAt: entry.storedAt };
  }

  private async get(seq: number): Promise<Excerpt> {
    let excerpt = this.cache.get(seq);
    if (!excerpt) {
      const entry = await this.reader.stored(seq);
      if (!entry) throw new Error(`#${seq} is in the lineage and not on the board`);
      excerpt = this.of(entry);
      if (!this.reader.rulings.isErased(seq)) this.cache.set(seq, excerpt);
    }
    return excerpt;
  }
}

/** Copies, because a slice would keep the whole text in memory. */
export function cut(text: string): string {
  return text.length > charactersMax ? [...text.slice(0, charactersMax)].slice(0, -1).concat("…").join("") : text;
}
