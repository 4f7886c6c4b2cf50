// npm run eval:recall -- PATH [--model NAME]. Measures recall at 10 through a real swarm: an entry a turn, and a task a
// conversation. PATH is a JSON Lines file, or a folder that holds recall-locomo.jsonl. Each line is a conversation:
// { id, entries: [{ id, text }], questions: [{ text, relevant: [id] }] }. With --model, a model for the local runtime,
// it also measures hybrid ranking, and LangGraph's InMemoryStore with the same model.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { InMemoryStore } from "@langchain/langgraph";
import { pause } from "@swarmboard/board";
import { startTestBed } from "@swarmboard/testing";
import { embeddingModelOf } from "../../services/query/src/search/embedding-model.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { model: { type: "string" } } });
const [path] = positionals;
if (!path) throw new Error("Give a file of conversations, or its folder.");
const conversations = readFileSync(statSync(path).isDirectory() ? join(path, "recall-locomo.jsonl") : path, "utf8")
  .split("\n")
  .filter((line) => line.trim())
  .map((line) => JSON.parse(line.trim()));

/** The mean share of a question's relevant entries among the ids that `find` gives. */
async function report(method: string, find: (conversation: string, question: string) => Promise<string[]>) {
  const shares = [];
  for (const { id, questions } of conversations) {
    for (const { text, relevant } of questions) {
      const found = await find(id, text);
      shares.push(relevant.filter((one) => found.includes(one)).length / relevant.length);
    }
  }
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  console.log(`| ${method} | ${(100 * mean).toFixed(1)}% | ${shares.length} |`);
}

async function onBoard(localModel?: string) {
  const yaml = JSON.stringify({
    board: "recall",
    topics: { turns: {} },
    search: { localModel },
    broker: { sync: "lazy" },
  });
  const swarm = await startTestBed({ yaml, without: ["verifier"] });
  try {
    const ids = new Map();
    for (const { id: task, entries } of conversations)
      for (const { id, text } of entries) ids.set((await swarm.board.append("turns", { text }, { task })).seq, id);
    for (const deadlineMs = Date.now() + 600_000; (await swarm.board.search("ready")).warning; await pause(1000))
      if (Date.now() > deadlineMs) throw new Error(`The entries were not embedded:\n${swarm.output.join("\n")}`);
    await report(localModel ? `words and ${localModel}` : "words", async (task, question) => {
      const { entries, warning } = await swarm.board.search(question, { task, limit: 10 });
      if (warning) throw new Error(warning);
      return entries.map(({ seq }) => ids.get(seq));
    });
  } finally {
    await swarm.stop();
  }
}

async function inMemory(localModel: string) {
  const model = embeddingModelOf({ search: { localModel }, folder: "." });
  const embedDocuments = (texts) => model.embed(texts, new AbortController().signal);
  const embedQuery = async (text) => (await embedDocuments([text]))[0];
  const index = {
    dims: (await embedQuery("size")).length,
    fields: ["text"],
    embeddings: { embedDocuments, embedQuery },
  };
  const store = new InMemoryStore({ index });
  for (const { id: name, entries } of conversations)
    for (const { id, text } of entries) await store.put([name], id, { text });
  await report(`InMemoryStore with ${localModel}`, async (name, query) =>
    (await store.search([name], { query, limit: 10 })).map(({ key }) => key),
  );
}

process.env.SWARMBOARD_TEST_BROKER = "embedded";
console.log("| method | recall at 10 | questions |\n| --- | --- | --- |");
await onBoard();
if (values.model) {
  await onBoard(values.model);
  await inMemory(values.model);
}
