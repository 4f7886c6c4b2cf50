import type { TopicCharter } from "./charter.ts";
import type { StoredEntry } from "./entry.ts";
import { valuesAt } from "./json.ts";

/** The checkable text of an entry: its topic's claim fields, a line each. Empty if it has none. */
export function claimOf(entry: StoredEntry, topic: TopicCharter | undefined): string {
  if (entry.kind !== "entry" || !topic) return "";
  return topic.claims
    .flatMap((path) => valuesAt(entry.body, path).map((value) => claimText(path, value)))
    .filter((text) => text.trim() !== "")
    .join("\n");
}

/** A body for a person: its `text` if that is all there is, and otherwise its JSON. */
export function textOf(body: unknown): string {
  if (typeof body === "string") return body;
  const fields = typeof body === "object" && body !== null ? Object.entries(body) : [];
  const [field, value] = fields[0] ?? [];
  return fields.length === 1 && field === "text" && typeof value === "string" ? value : JSON.stringify(body);
}

function claimText(path: string, value: unknown): string {
  if (typeof value === "string") return value;
  // A bare number means nothing without the name of its field.
  return value === null ? "" : `${path === "." ? "" : `${path}: `}${JSON.stringify(value)}`;
}
