import type { Json, Link, StoredEntry } from "@swarmboard/core";
import type { BoardState } from "@swarmboard/projection";
import type { ConsoleContext } from "../context.ts";
import { cardOf, isWrittenBy, verdictOf } from "./cards.ts";
import { cut, type Excerpts } from "./excerpts.ts";
import type { EntriesPage, EntriesQuery, Row } from "./shapes.ts";

const stretch = 1024;
/** A search answers after about this long with what it has, and says where to go on. */
const searchMsMax = 500;
/** Below this many candidates in a stretch, fetching each costs less than reading the stretch. */
const sparseMax = 16;

/** Walks the board backwards. Filters are answered from the projection; only words need the stored entries. */
export async function searchEntries(
  context: ConsoleContext,
  excerpts: Excerpts,
  filter: EntriesQuery,
): Promise<EntriesPage> {
  const { state, projection } = context;
  const words = fold(filter.query ?? "")
    .split(/\s+/)
    .filter(Boolean);
  const deadlineMs = Date.now() + searchMsMax;
  const entries: Row[] = [];
  let before = Math.min(filter.before ?? Infinity, projection.position + 1);
  while (before > 1 && entries.length < filter.limit) {
    const from = Math.max(1, before - stretch);
    const standings = state.standings();
    const cards = [];
    for (let seq = before - 1; seq >= from; seq--) {
      const link = state.lineage.get(seq);
      if (!link || !isAddressed(state, filter, link) || (filter.verdict && verdictOf(state, link) !== filter.verdict))
        continue;
      if (!filter.standing || standings.of(link).standing === filter.standing)
        cards.push(cardOf(state, standings, link));
    }
    const wanted = filter.limit - entries.length;
    if (words.length === 0) {
      entries.push(...(await excerpts.rows(cards.slice(0, wanted))));
    } else {
      const found = new Map<number, Pick<Row, "text" | "storedAt">>();
      for await (const entry of storedEntries(context, new Set(cards.map(({ seq }) => seq)))) {
        const excerpt = match(entry, words, excerpts);
        if (excerpt) found.set(entry.seq, excerpt);
      }
      const rows = cards.flatMap((card) => [found.get(card.seq) ?? []].flat().map((text) => ({ ...card, ...text })));
      entries.push(...rows.slice(0, wanted));
    }
    before = entries.length === filter.limit ? (entries.at(-1)?.seq ?? from) : from;
    if (Date.now() > deadlineMs) break;
  }
  return { entries, next: before > 1 ? before : null };
}

function isAddressed(state: BoardState, { topic, task, writer, key }: EntriesQuery, link: Link): boolean {
  return (
    link.kind !== "receipt" &&
    (topic ?? link.topic) === link.topic &&
    (task ?? link.task) === link.task &&
    isWrittenBy(state, link, writer) &&
    (key ?? link.key) === link.key
  );
}

async function* storedEntries({ connection }: ConsoleContext, seqs: ReadonlySet<number>): AsyncGenerator<StoredEntry> {
  if (seqs.size <= sparseMax) {
    for (const entry of await Promise.all([...seqs].map((seq) => connection.stored(seq)))) if (entry) yield entry;
    return;
  }
  for await (const batch of connection.log.scan(">", {
    from: Math.min(...seqs),
    to: Math.max(...seqs),
    isTail: true,
  })) {
    for (const record of await connection.decoder.decode(batch.filter(({ seq }) => seqs.has(seq)))) {
      if (record.type === "entry") yield record.entry;
    }
  }
}

/** The usual excerpt if that shows the first word, and otherwise the text around the word. */
function match(entry: StoredEntry, words: string[], excerpts: Excerpts): ReturnType<Excerpts["of"]> | undefined {
  const body = leaves(entry.body).join(" ");
  const folded = fold(body);
  const rest = fold([entry.key, entry.task, ...entry.provenance.sources.map(({ uri }) => uri)].join(" "));
  if (!words.every((word) => folded.includes(word) || rest.includes(word))) return undefined;
  const excerpt = excerpts.of(entry);
  const [first = ""] = words;
  const at = folded.indexOf(first);
  if (at < 0 || fold(excerpt.text).includes(first)) return excerpt;
  const start = Math.max(0, Math.round((at * body.length) / folded.length) - 60);
  return { ...excerpt, text: cut(`${start > 0 ? "…" : ""}${body.slice(start, start + 400)}`) };
}

function leaves(value: Json): string[] {
  if (value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leaves) : [String(value)];
}

/** Case, character width, and the accents of Latin, Greek and Cyrillic letters do not count. */
function fold(text: string): string {
  if (!/\P{ASCII}/u.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.normalize("NFC").toLowerCase().replaceAll("ς", "σ").replaceAll("ß", "ss");
}
