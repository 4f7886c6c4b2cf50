import { expect, test } from "vitest";
import { Timeline } from "./timeline.ts";

test("counts by step, label and column, with zeros between, and shows only the latest steps", () => {
  const timeline = new Timeline(1000, 3, new Map());
  timeline.add(500, "gone", 0);
  for (const timeMs of [7000, 7999, 9000]) timeline.add(timeMs, "writer", 2);
  const { times, labels, series } = timeline.read(9500);
  expect(times.map(Date.parse)).toEqual([7000, 8000, 9000]);
  expect(labels).toEqual(["writer"]);
  expect([series("writer", 2), series("writer", 0)]).toEqual([
    [2, 0, 1],
    [0, 0, 0],
  ]);
  expect(timeline.read(500).labels).toEqual([]);
});
