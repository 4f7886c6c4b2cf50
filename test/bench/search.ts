import { once } from "node:events";
import { createServer } from "node:http";
import { type Board, pause, publish } from "@swarmboard/board";
import { addressOf, encodeEntry } from "@swarmboard/core";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { elapsedMs, median, peakMegabytes, quantile, type Row, type Settings, untilIdle } from "./measure.ts";

const taskEntries = 50;
const vocabulary = 100_000;
const dimensions = 384;
const questions = 300;
const warmUps = 20;
const commonest = "the of and to a in is that for it was on with as by at from".split(" ");

/** A seeded generator, so that every run has the same board and questions. */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Words follow Zipf's law, as in prose. The commonest that a search does not ignore is in one entry in nine. */
function wordsOf(index: number): string[] {
  const random = randomFrom(Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(index >>> 7, 0x85ebca6b));
  return Array.from({ length: 15 + Math.floor(20 * random()) }, () => {
    const rank = Math.floor(vocabulary ** random());
    return commonest[rank - 1] ?? `w${rank.toString(36)}`;
  });
}

/** Four words of one entry, and three of the twenty commonest that count. */
function questionFor(index: number): string {
  const own = wordsOf(index).filter((word) => !commonest.includes(word));
  const common = [0, 1, 2].map((at) => `w${(commonest.length + 1 + ((index + 7 * at) % 20)).toString(36)}`);
  return `What did the ${common.join(" ")} of ${own.slice(0, 4).join(" ")} do?`;
}

async function seed({ operator: { session, log } }: TestBed, count: number): Promise<void> {
  // Nothing here checks a signature, and making them all would take minutes.
  const signer = { ...session.signer, sign: () => new Uint8Array(64) };
  let storing: Promise<unknown> = Promise.resolve();
  for (let start = 0; start < count; start += 1000) {
    const batch = Array.from({ length: 1000 }, (_, offset) => {
      const index = start + offset;
      const place = { kind: "entry", topic: "notes", task: `task ${Math.floor(index / taskEntries)}`, key: null };
      const body = { text: wordsOf(index).join(" ") };
      const draft = { ...place, reliesOn: [], saw: [], position: 0, depth: 0, body, provenance: {} };
      const subject = session.subjects.entry(addressOf(draft, session.identity));
      const data = encodeEntry(draft, { ...session.signing(), signer });
      return { subject, data, expect: offset ? undefined : { filter: subject, last: 0 } };
    });
    await storing;
    storing = publish(session, log, batch);
    await session.nc.flush();
  }
  await storing;
}

/** Answers at once, with the sum of a fixed vector for each word. A real model's time comes on top. */
async function embeddingServer() {
  const random = randomFrom(1);
  const noise = Int8Array.from({ length: 2 ** 16 + dimensions }, () => Math.round(20 * random() - 10));
  const embed = (text: string) => {
    const vector = new Array(dimensions).fill(0);
    for (const word of text.split(" ").filter((one) => /^w[a-z\d]+$/.test(one) && !commonest.includes(one))) {
      const start = Math.imul(Number.parseInt(word, 36), 40503) & 0xffff;
      for (let at = 0; at < dimensions; at++) vector[at] += noise[start + at];
    }
    return vector;
  };
  const server = createServer(async (request, response) => {
    const { input } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const data = input.map((text, index) => ({ index, embedding: embed(text) }));
    response.setHeader("content-type", "application/json").end(JSON.stringify({ data }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, model: { url: `http://127.0.0.1:${server.address().port}/v1`, name: "bench" } };
}

/** Resolves when every entry is indexed, and has its vector if there is a model. */
async function untilSearchable(swarm: TestBed): Promise<void> {
  await untilIdle(swarm, 1_800_000);
  for (const deadlineMs = Date.now() + 1_800_000; (await swarm.board.search("ready")).warning; await pause(1000))
    if (Date.now() > deadlineMs) throw new Error(`The entries were not embedded:\n${swarm.output.join("\n")}`);
}

async function timeSearches(board: Board, size: number, work: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const scope of ["the board", "one task"]) {
    const times: number[] = [];
    let found = 0;
    for (let asked = -warmUps; asked < questions; asked++) {
      const index = ((asked + warmUps + 1) * 104_729) % size;
      const task = scope === "one task" ? `task ${Math.floor(index / taskEntries)}` : undefined;
      const ms = await elapsedMs(async () => {
        const { entries, warning } = await board.search(questionFor(index), { task });
        if (warning) throw new Error(warning);
        if (asked >= 0 && entries.some(({ body }) => body.text === wordsOf(index).join(" "))) found++;
      });
      if (asked >= 0) times.push(ms);
    }
    const note = `median ${median(times).toFixed(0)} ms; ${found} of ${questions} find their entry`;
    rows.push({ work: `${work}: search ${scope}, p95`, unit: "ms", ours: [quantile(times, 0.95)], note });
  }
  return rows;
}

async function measure(size: number, method: string, search: object): Promise<Row[]> {
  const yaml = JSON.stringify({ board: "bench", topics: { notes: {} }, search });
  const swarm = await startTestBed({ yaml, without: ["verifier", "review"] });
  const work = `${size.toLocaleString("en")} entries, ${method}`;
  try {
    const { pid } = swarm.local.start("review");
    await seed(swarm, size);
    await untilSearchable(swarm);
    const rows = await timeSearches(swarm.board, size, work);
    return [...rows, { work: `${work}: review's peak memory`, unit: "MB", ours: [peakMegabytes(pid)] }];
  } finally {
    await swarm.stop();
  }
}

/** `board.search`, from the call to ten entries with their standing. */
export async function search({ share }: Settings): Promise<Row[]> {
  const { server, model } = await embeddingServer();
  try {
    const words = await measure(1000 * Math.ceil(1000 * share), "words", {});
    return [...words, ...(await measure(1000 * Math.ceil(100 * share), "vectors", { model }))];
  } finally {
    server.close().closeAllConnections();
  }
}
