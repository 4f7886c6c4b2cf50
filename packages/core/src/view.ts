import type { ViewCharter } from "./charter.ts";
import { withoutSeals } from "./decision.ts";
import { valuesAt } from "./json.ts";
import { type Entry, isHidden } from "./standing.ts";
import { estimateTokens } from "./tokens.ts";

/** `latest` keeps what is not superseded. `append` keeps updated versions too. A function chooses for itself. */
export type Reducer = "latest" | "append" | ((entries: Entry[]) => Entry[]);

export interface ViewShape {
  filter?: ((entry: Entry) => boolean) | undefined;
  reduce: Reducer;
  tokensMax: number;
  countTokens?: ((text: string) => number) | undefined;
  /** Whether the text, too, says how many entries are held. */
  notesHeld?: boolean | undefined;
  /** Whether the entries come best first, so that a short budget keeps the first and not the last. */
  isRanked?: boolean | undefined;
}

/** What one agent is shown. In a template string it is its text. */
export interface View {
  text: string;
  /** The entries in the text, in its order. */
  entries: Entry[];
  /** The entries that the budget left out. */
  cut: number[];
  /** How many entries of its topics were left out because they are held. No filter has seen those. */
  held: number;
  tokens: number;
  /** Read as of this position to see the same view again. */
  position: number;
  /** With a query: set if the search did without all or part of the swarm's embedding model. */
  warning?: string | undefined;
  toString(): string;
}

export const viewEntriesMax = 1000;

/**
 * Held, retracted, tainted and unreadable entries never reach a filter or reducer. When the budget is short, the
 * entries last in the reducer's order (the newest) are kept. The text never exceeds the budget, so one
 * too small for the notices of what was left out gives no text.
 */
export function buildView(entries: readonly Entry[], position: number, shape: ViewShape): View {
  const count = shape.countTokens ?? estimateTokens;
  const reduced = reduce(entries, shape);
  const blocks = reduced.map((entry) => ({ entry, text: renderEntry(entry), tokens: -1 }));
  const fit = (tokens: number): typeof blocks => {
    let left = tokens;
    const kept: typeof blocks = [];
    for (const block of shape.isRanked ? blocks : blocks.toReversed()) {
      if (left <= 0 || kept.length === viewEntriesMax) break;
      if (block.tokens < 0) block.tokens = count(`${block.text}\n`);
      if (block.tokens > left) continue;
      left -= block.tokens;
      kept.push(block);
    }
    return shape.isRanked ? kept : kept.reverse();
  };
  const held = entries.filter(awaitsRelease).length;
  const heldNotice = `<held entries="${held}"/>`;
  const notesHeld = held > 0 && shape.notesHeld;
  const heldTokens = notesHeld ? count(`${heldNotice}\n`) : 0;
  const budget = shape.tokensMax - heldTokens;
  let kept = fit(budget);
  const notice = (cut: number): string => `<cut entries="${cut}" reason="token budget"/>`;
  const noticeTokens = count(`${notice(blocks.length)}\n`);
  if (kept.length < blocks.length) kept = fit(budget - noticeTokens);
  const shown = new Set(kept.map(({ entry }) => entry));
  const cut = reduced.filter((entry) => !shown.has(entry)).map(({ seq }) => seq);
  const lines = kept.map(({ text }) => text);
  if (cut.length > 0 && noticeTokens <= budget) lines.unshift(notice(cut.length));
  if (notesHeld && budget >= 0) lines.unshift(heldNotice);
  const text = lines.join("\n");
  return { text, entries: [...shown], cut, held, tokens: count(text), position, toString: () => text };
}

/** Whether it is held and may yet be shown. A held entry that was replaced never will be. */
export function awaitsRelease({ standing, supersededBy }: Entry<unknown>): boolean {
  return standing === "held" && supersededBy === undefined;
}

/** One entry for a prompt. Nothing that a writer chose can close the element or start a line. */
export function renderEntry(entry: Entry<unknown>): string {
  const attributes = {
    id: `#${entry.seq}`,
    topic: entry.topic,
    writer: entry.writer,
    key: entry.key ?? undefined,
    standing: entry.standing,
    content: entry.unreadable,
    flags: listed(entry.flags),
    outdated: listed(entry.outdated),
    disputed: listed(entry.disputed),
    exposed: entry.exposedTo.length > 0 ? "true" : undefined,
  };
  const opening = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${quoteForPrompt(value)}`)
    .join(" ");
  return `<entry ${opening}>\n${quoteForPrompt(withoutSeals(entry))}\n</entry>`;
}

function listed(seqs: readonly number[] = []): string | undefined {
  return seqs.length > 0 ? seqs.map((seq) => `#${seq}`).join(" ") : undefined;
}

/** The filter that a role declares in `swarm.yaml`. */
export function declaredFilter({ writers, where }: ViewCharter): (entry: Entry) => boolean {
  return (entry) =>
    (writers?.includes(entry.writer) ?? true) &&
    (where ?? []).every(({ path, values }) => valuesAt(entry.body, path).some((value) => values.includes(value)));
}

function reduce(entries: readonly Entry[], { filter, reduce: reducer }: ViewShape): Entry[] {
  const reasons = new Map(entries.map((entry) => [entry.seq, entry.supersedes?.reason ?? "update"]));
  const wasWrong = ({ supersededBy }: Entry): boolean =>
    supersededBy !== undefined && reasons.get(supersededBy) !== "update";
  const visible = entries.filter(
    (entry) =>
      entry.kind === "entry" &&
      !entry.unreadable &&
      !isHidden(entry.standing) &&
      !wasWrong(entry) &&
      (filter?.(entry) ?? true),
  );
  if (reducer === "latest") return visible.filter((entry) => entry.supersededBy === undefined);
  return reducer === "append" ? visible : reducer(visible);
}

/** JSON that can neither close an element nor start a line. */
export function quoteForPrompt(value: unknown): string {
  const escapeMark = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[<>\u0085\u2028\u2029]/g, escapeMark);
}
