import { expect, test } from "vitest";
import { deliveryOf } from "./pull.ts";
import { Turns } from "./turns.ts";

const served = (focus, count) => {
  const turns = new Turns();
  return Array.from({ length: count }, () => turns.choose(["a", "b", "c"], focus)).join("");
};

test("with no focus, lanes take turns", () => {
  expect(served([], 6)).toBe("abcabc");
});

test("a lane in focus goes first, and no other starves", () => {
  expect(served(["c", "b"], 15)).toBe("ccccaccccbcccca");
});

test.each(["$JS.ACK.S.C.3.42.7.1767225600123456789.5", "$JS.ACK._.HASH.S.C.3.42.7.1767225600123456789.5.token"])(
  "both forms of ack subject are read: %s",
  (reply) => {
    const delivery = deliveryOf("lane", { subject: "s", data: new Uint8Array() }, reply);
    expect(delivery).toMatchObject({
      count: 3,
      backlog: 5,
      message: { seq: 42, storedAt: "2026-01-01T00:00:00.123Z" },
    });
  },
);
