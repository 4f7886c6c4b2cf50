// A stored format: `docs/reference/audit-format.md` specifies it.
import {
  type Envelope,
  openRecord,
  pack,
  readContent,
  type SigningContext,
  type StoredMessage,
  sha256,
  signRecord,
} from "@swarmboard/core";
import { z } from "zod";
import { hashLeaf, peakCount, Tree } from "./tree.ts";

const hash = z.string().regex(/^[0-9a-f]{64}$/);

const checkpointSchema = z.object({
  size: z.int().nonnegative(),
  root: hash,
  /** The tree before `leaves`, so that a checkpoint can be checked, and continued, by itself. */
  peaks: z.array(hash),
  /** The last leaves of the tree. A root alone would show that something changed, and not what. */
  leaves: z.array(hash),
});

export type Checkpoint = z.infer<typeof checkpointSchema>;

/** The verifier signs checkpoints. Whoever exports a board closes the file with a trailer of the same shape. */
export type CheckpointKind = "checkpoint" | "export";

export interface OpenedCheckpoint extends Checkpoint {
  /** How many leaves come before its own. */
  base: number;
  /** The tree at `size`. */
  tree: Tree;
  writer: string;
  envelope: Envelope;
}

/** Stands in for a position that the broker no longer had, so that leaf n is always message n. */
export const missingLeaf = hashLeaf("");

export function leafOf({ storedAt, data, subject }: StoredMessage): string {
  return hashLeaf(`${storedAt}\n${sha256(data)}\n${subject}`);
}

/**
 * The broker's two ways to read a message mend a subject that is not ASCII differently. Only junk has such
 * a subject, and its writer must not be able to make two honest readers disagree.
 */
export function withPlainSubject(message: StoredMessage): StoredMessage {
  return { ...message, subject: message.subject.replace(/[^!-~]+/g, "?") };
}

export function signCheckpoint(
  signing: SigningContext,
  kind: CheckpointKind,
  before: Tree,
  leaves: string[],
): Uint8Array {
  const { size, root } = grown(before, leaves);
  return signRecord(signing, kind, pack({ size, root, peaks: before.peaks, leaves } satisfies Checkpoint));
}

/** Checks everything but the signature. Text says what is wrong. */
export function openCheckpoint(data: Uint8Array, kind: CheckpointKind, boardId: string): OpenedCheckpoint | string {
  const opened = openRecord(data, boardId);
  if (!opened.ok) return opened.reason;
  const read = readContent(opened, kind, checkpointSchema);
  if (!read.ok) return read.reason;
  const { size, root, peaks, leaves } = read.value;
  const base = size - leaves.length;
  if (base < 0 || peaks.length !== peakCount(base)) return "its size does not fit its hashes";
  const tree = grown(new Tree(base, peaks), leaves);
  if (tree.root !== root) return "its root is not that of its hashes";
  return { ...read.value, base, tree, writer: opened.header.writer, envelope: opened.envelope };
}

export function grown(before: Tree, leaves: readonly string[]): Tree {
  const tree = new Tree(before.size, before.peaks);
  for (const leaf of leaves) tree.append(leaf);
  return tree;
}
