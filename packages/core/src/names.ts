import { createHash } from "node:crypto";
import { BoardError } from "./errors.ts";
import { limits } from "./limits.ts";

/** Identities that every swarm has. No agent may take one of these names. */
export const builtIn = {
  /** Provisions the broker and writes the charter. No service holds its key. */
  admin: "admin",
  /** Tells the broker to reload its configuration. No service holds its key. */
  system: "system",
  /** A person at the command line. */
  operator: "operator",
  review: "review",
  verifier: "verifier",
  /** The one writer of sequential topics. */
  coordinator: "coordinator",
} as const;

export type NameKind = "board" | "topic" | "agent" | "task" | "key";

export function nameProblem(kind: NameKind, name: unknown): string | undefined {
  if (typeof name !== "string" || name === "") return `A ${kind} name must be text of at least one character.`;
  if (!isWellFormed(name)) return `This ${kind} name holds half of a surrogate pair, which is not text.`;
  const bytesMax = kind === "task" || kind === "key" ? limits.keyBytesMax : limits.nameBytesMax;
  const bytes = Buffer.byteLength(name);
  if (bytes > bytesMax) return `This ${kind} name has ${bytes} bytes of UTF-8; the limit is ${bytesMax}. Shorten it.`;
  return undefined;
}

export function requireName(kind: NameKind, name: unknown): void {
  const problem = nameProblem(kind, name);
  if (problem) throw new BoardError("bad_name", problem);
}

export function isWellFormed(text: string): boolean {
  return !/\p{Surrogate}/u.test(text);
}

/** Half of a surrogate pair, as text cut inside a character has, becomes U+FFFD. Servers and the board refuse one. */
export function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}

const plain = /^[A-Za-z0-9_-]+$/;

/** One subject token for any name: UTF-8 bytes outside `A-Z a-z 0-9 _ -` become `%XX`. */
export function encodeName(name: string): string {
  if (plain.test(name)) return name;
  return encodeURIComponent(name).replace(/[.!~*'()]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Undefined unless `token` is exactly what `encodeName` gives, so that a name has one subject only. */
export function decodeName(token: string): string | undefined {
  if (plain.test(token)) return token;
  try {
    const name = decodeURIComponent(token);
    return name !== "" && encodeName(name) === token ? name : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A short ASCII name for a stream, consumer, account or file. The hash keeps names apart that differ
 * only in case or outside ASCII, since the broker stores these as folders.
 */
export function resourceName(...names: string[]): string {
  const hash = createHash("sha256").update(names.map(encodeName).join(".")).digest("hex").slice(0, 12);
  const readable = names.map((name) => name.replace(/[^A-Za-z0-9_-]/g, "").slice(0, 24)).filter(Boolean);
  return [...readable, hash].join("_");
}
