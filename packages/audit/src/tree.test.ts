import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { leafOf } from "./checkpoint.ts";
import { hashLeaf, peakCount, Tree } from "./tree.ts";

const hash = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();

/** The recursive definition in RFC 9162, section 2.1.1. */
function treeHash(leaves) {
  if (leaves.length === 0) return hash();
  if (leaves.length === 1) return hash(Buffer.of(0), Buffer.from(leaves[0]));
  const split = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  return hash(Buffer.of(1), treeHash(leaves.slice(0, split)), treeHash(leaves.slice(split)));
}

test("the root is the RFC's at every size, also when the tree is rebuilt from its peaks each time", () => {
  const leaves = [];
  for (let tree = new Tree(); tree.size <= 70; tree = new Tree(tree.size, tree.peaks)) {
    expect(tree.root).toBe(treeHash(leaves).toString("hex"));
    expect(tree.peaks).toHaveLength(peakCount(tree.size));
    leaves.push(`leaf ${tree.size}`);
    tree.append(hashLeaf(leaves.at(-1)));
  }
});

test("a leaf is what the documentation's example gives", () => {
  const message = { seq: 7, storedAt: "2030-01-02T03:04:05.678Z", subject: "entry.b.t.w.~.~", data: Buffer.from("x") };
  expect(leafOf(message)).toBe("73d0fd72678995ecc97121da21f029d3451479af68c1a791205796c41b6e893f");
});
