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

/** On the consensus topics, only some kinds of message carry a claim. */
const optionalClaims = ["consensus/protocol", "consensus/decisions"];

/**
 * A warning, if the body has none of its topic's claim fields and so cannot be checked. A field that holds an
 * empty text or list is there, and claims nothing.
 */
export function missingClaim(
  body: unknown,
  topic: Pick<TopicCharter, "name" | "claims"> | undefined,
): string | undefined {
  if (!topic || topic.claims.length === 0 || optionalClaims.includes(topic.name)) return undefined;
  if (topic.claims.some((path) => hasField(body, path === "." ? [] : path.split(".")))) return undefined;
  const fields = topic.claims.map((path) => JSON.stringify(path)).join(" or ");
  const problem = `The body has no ${fields}, where topic ${JSON.stringify(topic.name)} keeps its claims`;
  return `${problem}, so it cannot be checked. ${describeBody(body)}`.trim();
}

function hasField(value: unknown, path: string[]): boolean {
  if (Array.isArray(value)) return value.length === 0 || value.some((item) => hasField(item, path));
  const [field, ...rest] = path;
  if (value === null || value === undefined) return false;
  if (field === undefined) return true;
  return typeof value === "object" && Object.hasOwn(value, field) && hasField(Reflect.get(value, field), rest);
}

function describeBody(body: unknown): string {
  if (typeof body === "string") {
    return /^\s*[[{]/.test(body)
      ? "It looks like JSON sent as a string: send the object itself."
      : "It is a bare string: put the text in that field of an object.";
  }
  if (typeof body !== "object" || body === null || Array.isArray(body)) return "";
  const fields = Object.keys(body)
    .slice(0, 8)
    .map((field) => JSON.stringify(field.slice(0, 40)));
  return fields.length > 0 ? `It has ${fields.join(", ")}.` : "";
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
