import { readdirSync, readFileSync } from "node:fs";
import { auditHistory } from "@swarmboard/audit";
import { openRecord } from "@swarmboard/core";
import { expect, test } from "vitest";
import { boardId, messageOf, messagesOf, read } from "./board.ts";
import { randomBoard } from "./random-boards.ts";

const files = readdirSync(new URL(".", import.meta.url)).filter((name) => /(?<!^charter)\.json$/.test(name));
const seeds = (count) => Array.from({ length: count }, (_, at) => at + 1);

test.each(files)("%s", async (name) => {
  const { records, reads } = JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));
  for (const { query, expected, error } of reads) {
    const reading = read(messagesOf(records), query);
    if (error) await expect(reading).rejects.toMatchObject({ code: error });
    else expect(await reading, JSON.stringify(query)).toEqual(expected);
  }
});

test("a charter that requires a feature names it to this release, and has a kind that stops the first", async () => {
  const messages = messagesOf([{ seq: 2, charter: { requires: ["time travel"] } }]);
  await expect(read(messages, {})).rejects.toThrow('requires "time travel", which this release lacks. Upgrade');
  expect(messages.map(({ data }) => openRecord(data, boardId).header.kind)).toEqual(["charter", "charter+requires"]);
});

test("on random boards, a read of a part agrees with a read of the whole, and with the audit", async () => {
  const seen = new Set();
  for (const seed of seeds(Number(process.env.RANDOM_BOARDS ?? 100))) {
    const { records, queries } = randomBoard(seed);
    const messages = messagesOf(records);
    const whole = await read(messages, {});
    for (const text of Object.values(whole)) for (const word of text.split(" ")) seen.add(word.split("=")[0]);
    for (const query of queries.filter(({ asOf }) => !asOf))
      expect(whole, `seed ${seed}, ${JSON.stringify(query)}`).toMatchObject(await read(messages, query));
    const heading = { board: "scenario", boardId, position: messages.length };
    const { junk } = await auditHistory({ heading, items: messages.map((message) => ({ message })) });
    const skipped = Object.entries(whole).filter(([, text]) => /^\w+_/.test(text));
    expect(
      junk.map(({ seq, code }) => [`${seq}`, code]),
      `seed ${seed}`,
    ).toEqual(skipped);
  }
  // Six standings, six lists and three kinds of junk.
  expect(seen.size).toBe(15);
});

test("on a board with many rulings, a first read agrees with a fold of them all", async () => {
  const empty = messageOf({ ruling: { action: "release", by: "policy", targets: [], through: 0 } });
  const earlier = [...messagesOf([]), ...seeds(1100).map((at) => ({ ...empty, seq: at + 1 }))];
  for (const seed of seeds(15)) {
    const { records, queries } = randomBoard(seed, earlier.length + 1);
    const messages = [...earlier, ...records.map(messageOf)];
    // A read as of a position always folds every ruling.
    const whole = await read(messages, { asOf: messages.length });
    for (const query of queries.filter(({ from }) => from))
      expect(whole, `seed ${seed}, ${JSON.stringify(query)}`).toMatchObject(await read(messages, query));
  }
});
