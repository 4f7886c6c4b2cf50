import { hash } from "node:crypto";

/** SHA-256, in hex, of a JSON value written with sorted keys, so that key order in transit does not matter. */
export function digest(value: unknown): string {
  return hash("sha256", canonical(value));
}

export function canonical(value: unknown): string {
  if (value === null || typeof value !== "object") return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  let fields = "";
  for (const key of Object.keys(value).sort()) {
    const field = (value as Record<string, unknown>)[key];
    if (field !== undefined) fields += `${fields && ","}${JSON.stringify(key)}:${canonical(field)}`;
  }
  return `{${fields}}`;
}

/** A shuffle that depends on the seed and the names alone, not on the order in which they are given. */
export function seededOrder(seed: string, names: readonly string[]): string[] {
  return names
    .map((name) => ({ name, lot: digest([seed, name]) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ name }) => name);
}

/** A whole number from 0 up to, not including, `count`. */
export function seededIndex(seed: string, count: number): number {
  return Number.parseInt(digest(seed).slice(0, 12), 16) % count;
}
