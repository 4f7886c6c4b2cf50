import { applyRecord, consensusTopics, emptyLedger } from "@swarmboard/consensus";
import { decisionKey } from "@swarmboard/core";
import { expect, test } from "vitest";
import { isAnnouncementOwed } from "./announcement.ts";

test("only a member's own stored writes use up its corrections, however often a forger moves the key", () => {
  const ledger = emptyLedger("board");
  const store = (writer, count) => {
    const address = { topic: consensusTopics.decisions, task: "t", key: decisionKey, writer };
    for (let at = 0; at < count; at++) applyRecord(ledger, { type: "junk", seq: ledger.position + 1, address });
    return isAnnouncementOwed(ledger.announcements.get("t"), "honest");
  };
  expect([store("forger", 50), store("honest", 2), store("honest", 1)]).toEqual([true, true, false]);
});
