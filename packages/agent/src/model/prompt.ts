import { BoardError, type Entry, quoteForPrompt, renderEntry, type View } from "@swarmboard/core";
import type { Document } from "@swarmboard/sources";

/** Marks, in a template, where a value went. */
export const hole = "{{}}";

/** A shorter value is as likely to be one of the template's own words. */
const knownCharactersMin = 12;

/** Entries that a handler was given, known by a list that a copy of the entry shares. */
const flagsRead = new WeakSet<object>();
const fetched = Symbol("fetched");

/** Lets the tag attribute an entry that came from the board. */
export function vouchForEntry({ flags }: Entry<unknown>): void {
  flagsRead.add(flags);
}

export interface FetchedSource {
  uri: string;
  text: string;
  hash: string;
  /** The blocks and tables that `text` shows. A copy, or JSON, leaves it out, so it does not swell a body or a prompt. */
  readonly document: Document;
}

/** With a mark that a copy keeps and that no body can hold. */
export function asFetched(source: FetchedSource): FetchedSource {
  Object.defineProperty(source, "document", { enumerable: false });
  return Object.assign(source, { [fetched]: true });
}

/** Text for a model, and the template that it was made from. */
export class Prompt {
  readonly template: string;
  readonly text: string;
  /** False if the template was worked out from a plain string, and so may still hold values. */
  readonly isExact: boolean;

  constructor(template: string, text: string, isExact = true) {
    this.template = template;
    this.text = text;
    this.isExact = isExact;
  }

  toString(): string {
    return this.text;
  }
}

/**
 * A tag that keeps a template apart from its values. Entries, views and fetched sources are delimited and
 * attributed, another `prompt` becomes part of the template, and any other value is quoted as JSON.
 */
export function prompt(strings: TemplateStringsArray, ...values: unknown[]): Prompt {
  // An escape that JavaScript cannot read, as in C:\users, leaves only the raw text.
  const words = strings.raw.map((raw, at) => strings[at] ?? raw);
  return concat(words.flatMap((text, at) => (at === 0 ? [fixed(text)] : [fill(values[at - 1]), fixed(text)])));
}

/** The author's own words. */
export function fixed(text: string): Prompt {
  return new Prompt(text, text);
}

export function concat(parts: readonly Prompt[]): Prompt {
  return new Prompt(
    parts.map(({ template }) => template).join(""),
    parts.map(({ text }) => text).join(""),
    parts.every(({ isExact }) => isExact),
  );
}

/** A plain string's template is what is left once the texts that the runtime handed out are cut from it. */
export function inferPrompt(text: string, known: Iterable<string>): Prompt {
  const values = [...new Set(known)].filter(({ length }) => length >= knownCharactersMin);
  let parts = [text];
  for (const value of values.sort((one, other) => other.length - one.length)) {
    parts = parts.flatMap((part) => part.split(value));
  }
  // Values with only white space between them are one list, however long it is.
  const words = parts.filter((part, at) => at === 0 || at === parts.length - 1 || part.trim() !== "");
  return new Prompt(words.join(hole), text, false);
}

/** The forms in which an author is likely to put a body into a plain string. */
export function textsOf(body: unknown): string[] {
  const strings = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    return typeof value === "object" && value !== null ? Object.values(value).flatMap(strings) : [];
  };
  return [JSON.stringify(body) ?? "", JSON.stringify(body, null, 2) ?? "", ...strings(body)];
}

function fill(value: unknown): Prompt {
  return value instanceof Prompt ? value : new Prompt(hole, render(value));
}

function render(value: unknown): string {
  const refuse = (what: string): BoardError => new BoardError("bad_argument", `A value in a prompt is ${what}.`);
  if (value instanceof Promise) throw refuse("a promise. Await it first");
  if (value instanceof Map || value instanceof Set) throw refuse(`a ${value.constructor.name}. Make an array of it`);
  if (["undefined", "function", "bigint", "symbol"].includes(typeof value)) {
    throw refuse(`${typeof value}. Give it JSON data`);
  }
  if (isView(value)) return value.text;
  if (isEntry(value)) return renderEntry(value);
  if (isSource(value)) return `<source uri=${quoteForPrompt(value.uri)}>\n${quoteForPrompt(value.text)}\n</source>`;
  if (Array.isArray(value) && value.length > 0 && value.every((item) => isEntry(item) || isSource(item))) {
    return value.map(render).join("\n");
  }
  return quoteForPrompt(value);
}

function has(value: unknown, ...fields: string[]): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && fields.every((field) => Object.hasOwn(value, field));
}

/** A view's text goes in unquoted, so the test is for a function, which no body can hold. */
function isView(value: unknown): value is View {
  return has(value, "text", "entries", "toString") && typeof value.toString === "function";
}

/** A writer can give a body an entry's fields, but cannot leave one undefined, as all but a few entries do. */
function isEntry(value: unknown): value is Entry<unknown> {
  if (!has(value, "seq", "topic", "writer", "standing", "body", "flags", "exposedTo")) return false;
  const isUnset = (field: string): boolean => Object.hasOwn(value, field) && value[field] === undefined;
  return ["supersededBy", "supersedes", "run", "previous"].some(isUnset) || flagsRead.has(value.flags as object);
}

function isSource(value: unknown): value is FetchedSource {
  return has(value, "uri", "text") && Object.hasOwn(value, fetched);
}
