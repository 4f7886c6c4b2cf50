// The Merkle tree of RFC 9162, section 2.1, with SHA-256. Hashes are lowercase hex.
import { sha256 } from "@swarmboard/core";

/** A tree that only grows. It keeps one hash for each 1 bit of its size, which is all that appending needs. */
export class Tree {
  size: number;
  /** The roots of the perfect subtrees that cover the leaves, largest first. */
  readonly peaks: string[];

  constructor(size = 0, peaks: readonly string[] = []) {
    this.size = size;
    this.peaks = [...peaks];
  }

  append(leafHash: string): void {
    let node = leafHash;
    for (let rest = this.size; rest % 2 === 1; rest = (rest - 1) / 2) node = hashNode(this.peaks.pop() as string, node);
    this.peaks.push(node);
    this.size++;
  }

  get root(): string {
    return this.size === 0 ? sha256("") : this.peaks.reduceRight((right, left) => hashNode(left, right));
  }
}

export function hashLeaf(leaf: string): string {
  return sha256(`\0${leaf}`);
}

export function peakCount(size: number): number {
  return size.toString(2).replaceAll("0", "").length;
}

function hashNode(left: string, right: string): string {
  return sha256(Buffer.from(`01${left}${right}`, "hex"));
}
