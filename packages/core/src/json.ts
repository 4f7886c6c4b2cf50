import { limits } from "./limits.ts";
import { isWellFormed } from "./names.ts";

export type Json = null | boolean | number | string | Json[] | { [field: string]: Json };

export type JsonCheck = { ok: true; value: Json } | { ok: false; tooDeep: boolean; problem: string };

class NotJson extends Error {
  tooDeep = false;
  readonly path: (string | number)[] = [];
}

/** Copies `value` as JSON data, dropping undefined fields. Anything that would not read back equal is refused. */
export function toJson(value: unknown, name: string): JsonCheck {
  try {
    return { ok: true, value: copy(value, 0) };
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    const where = error.tooDeep ? name : [name, ...error.path.reverse()].join(".");
    return { ok: false, tooDeep: error.tooDeep, problem: `${where} ${error.message}` };
  }
}

function copy(value: unknown, depth: number): Json {
  if (value === null || typeof value === "boolean") return value;
  if (typeof value === "number") {
    if (Number.isFinite(value)) return value;
    throw new NotJson(`is ${value}, which JSON cannot hold. Use a finite number or null.`);
  }
  if (typeof value === "string") return text(value);
  if (typeof value !== "object") throw new NotJson(`is of type ${typeof value}, which JSON cannot hold.`);
  if (depth >= limits.nestingMax) {
    const error = new NotJson(`is nested more than ${limits.nestingMax} deep, or holds itself. Flatten it.`);
    error.tooDeep = true;
    throw error;
  }
  if (Array.isArray(value)) return Array.from(value, (item, index) => child(item, index, depth));
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) {
    throw new NotJson(`is a ${value.constructor.name}. Convert it to plain JSON data first.`);
  }
  const fields: { [field: string]: Json } = {};
  for (const [field, item] of Object.entries(value)) {
    if (field === "__proto__") throw new NotJson('has a field named "__proto__". Rename it.');
    if (item !== undefined) fields[text(field)] = child(item, field, depth);
  }
  return fields;
}

function child(value: unknown, step: string | number, depth: number): Json {
  try {
    return copy(value, depth + 1);
  } catch (error) {
    if (error instanceof NotJson) error.path.push(step);
    throw error;
  }
}

function text(value: string): string {
  if (isWellFormed(value)) return value;
  throw new NotJson("holds half of a surrogate pair, as text cut inside a character does. Call toWellFormed() on it.");
}

/** The values at a dotted path, through arrays. The path "." is the value itself. */
export function valuesAt(value: unknown, path: string): unknown[] {
  let values = [value].flat(limits.nestingMax);
  for (const field of path === "." ? [] : path.split(".")) {
    values = values
      .filter((item): item is Record<string, unknown> => typeof item === "object" && item !== null)
      .filter((item) => Object.hasOwn(item, field))
      .map((item) => item[field])
      .flat(limits.nestingMax);
  }
  return values;
}
