import { expect, test } from "vitest";
import { isInconclusive, withExpiry } from "./expiry.ts";

const page = { uri: "https://example.com", hash: "bytes", textHash: "text" };
const changed = { ...page, hash: "new bytes", textHash: "new text" };
const unread = { uri: page.uri, problem: "503" };
const judged = (verdict, source) => ({ seq: 7, verdict, reason: "", sources: [source] }) as never;

test.each([
  ["supported", "contradicted", changed, "outdated"],
  ["supported", "unsupported", changed, "outdated"],
  ["supported", "unverifiable", changed, "unverifiable"],
  ["supported", "contradicted", { ...page, hash: "another nonce" }, "contradicted"],
  ["contradicted", "contradicted", changed, "contradicted"],
  ["outdated", "contradicted", page, "outdated"],
  ["outdated", "supported", changed, "supported"],
])("%s, then %s by %j, is %s", (before, now, source, expected) => {
  expect(withExpiry(judged(before, page), judged(now, source), 3)).toMatchObject({ verdict: expected });
});

test("a recheck that could not read a source says nothing, unless the rest decides it", () => {
  const before = judged("supported", page);
  expect(isInconclusive(before, judged("unverifiable", unread))).toBe(true);
  expect(isInconclusive(before, judged("contradicted", unread))).toBe(false);
  expect(isInconclusive(before, judged("unsupported", changed))).toBe(false);
});
