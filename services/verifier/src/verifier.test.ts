import { describe, expect, test } from "vitest";
import { TokenBudget } from "./budget.ts";
import { FairQueue } from "./fair-queue.ts";
import { fitVerdict } from "./fitting.ts";
import { Deferred, OverCap } from "./interruptions.ts";
import { plantError } from "./planting.ts";
import { Shares } from "./shares.ts";
import { weigh } from "./weighing.ts";

const mebibyte = 1024 * 1024;

describe("weighing", () => {
  const evidence = [
    { id: "page", kind: "source" },
    { id: "tool:sum", kind: "tool" },
    { id: "#3", kind: "entry" },
  ];
  const weighed = (verdict, risk, ids, more = {}) => {
    const parts = ids.map((evidenceId) => ({ text: "x", verdict, risk, reason: "r", evidenceId }));
    const thresholds = { flag: 0.7, release: 0.3 };
    const finding = { verdict, risk, reason: "r", parts, judge: "j" };
    return weigh(finding, { evidence, unread: [], misquoted: [], thresholds, ...more });
  };
  const unread = ["Part of page was not read: page 2 is a scan."];

  test.each([
    [["page"], "supported", "sources"],
    [["page", "tool:sum"], "supported", "writer's word"],
    [["page", "#3"], "unverifiable", "entries"],
    [[undefined], "unverifiable", "entries"],
  ])("support from %j is %s, on %s", (ids, verdict, basis) =>
    expect(weighed("supported", 0, ids)).toMatchObject({ verdict, basis }),
  );

  test("an absence is unverifiable when a part was not read, and a contradiction stands", () => {
    expect(weighed("unsupported", 0.9, [undefined], { unread })).toMatchObject({
      verdict: "unverifiable",
      risk: 0.5,
      reason: expect.stringContaining("page 2 is a scan"),
    });
    expect(weighed("contradicted", 0.9, ["page"], { unread }).verdict).toBe("contradicted");
  });

  test("a quote that is not found is suspect only if the whole source was read", () => {
    const quoting = (isWhole) => weighed("supported", 0, ["page"], { misquoted: [{ uri: "page", isWhole }] }).verdict;
    expect([quoting(true), quoting(false)]).toEqual(["unsupported", "unverifiable"]);
  });
});

describe("the token budget", () => {
  const entry = (id, more = {}) => ({ id, tokens: 100, isHeld: false, reach: 0, ...more });

  test("keeps its last fifth for held and far-reaching entries, and frees what is an hour old", () => {
    const budget = new TokenBudget(1000);
    budget.spend("a", 750, 0);
    budget.spend("a", 750, 0);
    const allowed = (atMs) => [{}, { isHeld: true }, { reach: 3 }].map((more) => budget.allows(entry("x", more), atMs));
    expect(allowed(1)).toEqual([false, true, true]);
    const release = budget.reserve(entry("b", { tokens: 250 }));
    expect(allowed(1)).toEqual([false, false, false]);
    release();
    expect(allowed(3_600_001)).toEqual([true, true, true]);
  });

  test("leaves room for waiting entries that come first", () => {
    const budget = new TokenBudget(1000);
    budget.spend("a", 850, 0);
    const [held, far, near] = [
      entry("held", { isHeld: true }),
      entry("far", { reach: 9 }),
      entry("near", { reach: 4 }),
    ];
    for (const item of [near, far, held]) budget.wait(item, 1);
    expect([held, far, near].map((item) => budget.allows(item, 2))).toEqual([true, true, false]);
  });
});

describe("shares", () => {
  const create = () => new Shares({ concurrency: 8, entryMemoryMax: 192 * mebibyte });

  test("a writer, and a writer at one host, can fill only their own share", () => {
    const shares = create();
    for (let at = 0; at < 8; at++) shares.startReading(shares.open(`a${at}`, "a"), ["slow"]);
    const next = shares.open("next", "a");
    expect(() => shares.startReading(next, ["slow"])).toThrow(Deferred);
    shares.startReading(next, ["fast"]);
    for (let at = 9; at < 32; at++) shares.open(`a${at}`, "a");
    expect(() => shares.open("one more", "a")).toThrow(Deferred);
    shares.startReading(shares.open("b", "b"), ["slow"]);
  });

  test("a check that has stopped cannot take the large check's place", () => {
    const shares = create();
    const stopped = shares.open("stopped", "a");
    stopped.stop(new Error("stopped"));
    shares.close(stopped);
    expect(() => shares.hold(stopped, {}, 20 * mebibyte)).toThrow("stopped");
    shares.hold(shares.open("next", "b"), {}, 20 * mebibyte);
  });

  test("large checks run one at a time, writers take turns at it, and one too large is over the cap", () => {
    const shares = create();
    const [first, second, other] = [shares.open("1", "a"), shares.open("2", "a"), shares.open("3", "b")];
    shares.hold(first, {}, 50 * mebibyte);
    for (const check of [second, other]) expect(() => shares.hold(check, {}, 50 * mebibyte)).toThrow(Deferred);
    expect(() => shares.hold(first, {}, 50 * mebibyte)).toThrow(OverCap);
    for (const check of [first, second, other]) shares.close(check);
    expect(() => shares.open("2", "a")).toThrow(Deferred);
    shares.hold(shares.open("3", "b"), {}, 50 * mebibyte);
  });
});

test("a fair queue serves owners in turn, and each one's lowest rank first", async () => {
  const queue = new FairQueue(1);
  const release = queue.tryAcquire();
  const order = [];
  const waits = ["a3", "a1", "a2", "b9"].map(async (name) => {
    const leave = await queue.acquire(name[0], Number(name[1]), new AbortController().signal);
    order.push(name);
    leave();
  });
  release();
  await Promise.all(waits);
  expect(order).toEqual(["a1", "b9", "a2", "a3"]);
});

test("the largest verdict fits a 1 MB message, and keeps its doubtful part", () => {
  const long = "语".repeat(8192);
  const part = { text: long, reason: long, passage: long, evidenceId: long, verdict: "supported" };
  const parts = [...Array(500).fill(part), { ...part, verdict: "contradicted" }];
  const fitted = fitVerdict({ reason: long, parts, sources: Array(64).fill({ uri: long, problem: long }) }, 1_000_000);
  expect(Buffer.byteLength(JSON.stringify(fitted))).toBeLessThan(1_000_000);
  expect(fitted.parts[0].verdict).toBe("contradicted");
});

test.each([
  ["figure", "1. Sales rose 12% [2].", "1. Sales rose 42% [2]."],
  ["figure", "See [3] and https://example.org/7.", undefined],
  ["reversal", "It is not safe.", "It is safe."],
  ["reversal", "销量上升。", undefined],
])("a planted %s turns %j into %j", (kind, claim, planted) => expect(plantError(claim, kind, 0)).toBe(planted));
