import { expect, test } from "vitest";
import { layOut } from "./layout.ts";

const graph = (count: number, parents: (seq: number) => number[]) =>
  Array.from({ length: count }, (_, index) => ({
    seq: index + 1,
    reliesOn: parents(index + 1).filter((seq) => seq > 0),
    saw: [],
  }));

test.each([
  ["a small web", graph(12, (seq) => [seq - 2, seq - 3]), false],
  ["a wide tree", graph(1000, (seq) => [Math.floor(seq / 10)]), true],
  ["a long chain", graph(1000, (seq) => [seq - 1]), true],
])("%s is laid out with no overlap, in a shape that a screen can show", (_, nodes, isDense) => {
  const plan = layOut(nodes);
  const corners = [...plan.corners.values()];
  const overlapping = corners.filter((a, index) =>
    corners
      .slice(index + 1)
      .some((b) => Math.abs(a.x - b.x) < plan.node.width && Math.abs(a.y - b.y) < plan.node.height),
  );
  expect([plan.isDense, corners.length, overlapping]).toEqual([isDense, nodes.length, []]);
  expect(Math.max(plan.width / plan.height, plan.height / plan.width)).toBeLessThan(8);
});
