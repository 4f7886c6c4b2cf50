import { createHash } from "node:crypto";

/** SHA-256, in hex, of a JSON value written with sorted keys, so that key order in transit does not matter. */
export function digest(value: unknown): string {
  return createHash("sha256").update(canonical(value)).digest("hex");
}

export function canonical(value: unknown): string {
  if (value === null || typeof value !== "object") return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  const record = value as Record<string, unknown>;
  const fields = Object.keys(record)
    .filter((key) => record[key] !== undefined)
    .sort();
  return `{${fields.map((key) => `${JSON.stringify(key)}:${canonical(record[key])}`).join(",")}}`;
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
