import { BoardError } from "@swarmboard/core";
import { expect, test } from "vitest";
import { lineOf } from "./logger.ts";

const secret = "card 4111\n    at line:1:2";

test.each([
  ["an error", new TypeError(secret, { cause: new Error(secret) })],
  ["a refusal that quotes a body", new BoardError("bad_schema", secret)],
  ["a thrown string", secret],
])("on a board that encrypts, a line keeps nothing of %s", (_, err) => {
  expect(JSON.stringify(lineOf({ err }, `failed: ${secret}`, true))).not.toMatch(/4111|line:1/);
  expect(lineOf({ err }, `failed: ${secret}`, false)).toEqual([{ err }, `failed: ${secret}`]);
});

test("it still says what failed and where, and the whole of an outage", () => {
  const [fields] = lineOf({ err: new TypeError(secret) }, "failed", true);
  expect(fields).toMatchObject({
    failure: "TypeError",
    at: expect.arrayContaining([expect.stringMatching(/logger.test/)]),
  });
  expect(lineOf({ err: new BoardError("board_full", "It is full.") }, "waiting: It is full.", true)[1]).toBe(
    "waiting: It is full.",
  );
});

test("a detail joins the message only on a plain board", () => {
  expect(lineOf({ detail: secret }, "skipped", false)).toEqual([{}, `skipped: ${secret}`]);
  expect(lineOf({ detail: secret }, "skipped", true)).toEqual([{}, "skipped"]);
});
