import { connectionOf, rankPositions, searchBoard, topic } from "@swarmboard/board";
import { freePort } from "@swarmboard/deploy";
import { BoardStore } from "@swarmboard/langgraph";
import { askReview } from "@swarmboard/operator";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { apiOf } from "../console/research-swarm.ts";
import { bed } from "../support/bed.ts";
import { cli, json } from "../support/cli.ts";
import { mcpHost } from "../support/mcp-host.ts";
import { modelServer } from "../support/model-server.ts";

const seqsOf = ({ entries }) => entries.map(({ seq }) => seq);

describe("by words", () => {
  let swarm: TestBed;
  let origin: string;
  const note = async (body, options = {}, name = "notes") => (await swarm.board.append(name, body, options)).seq;
  const find = async (text, options = {}) => seqsOf(await swarm.board.search(text, options));

  beforeAll(async () => {
    for (const name of ["A", "B"]) vi.stubEnv(`${name}_TOKEN`, `${name}-0123456789abcdef`);
    const port = await freePort(0);
    origin = `http://127.0.0.1:${port}`;
    const yaml = `
board: search
topics: { notes:, drafts: { held: true }, asks:, answers:, memories:, ledger: { contention: sequential } }
agents:
  ada: { reads: asks, writes: [answers, notes] }
gateway:
  port: ${port}
  callers: { a: { tokenEnv: A_TOKEN, writes: notes }, b: { tokenEnv: B_TOKEN, writes: notes } }
`;
    swarm = await startTestBed({ yaml, without: ["verifier"] });
  });

  afterAll(async () => {
    await swarm?.stop();
    vi.unstubAllEnvs();
  });

  test("a writer finds its own write, best first, with copies once and within its filters", async () => {
    const ada = await swarm.connect("ada");
    await note("Acme has 1,200 employees.");
    const copy = await note({ text: "acme has 1200 employees" });
    const other = await note("Acme has 3,400 employees.", { task: "t/~1" });
    const own = (await ada.append("answers", "Acme sells anvils.")).seq;
    const result = await ada.search("How many employees does Acme have?");
    expect(result).toEqual({ entries: expect.any(Array), position: own, ranking: "words" });
    expect(seqsOf(result)).toEqual([other, copy, own]);
    expect(await find("acme", { task: "t" })).toEqual([other]);
    expect(await find("acme", { writer: "ada" })).toEqual([own]);
    expect(await find("acme", { topics: [topic("notes", z.object({ text: z.string() }))] })).toEqual([copy]);
    expect(await find(`anvils ${"😀".repeat(500_000)}`, { limit: 1 })).toEqual([own]);
    expect(await find('"*(')).toEqual([]);
    await expect(find(" ")).rejects.toMatchObject({ code: "bad_argument" });
    await expect(find("a", { limit: 0 })).rejects.toMatchObject({ code: "bad_argument" });
    await expect(find("a", { topic: "notes" })).rejects.toMatchObject({ code: "bad_argument" });
    await expect(find("a", { topics: ["nope"] })).rejects.toMatchObject({ code: "undeclared_topic" });
  });

  test("only what stands is returned, even if the index suggests the rest", async () => {
    const bad = await note("walrus one");
    const tainted = await note("walrus two", { cites: [bad] });
    const held = await note("walrus three", {}, "drafts");
    const old = await note("walrus four", { key: "k" });
    const latest = await note("walrus five", { key: "k" });
    await swarm.board.withdraw(await note("walrus six"));
    await swarm.rule("retract", bad);
    expect(await find("walrus")).toEqual([latest]);

    const connection = connectionOf(await swarm.connect("ada"));
    const { ask } = connection.session;
    const seqs = [bad, tainted, held, old, latest];
    const stale = { json: () => ({ answer: { seqs, originals: seqs, position: 1e9, ranking: "words" } }) };
    connection.session.ask = async (subject, ...rest) =>
      subject.startsWith("query.") ? stale : ask.call(connection.session, subject, ...rest);
    expect(seqsOf(await searchBoard(connection, "walrus"))).toEqual([latest]);

    await swarm.rule("release", held);
    await swarm.rule("retract", latest);
    expect(await find("walrus")).toEqual([held, old]);
  });

  test("submissions to a sequential topic are never searched", async () => {
    await swarm.board.append("ledger", "narwhal", { task: "ledger" });
    const copy = await swarm.board.waitFor({ topics: ["ledger"], task: "ledger" });
    expect(await find("narwhal")).toEqual([copy.seq]);
    await swarm.rule("retract", copy.seq);
    expect(await find("narwhal")).toEqual([]);
    await expect(find("narwhal", { topics: ["ledger/submissions"] })).rejects.toMatchObject({
      code: "bad_argument",
      message: expect.stringContaining('Search "ledger" instead'),
    });
  });

  test("hundreds of copies do not crowd out the rest", async () => {
    const rare = await note("A long report that mentions one heron among many other birds of the marsh.");
    await Promise.all(Array.from({ length: 300 }, () => note("heron")));
    const [first, ...others] = await find("heron");
    expect([first > rare, others]).toEqual([true, [rare]]);
    expect(seqsOf(await swarm.board.view({ query: "heron" }))).toEqual([first, rare]);
  });

  test("a handler's matches become parents, and a view keeps the best within its budget", async () => {
    const [seen, cited] = [await note("Quokkas live on Rottnest.", { task: "old" }), await note("Numbats eat ants.")];
    const [best, next] = [await note("emu emu", { task: "new" }), await note("An emu and a dog", { task: "new" })];
    let view: unknown;
    const stop = swarm.runAgent("ada", {
      on: "asks",
      async handle({ body }, context) {
        await context.search(body);
        await context.search("numbat", { cite: true });
        view = await context.view({ query: "emu numbat", topics: ["notes"], tokensMax: 65 });
        context.write("answers", "done");
      },
    });
    onTestFinished(stop);
    const trigger = await note("Where do quokkas live?", { task: "new" }, "asks");
    const { reliesOn, saw } = await swarm.board.waitFor({ topics: ["answers"], task: "new" });
    expect([seqsOf(view), view.cut]).toEqual([[best], [next]]);
    expect([reliesOn.toSorted(), saw.toSorted()]).toEqual([[cited, trigger].sort(), [seen, best].sort()]);
  });

  test("the command line, MCP, the console and the LangGraph store answer a question", async () => {
    const [best, next] = [await note("The ferry to Tallinn leaves at nine."), await note("Tallinn is old.")];
    const question = "When does the Tallinn ferry leave?";
    expect(seqsOf(await json(swarm.local.swarm.folder, "search", question))).toEqual([best, next]);
    expect((await cli(swarm.local.swarm.folder, "search", "zzz")).stdout).toBe("No entries match.\n");
    const api = await apiOf(swarm);
    expect(seqsOf(await api(`entries?${new URLSearchParams({ query: question, order: "best" })}`))).toEqual([
      best,
      next,
    ]);

    const client = await mcpHost(swarm.local, "ada");
    const { content } = await client.callTool({ name: "search", arguments: { query: question } });
    expect(content[0].text.match(/#\d+/g)).toEqual([`#${best}`, `#${next}`]);

    const store = new BoardStore(swarm.board, { topic: "memories" });
    await store.put(["ada"], "1", { text: "Walks to work." });
    await store.put(["ada"], "2", { text: "Takes the ferry." });
    await store.put(["bob"], "3", { text: question });
    expect(await store.search(["ada"], { query: question })).toMatchObject([
      { key: "2", score: 1 },
      { key: "1", score: undefined },
    ]);
  });

  test("a gateway caller finds only its own tasks", async () => {
    const call = async (caller, path, body?) => {
      const headers = { authorization: `Bearer ${caller}-0123456789abcdef`, "content-type": "application/json" };
      const response = await fetch(`${origin}/v1/${path}`, {
        method: body && "POST",
        headers,
        body: JSON.stringify(body),
      });
      return { status: response.status, ...(await response.json()) };
    };
    await vi.waitFor(() => fetch(`${origin}/healthz`), { timeout: 60_000 });
    const mine = await call("A", "tasks", { topic: "notes", body: "invoice one" });
    const theirs = await call("B", "tasks", { topic: "notes", body: "invoice two" });
    const inSubtask = await note("invoice three", { task: `${mine.task}/~1` });
    await note("invoice four", { task: "a:other" });
    await note("invoice five");
    expect(seqsOf(await call("A", "search?query=invoices"))).toEqual([inSubtask, mine.seq]);
    expect(seqsOf(await call("B", `search?query=invoice&task=${theirs.task}&topic=notes`))).toEqual([theirs.seq]);
    expect(await call("A", `search?query=invoice&task=${theirs.task}`)).toMatchObject({ status: 404 });
    for (const bad of ["query=+", "query=a&limit=101", "query=a&caller=b"])
      expect(await call("A", `search?${bad}`)).toMatchObject({ status: 400, code: "bad_argument" });
  });
});

test("with a model it finds by meaning, says when the model is down, and embeds again for a new one", async () => {
  let state = "first";
  const meanings = [/car|automobile/, /dog|puppy/, /fox/];
  const vectorOf = (text) => [...meanings.map((pattern) => Number(pattern.test(text))), 0.1];
  const server = await modelServer(({ path, input, messages }) => {
    if (path.endsWith("/chat/completions"))
      return messages.at(-1).role === "tool" ? messages.at(-1).content : { call: "search", with: { query: "puppy" } };
    if (state === "down") return { status: 503 };
    if (input.some(({ length }) => length > 600)) return { status: 413, body: "too long" };
    const embed = state === "first" ? vectorOf : (text) => [0, ...vectorOf(text).reverse()];
    return { json: { data: input.map((text, index) => ({ index, embedding: embed(text) })) } };
  });
  const yaml = `
board: meaning
topics: { notes:, asks:, answers: }
model: { url: "${server.url}", name: chat }
search: { model: { url: "${server.url}", name: embedder } }
agents:
  helper: { reads: asks, writes: answers, prompt: Answer., search: board }
`;
  const { board } = await bed(yaml, { without: ["verifier"] });
  const car = await board.append("notes", `The car is red. ${"More words. ".repeat(200)}`);
  const dog = await board.append("notes", "The dog sleeps.", { task: "earlier" });
  const best = async (text) => {
    const { entries, ranking, warning } = await board.search(text);
    return [entries[0]?.seq, ranking, warning];
  };
  await expect.poll(() => best("automobile")).toEqual([car.seq, "hybrid", undefined]);
  state = "down";
  expect(await best("dog")).toEqual([dog.seq, "words", expect.stringContaining("did not answer")]);
  state = "second";
  await expect.poll(() => best("puppy")).toEqual([dog.seq, "hybrid", undefined]);

  await board.append("asks", "Who sleeps?", { task: "later" });
  const answer = await board.waitFor({ topics: ["answers"] });
  expect(answer.body.text).toContain("The dog sleeps.");
  expect(answer.reliesOn).toContain(dog.seq);
  expect(answer.provenance.toolCalls).toMatchObject([{ name: "search", arguments: { query: "puppy" } }]);
});

test("the index tells a non-reader nothing of a private topic, outlasts a restart, and forgets what is erased", async () => {
  const swarm = await bed(
    `
board: private
erasable: true
topics: { salaries: { readers: [hr] } }
agents: { hr: { writes: salaries }, clerk: { writes: salaries }, outsider: }
`,
    { without: ["verifier"] },
  );
  const [hr, clerk, outsider] = await Promise.all(["hr", "clerk", "outsider"].map((name) => swarm.connect(name)));
  const [first, second] = [await hr.append("salaries", "Ada earns 90"), await clerk.append("salaries", "Bob earns 80")];
  const positions = async (board) =>
    (await rankPositions(connectionOf(board), { query: "earns", standing: "any" })).seqs;
  expect(seqsOf(await hr.search("earns"))).toEqual([second.seq, first.seq]);
  expect([await positions(clerk), await positions(outsider)]).toEqual([[second.seq], []]);
  const { session } = connectionOf(outsider);
  expect(await session.ask(session.subjects.search("hr"), '{"query":"earns"}')).toBe("absent");

  await swarm.local.replicas("review")[0].stop();
  const third = await hr.append("salaries", "Cy earns 70");
  await expect(hr.search("earns")).rejects.toMatchObject({
    code: "query_unreachable",
    message: expect.stringContaining("swarmboard up"),
  });
  swarm.local.start("review");
  await swarm.idle();
  expect(seqsOf(await hr.search("earns"))).toEqual([third.seq, second.seq, first.seq]);

  const erasure = { selector: { seqs: [second.seq] }, reviewer: "test", seenAt: third.seq };
  await askReview(swarm.operator.session, "erase", erasure);
  expect(await positions(hr)).toEqual([third.seq, first.seq]);
});
