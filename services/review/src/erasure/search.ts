// Reads the board for an erasure. It takes no lock, since a search for text reads all that the swarm has stored.
import { type Connection, VerdictLog } from "@swarmboard/board";
import { isEmptySelector, type Selector, type StoredEntry, selects } from "@swarmboard/core";
import { textMatcher } from "./text-match.ts";

/** Where a text was found. */
export interface TextHits {
  /** Entries that hold it in their body or provenance, or in their prompt template or a kept source. */
  entries: Set<number>;
  /** Verdicts, parked errors and templates that hold it: the entry of each, and those whose erasure erases it. */
  records: { entry: number; boundTo: readonly number[] }[];
  /** Entries whose task or key holds it. */
  named: number[];
  noteKeys: string[];
}

export async function selectEntries(connection: Connection, selector: Selector): Promise<number[]> {
  const { seqs, ...rest } = selector;
  if (isEmptySelector(rest)) return [...new Set(seqs)];
  const selected: number[] = [];
  for await (const entry of scanEntries(connection, selector)) if (selects(selector, entry)) selected.push(entry.seq);
  return selected;
}

export async function findText(connection: Connection, text: string): Promise<TextHits> {
  const holds = textMatcher(text);
  const hits: TextHits = { entries: new Set(), records: [], named: [], noteKeys: [] };
  const templates = (await connection.state.storedTemplates()).filter((template) => holds(template.text));
  const hashes = new Set<string | undefined>(templates.map(({ hash }) => hash));
  for (const { boundTo } of templates) {
    // If its run wrote nothing, no entry names it. It goes with the latest entry that the run was given.
    const entry = boundTo.at(-1);
    if (entry !== undefined) hits.records.push({ entry, boundTo });
  }
  for await (const { seq, task, key, body, provenance } of scanEntries(connection, {})) {
    const { sources, toolCalls, modelCalls } = provenance;
    // Without the names of our own fields, which every entry has.
    const content = [body, ...[...sources, ...toolCalls].flatMap(Object.values)];
    if (holds(content) || modelCalls.some((call) => hashes.has(call.templateHash))) hits.entries.add(seq);
    if (holds([task, key])) hits.named.push(seq);
  }
  for (const { trigger, message, boundTo = [] } of await connection.state.parked()) {
    if (holds(message)) hits.records.push({ entry: trigger, boundTo });
  }
  await searchVerdicts(new VerdictLog(connection.session), holds, hits);
  return hits;
}

async function searchVerdicts(log: VerdictLog, holds: (value: unknown) => boolean, hits: TextHits): Promise<void> {
  const citers = new Map<string, Set<number>>();
  const cite = (hash: string, seq: number): unknown => citers.set(hash, (citers.get(hash) ?? new Set()).add(seq));
  for await (const { entry, reason, parts, sources, boundTo = [] } of log.scan()) {
    const quoted = parts.map((part) => [
      part.text,
      part.reason,
      part.passage,
      part.quotations?.map(({ text }) => text),
    ]);
    if (holds([reason, quoted])) hits.records.push({ entry, boundTo });
    for (const { hash, citedBy } of sources) if (hash) cite(hash, citedBy);
  }
  // A verdict goes with any entry that it was made from, and its sources stay. Only plain copies need the verdicts.
  for await (const { hash, citedBy } of log.copies.citations()) cite(hash, citedBy);
  for (const [hash, seqs] of citers) {
    const kept = await log.evidence(hash);
    // The bytes have what the text leaves out, such as a page's comments and scripts.
    const isHit = kept && holds([kept.text, Buffer.from(kept.bytes ?? "", "base64").toString()]);
    for (const seq of isHit ? seqs : []) hits.entries.add(seq);
  }
  for await (const { keyId, reason } of log.notes()) if (keyId && holds(reason)) hits.noteKeys.push(keyId);
}

async function* scanEntries(connection: Connection, { topic, task, from, to }: Selector): AsyncGenerator<StoredEntry> {
  const { log, session, decoder } = connection;
  const range = { from, to: to ?? (await log.position()) };
  await connection.sync();
  for await (const batch of log.scan(session.subjects.entry({ topic, task }), range)) {
    for (const record of await decoder.decode(batch)) if (record.type === "entry") yield record.entry;
  }
}
