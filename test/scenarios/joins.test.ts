import { readFileSync } from "node:fs";
import { BoardReader, ExportLog } from "@swarmboard/board";
import { describeSubtask, isJoinOpen, JoinEntries, planJoin } from "@swarmboard/core";
import { expect, test } from "vitest";
import { JoinCache } from "../../packages/agent/src/join-cache.ts";
import { boardId, messagesOf, subjects, summary } from "./board.ts";
import { randomBoard } from "./random-boards.ts";

const casesOf = (name) => JSON.parse(readFileSync(new URL(`joins/${name}.json`, import.meta.url), "utf8")).cases;
const entryOf = (fields) => ({
  ...{ kind: "entry", writer: "ann", standing: "live", retractions: [], storedAt: new Date(0).toISOString() },
  ...fields,
});
const words = (...parts) => parts.filter(Boolean).join(" ");

test.each(casesOf("plans"))("$about", ({ entry: seq, entries: given, ruling, lastRun, deadlineMs, expected }) => {
  const entries = new JoinEntries(given.map(entryOf), "self");
  const outputs = lastRun?.outputs.map((standing) => entryOf({ standing }));
  const delivery = { entry: entries.get(seq), origin: seq, ruling, lastRun: lastRun && { ...lastRun, outputs } };
  const when = (inputs) => ["a", "b"].every((topic) => inputs.some((item) => item.topic === topic));
  const plan = isJoinOpen(delivery) ? planJoin({ when, deadlineMs }, delivery, entries, 1000) : { action: "closed" };
  const inputs = plan.inputs?.map((input) => input.seq);
  expect(words(plan.action, plan.delayMs, inputs, plan.timedOut && "late")).toBe(expected);
});

test.each(casesOf("subtasks"))("$about", ({ status, entries, expected }) => {
  const told = describeSubtask({ task: "t", seq: 1, busy: [], failures: [], ...status }, entries.map(entryOf));
  expect(told ? words(told.status, `#${told.entry.seq}`, told.error?.code, told.error?.agent) : "left out").toBe(
    expected,
  );
});

test("on random boards, a join's copy of a task keeps the standing that a whole read gives", async () => {
  const scope = { topics: ["notes", "gated"], task: "t" };
  // What an entry only saw decides nothing in a join, so the copy does not follow it.
  const summaries = (entries) => entries.map((entry) => `${entry.seq} ${summary({ ...entry, exposedTo: [] })}`);
  for (let seed = 1; seed <= 60; seed++) {
    const messages = messagesOf(randomBoard(seed).records);
    const logThrough = (position) =>
      new ExportLog({ board: "scenario", boardId, position }, messages.slice(0, position));
    let stored = logThrough(1);
    const log = new Proxy(stored, { get: (_, name) => stored[name].bind?.(stored) ?? stored[name] });
    const reader = new BoardReader({ log, subjects, boardId, progress: async () => undefined });
    await reader.sync();
    const connection = Object.assign(reader, { log, session: { subjects, boardId } });
    const cache = new JoinCache(connection, scope, new JoinEntries([], undefined), 1);
    for (let position = 2; position <= messages.length; position += 1 + (seed % 3)) {
      stored = logThrough(position);
      await cache.refresh();
      const { entries } = await reader.read(scope);
      expect(summaries(cache.entries.all), `seed ${seed} at ${position}`).toEqual(summaries(entries));
      expect(cache.entries.inputsAt(position).map(({ seq }) => seq)).toEqual(
        new JoinEntries(entries, undefined).inputsAt(position).map(({ seq }) => seq),
      );
    }
  }
});
