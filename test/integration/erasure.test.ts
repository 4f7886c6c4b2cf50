// A marker goes through everything that copies content, and is erased. The tests of each swarm run in order.
import { cp, mkdir, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { FakeEmbeddings } from "@langchain/core/utils/testing";
import { auditExport, exportLines, readHistory } from "@swarmboard/audit";
import { untilIdle, VerdictLog } from "@swarmboard/board";
import { packageFolder } from "@swarmboard/config";
import { sha256 } from "@swarmboard/core";
import { BoardStore } from "@swarmboard/langgraph";
import { askReview } from "@swarmboard/operator";
import { Database, Projection } from "@swarmboard/projection";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { termOf } from "../../packages/projection/src/search/postings.ts";
import { stemOf } from "../../packages/projection/src/search/words.ts";
import { ErasureIndex } from "../../services/review/src/erasure/erasure-index.ts";
import { KeyCollector } from "../../services/review/src/erasure/key-collector.ts";
import { type Cluster, launchCluster, leaderOf, untilReplicated } from "../support/cluster.ts";
import { swarmboard, swarmFolder, upIn } from "../support/operating.ts";
import { all, filesWith, hasText, outsideServer, rawBytes, signsOf } from "./erasure-support.ts";

const marker = "zq7marker4111";
/** Names are not erased, so this one must be found where the marker is not. */
const task = "visible-zq7name";
const letter = `Customer ${marker} paid 420 euros in March.`;
const price = "The Orion licence costs 99 euros.";
const services = ["verifier", "review", "coordinator", "summarizer", "failing"];

const yamlOf = (replicas: number, url: string) => `
board: vault
erasable: true
topics:
  findings: { claims: text }
  summaries: { claims: text }
  notes: { claims: text, conflicts: true }
  ledger: { contention: sequential }
  chat: { eraseAfter: 2s }
  drafts:
  parts:
agents:
  summarizer:
    reads: findings
    writes: summaries
    run: [node, agents.mjs]
    env: { SWARMBOARD_MODEL: tiny, SWARMBOARD_MODEL_URL: "${url}" }
  failing: { reads: findings, run: [node, agents.mjs], attemptsMax: 2, retryDelayMs: 10 }
  joiner: { reads: parts, attemptsMax: 1 }
verifier: { sources: { folders: sources } }
review: { webhook: "${url}/hook" }
search: { model: { url: "${url}", name: tiny } }
broker: { replicas: ${replicas} }
`;

describe.each([1, 3])("on %i node(s)", (nodes) => {
  const endings = [];
  const atEnd = (end) => endings.push(end);
  let folder: string;
  let swarm: Awaited<ReturnType<typeof upIn>>;
  let outside: Awaited<ReturnType<typeof outsideServer>>;
  let seqs: Record<string, number>;
  let keys: Uint8Array[];
  let templateHash: string;
  const idle = () => untilIdle(swarm.operator, () => new Set(services), 90_000);
  const ask = (method, request) => askReview(swarm.operator.session, method, { reviewer: "ada", ...request });
  const erase = (request) => ask("erase", { seenAt: Number.MAX_SAFE_INTEGER, ...request });
  const cli = (...args) => swarmboard(folder, args.map(String));
  const holds = (value, text = marker) =>
    JSON.stringify(value ?? null)
      .toLowerCase()
      .includes(text);

  beforeAll(async () => {
    outside = await outsideServer(atEnd);
    folder = await swarmFolder(yamlOf(nodes, outside.url), atEnd);
    for (const name of ["node_modules", "sources"]) await mkdir(join(folder, name));
    await symlink(packageFolder(), join(folder, "node_modules/swarmboard"));
    await cp(new URL("erasure-agents.mjs", import.meta.url), join(folder, "agents.mjs"));
    await writeFile(join(folder, `sources/${marker}.txt`), letter);
    await writeFile(join(folder, "sources/price.txt"), price);
    vi.stubEnv("SWARMBOARD_LOG_LEVEL", "debug");
    const started = upIn(folder, services, atEnd, nodes === 3 ? launchCluster : undefined);
    swarm = await started.finally(vi.unstubAllEnvs);

    const { board } = swarm;
    const sources = [`file:sources/${marker}.txt`, "file:sources/price.txt"];
    const finding = await board.append("findings", { text: letter.replace("420", "4200") }, { task, sources });
    const submission = await board.append("ledger", { text: letter }, { task });
    const other = await board.append("notes", { text: price }, { task, sources: ["file:sources/price.txt"] });
    await idle();
    const rival = await board.append("notes", { text: `${price.replace("99", "75")} Ask ${marker}.` }, { task });
    await idle();
    const correction = await ask("correct", { seq: finding.seq, body: { text: letter }, reason: `${marker} paid 420` });
    await ask("decide", { action: "flag", selector: { seqs: [other.seq] }, reason: `Is ${marker} the buyer?` });
    await idle();
    const { entries } = await board.read({ task });
    const summary = entries.findLast(({ topic }) => topic === "summaries");
    templateHash = summary.provenance.modelCalls[0].templateHash;
    const copy = entries.find(({ writer }) => writer === "coordinator");
    seqs = { finding: finding.seq, submission: submission.seq, other: other.seq, rival: rival.seq };
    Object.assign(seqs, { correction: correction.written, summary: summary.seq, copy: copy.seq });
    keys = await Promise.all(entries.filter((entry) => holds(entry)).map(({ seq }) => swarm.operator.keyOf(seq)));
  });
  afterAll(async () => {
    for (const end of endings.reverse()) await end();
  });

  async function consoleApi(path: string, body?: object) {
    const address = new URL((await askReview(swarm.operator.session, "console", {})).url);
    const headers = {
      authorization: `Bearer ${address.searchParams.get("token")}`,
      "content-type": "application/json",
    };
    const request = { headers, method: body ? "POST" : "GET", body: JSON.stringify(body) };
    return (await fetch(new URL(`api/${path}`, address), request)).json();
  }

  /** The places in which the operator, who may read everything, is shown the marker. */
  async function shown() {
    const { operator, board } = swarm;
    const verdicts = new VerdictLog(operator.session);
    const pages = ["entries", "inbox", "rulings", "health", `entries/${seqs.finding}`];
    const places = {
      entries: await board.read(),
      verdicts: await all(verdicts.scan()),
      notes: await all(verdicts.notes()),
      evidence: await verdicts.evidence(sha256(letter)),
      parked: await operator.state.parked(),
      template: await board.template(templateHash),
      search: await board.search("What did the customer pay in March?"),
      console: await Promise.all(pages.map((path) => consoleApi(path))),
      conflict: await Promise.all([seqs.other, seqs.rival].map((seq) => consoleApi(`entries/${seq}`))),
      status: await board.status(task),
    };
    return Object.keys(places).filter((place) => holds(places[place]));
  }

  const hasKey = (bytes) => keys.some((key) => bytes.includes(key));
  // The index holds hashes and vectors, in which a search for the text would never find it.
  const hasWord = hasText(String(termOf(stemOf(marker))));
  const hasVector = (bytes) => outside.embedded.some((text) => holds(text) && bytes.includes(signsOf(text)));

  test("before the erasure, each search finds what it looks for", async () => {
    expect(await shown()).toEqual([
      "entries",
      "verdicts",
      "notes",
      "evidence",
      "parked",
      "template",
      "search",
      "console",
      "conflict",
      "status",
    ]);
    expect(await filesWith(swarm, hasText(task))).not.toEqual([]);
    expect((await filesWith(swarm, hasKey)).length).toBeGreaterThanOrEqual(nodes);
    for (const has of [hasWord, hasVector]) await expect.poll(() => filesWith(swarm, has)).not.toEqual([]);
    await expect.poll(() => outside.announced.join()).toContain("conflictsWith");
    expect(hasKey(await rawBytes(swarm, "operator"))).toBe(true);
    expect(hasText(task)(await rawBytes(swarm, "failing"))).toBe(true);
    expect(swarm.output.join()).toMatch(/the handler failed.*parked/);
    if (nodes === 1) await cli("backup", "before");
  });

  test("a preview says what would be taken and what would be left, and changes nothing", async () => {
    const request = { selector: { seqs: [seqs.finding] }, text: marker.toUpperCase() };
    expect(await ask("erase", { ...request, dryRun: true })).toMatchObject({
      targets: [seqs.finding, seqs.correction],
      copies: [seqs.correction],
      affected: expect.arrayContaining([seqs.summary]),
      matches: expect.arrayContaining([seqs.submission, seqs.copy, seqs.summary, seqs.rival]),
      notes: 2,
    });
    const copied = await consoleApi("erasures", { selector: { seqs: [seqs.copy] }, text: task, dryRun: true });
    expect(copied).toMatchObject({
      targets: [seqs.submission, seqs.copy],
      named: expect.arrayContaining([seqs.other]),
    });
    await expect(ask("erase", request)).rejects.toThrow(/Preview it/);
    await expect(erase({ ...request, reason: `about ${marker}` })).rejects.toThrow(/reason holds the text/);
    await expect(erase({ text: "e\u200b\u200b" })).rejects.toThrow(/too short/);
    await expect(erase({ text: marker, seenAt: seqs.finding })).rejects.toThrow(/came after the preview/);
    if (nodes === 1) await expect(cli("erase", seqs.finding)).rejects.toThrow(/Nothing was erased/);
    expect(holds(await swarm.board.get(seqs.finding))).toBe(true);
  });

  test("after it, the marker is in no answer, file, raw message or log", async () => {
    const said = await cli("erase", seqs.finding, "--text", marker, "--include-matches", "--reason", "request 7", "-y");
    expect(said).toMatch(/^Erased #/);
    expect(await shown()).toEqual([]);
    await idle();
    expect(await shown()).toEqual([]);
    expect(await filesWith(swarm, hasText(marker))).toEqual([]);
    for (const has of [hasWord, hasVector]) await expect.poll(() => filesWith(swarm, has)).toEqual([]);
    // A cluster's Raft log keeps a key until the broker compacts it, as the last test has it do.
    const isOutsideRaft = (path: string) => !path.includes("/_js_/");
    await expect.poll(async () => (await filesWith(swarm, hasKey)).filter(isOutsideRaft)).toEqual([]);
    for (const identity of ["admin", "operator", ...services]) {
      const bytes = await rawBytes(swarm, identity);
      expect([identity, hasText(marker)(bytes), hasKey(bytes)]).toEqual([identity, false, false]);
    }
    expect([...swarm.output, ...outside.announced].filter((line) => holds(line))).toEqual([]);
  });

  test("an erased entry keeps its place, a source that another cites is kept, and nothing undoes it", async () => {
    expect(await swarm.board.get(seqs.summary)).toMatchObject({ unreadable: "erased", reliesOn: [seqs.correction] });
    expect(await new VerdictLog(swarm.operator.session).evidence(sha256(price))).toMatchObject({ text: price });
    expect((await consoleApi(`entries/${seqs.other}`)).conflicts).toMatchObject([
      { other: seqs.rival, state: "ended" },
    ]);
    for (const action of ["restore", "undo", "release"]) {
      await expect(ask("decide", { action, selector: { seqs: [seqs.finding] } })).rejects.toThrow(/cannot be undone/);
    }
    const again = await erase({ selector: { seqs: [seqs.finding] } });
    expect(again).toMatchObject({ targets: [], alreadyErased: [seqs.finding, seqs.correction] });
  });

  if (nodes === 3) {
    // It compacts its Raft log as it stops, which it otherwise does every few minutes.
    test("a follower that is restarted has no erased key in any file", async () => {
      const cluster = swarm.local.broker as Cluster;
      const { session } = await swarm.open("admin");
      await untilReplicated(session, session.subjects.keyStream);
      const leader = await leaderOf(cluster, session, session.subjects.keyStream);
      const follower = cluster.nodes.find((node) => node !== leader);
      follower.signal("SIGTERM");
      await expect.poll(async () => (await filesWith(swarm, hasKey)).join()).not.toContain(`/${follower.name}/`);
    });
    return;
  }

  test("an erasure reruns nothing, and a correction of the erased entry is repaired once", async () => {
    const { board } = swarm;
    const { seq, task } = await board.append("findings", { text: "A leaked token." });
    const summaries = () => idle().then(async () => (await board.read({ topics: ["summaries"], task })).entries);
    const [first] = await summaries();
    const request = { selector: { seqs: [seq] }, include: ["dependents"], reason: "a leak" };
    const { position: seenAt, digest } = await consoleApi("erasures", { ...request, dryRun: true });
    expect(JSON.stringify(await consoleApi("erasures", { ...request, seenAt }))).toMatch(/Preview it.*digest/);
    expect(await consoleApi("erasures", { ...request, seenAt, digest })).toMatchObject({ targets: [seq, first.seq] });
    expect(await summaries()).toMatchObject([{ unreadable: "erased" }]);
    await ask("correct", { seq, body: { text: "A token, left out." } });
    expect(await summaries()).toMatchObject([
      { unreadable: "erased" },
      { body: { text: expect.stringContaining("LEFT OUT") }, supersedes: { seq: first.seq, reason: "repair" } },
    ]);
    expect(await cli("erasures")).toMatch(/\(command line\).*request 7\n.*a leak/);
  });

  test("a template of a run that wrote nothing matches, and a confirmation takes only what was previewed", async () => {
    const text = "zq7late";
    const older = await swarm.board.append("drafts", "harmless");
    const holder = await swarm.board.append("drafts", text);
    const confirm = ({ position, digest }) => erase({ text, seenAt: position, digest });
    const first = await erase({ text, dryRun: true });
    expect(first.targets).toEqual([holder.seq]);
    const hash = await (await swarm.open("failing")).state.keepTemplate(`Ask ${text}.`, [older.seq]);
    await expect(confirm(first)).rejects.toThrow(/changed since the preview/);
    expect(await swarm.board.template(hash)).toContain(text);
    expect((await confirm(await erase({ text, dryRun: true }))).targets).toEqual([older.seq, holder.seq]);
    expect(await swarm.board.template(hash)).toBeUndefined();
  });

  test("a dry run's position covers no entry that it left out", async () => {
    const { seq, task } = await swarm.board.append("drafts", "listed");
    await swarm.board.append("drafts", "left out", { task });
    const request = { action: "retract", selector: { task }, seenAt: seq, dryRun: true };
    expect(await ask("decide", request)).toMatchObject({ targets: [seq], position: seq });
  });

  test("every correction of an entry goes with it", async () => {
    const { seq } = await swarm.board.append("drafts", "wrong");
    const { written: first } = await ask("correct", { seq, body: "still wrong" });
    await ask("decide", { action: "retract", selector: { seqs: [first] } });
    const { written: second } = await ask("correct", { seq, body: "right" });
    expect((await erase({ selector: { seqs: [seq] } })).targets).toEqual([seq, first, second]);
  });

  test("a source that outlives its first citer loses that URI, and is still searched", async () => {
    const text = "The Vega licence costs 12 euros.";
    const page = `${text} Ask zq7clerk.`;
    const cite = async (name, cites) => {
      await writeFile(join(folder, `sources/${name}`), page);
      const entry = await swarm.board.append("summaries", { text }, { sources: [`file:sources/${name}`], cites });
      return idle().then(() => entry);
    };
    const first = await cite("secret.txt", []);
    const second = await cite("open.txt", [first]);
    await erase({ selector: { seqs: [first.seq] } });
    expect((await consoleApi(`evidence/${sha256(page)}`)).uri).toBe("file:sources/open.txt");
    expect((await erase({ text: "zq7clerk", dryRun: true })).targets).toEqual([second.seq]);
  });

  test("a join's error goes with any entry that its condition was given", async () => {
    const { seq, task } = await swarm.board.append("parts", "zq7part");
    await swarm.board.append("parts", "the rest", { task });
    const when = (inputs) => {
      if (inputs.length > 1) throw new Error(inputs.shift().body);
      return false;
    };
    onTestFinished(swarm.run("joiner", { on: "parts", when, handle() {} }));
    const errors = async () => (await swarm.operator.state.parked("joiner")).map(({ message }) => message);
    await expect.poll(errors).toEqual(["zq7part"]);
    await erase({ selector: { seqs: [seq] } });
    expect(await errors()).toEqual([expect.stringContaining("erased or private")]);
  });

  test("a LangGraph store forgets its vectors at an erasure", async () => {
    const embedDocuments = vi.fn(async (texts) => texts.map(() => [1, 0]));
    const embeddings = Object.assign(new FakeEmbeddings(), { embedDocuments, embedQuery: async () => [1, 0] });
    const store = new BoardStore(swarm.board, { topic: "drafts", index: { dims: 2, embeddings, fields: ["text"] } });
    const putAndSearch = async (key) => {
      await store.put(["people"], key, { text: "zq7vector" });
      await store.search(["people"], { query: "who" });
      return embedDocuments.mock.calls.length;
    };
    expect([await putAndSearch("a"), await putAndSearch("b")]).toEqual([1, 1]);
    await erase({ text: "zq7vector" });
    expect(await putAndSearch("c")).toBe(2);
  });

  test("the audit passes the erasures, and still finds a change to an erased entry", async () => {
    const { operator } = swarm;
    const lines = await all(exportLines(await readHistory(operator), () => operator.session.signing()));
    expect(await auditExport(lines)).toMatchObject({ ok: true });
    const { data } = await operator.log.get(seqs.finding);
    const changed = Buffer.from(data).fill(data.at(-80) ^ 1, data.length - 80, data.length - 79);
    const tampered = lines.map((line) =>
      line.replace(Buffer.from(data).toString("base64"), changed.toString("base64")),
    );
    expect((await auditExport(tampered)).findings[0]).toMatchObject({ seq: seqs.finding });
  });

  test("only a key that nothing uses is collected", async () => {
    const connection = await swarm.open("review");
    const { session, log: board, keys } = connection;
    const ids = async () => (await all(keys.list())).flat().map(({ name }) => name.id);
    await ask("decide", { action: "dismiss", selector: { seqs: [seqs.other] }, reason: "This note has a key." });
    const used = await ids();
    await swarm.operator.keys.put("notes", new Uint8Array(32).fill(7));
    const source = { session, board, verdicts: new VerdictLog(session) };
    const projection = new Projection(Database.temporary(true), source, [ErasureIndex], new AbortController().signal);
    const term = { progress: {}, async confirm() {}, async record() {} };
    const collector = new KeyCollector({ connection, projection, term } as never);
    await collector.collect(Date.now() - 3_600_000);
    expect(await ids()).toHaveLength(used.length + 1);
    await collector.collect(Date.now() + 1000);
    expect(await ids()).toEqual(used);
  });

  test("a verdict that lands after the erasure cannot be read", async () => {
    const log = new VerdictLog((await swarm.open("verifier")).session);
    const { seq, storedAt: _, ...verdict } = await log.latest(seqs.other);
    expect(await log.add({ ...verdict, reason: marker }, seq, [seqs.finding])).toBe(true);
    expect(await shown()).toEqual([]);
  });

  test("a topic erases its entries at their age", async () => {
    const { seq } = await swarm.board.append("chat", "hello");
    await expect.poll(async () => (await swarm.board.get(seq)).unreadable).toBe("erased");
    const [entry, ruling] = await Promise.all(
      [seq, swarm.operator.rulings.erasedBy(seq)].map((at) => swarm.operator.log.get(at)),
    );
    expect(Date.parse(ruling.storedAt) - Date.parse(entry.storedAt)).toBeGreaterThanOrEqual(2000);
  });

  test("a restore needs the later erasures, and review finishes what it orders", async () => {
    const list = await cli("erasures", "--json");
    await cli("backup", "after", "--content-keys", "keys-after");
    await swarm.local.stop();
    await rename(join(folder, ".swarmboard"), join(folder, "old"));
    await writeFile(join(folder, "list.jsonl"), `\ufeff${list.replaceAll("\n", "\r\n")}\r\n`);
    await expect(cli("restore-backup", "before")).rejects.toThrow(/would bring back/);
    await expect(cli("restore-backup", "after", "--erasures", "old")).rejects.toThrow(/needs its content keys/);
    const earlier = ["--content-keys", "before", "--no-later-erasures"];
    await expect(cli("restore-backup", "after", ...earlier)).rejects.toThrow(/an earlier backup/);
    expect(await readFile(join(folder, "old", `erasures-${swarm.local.keyring.boardId}.jsonl`), "utf8")).toBe(list);
    for (const noLater of ["keys-after", "before", "before/content-keys/erasures.jsonl"]) {
      const restoring = cli("restore-backup", "after", "--content-keys", "keys-after", "--erasures", noLater);
      await expect(restoring).rejects.toThrow(/cannot know of later erasures/);
    }
    const lists = ["--erasures", "list.jsonl", "--erasures", "keys-after"];
    expect(await cli("restore-backup", "before", ...lists)).toMatch(/Reapplied 8 later erasures/);
    expect(await filesWith(swarm, hasKey)).toEqual([]);

    swarm = await upIn(folder, ["review"], atEnd);
    await expect.poll(async () => (await swarm.board.get(seqs.finding)).unreadable).toBe("erased");
    expect(await shown()).toEqual([]);
    expect((await swarm.board.get(seqs.other)).body).toEqual({ text: price });
    expect(await cli("audit", "--only", "history")).toMatch(
      /intact.*signed rulings erased \d+; no other key is missing/s,
    );
  });

  test("a later backup's keys open an earlier backup, except for what was erased", async () => {
    await swarm.local.stop();
    await rm(join(folder, ".swarmboard"), { recursive: true });
    await rm(join(folder, "before/content-keys"), { recursive: true });
    await cli("restore-backup", "before", "--content-keys", "keys-after", "--no-later-erasures");
    expect(await filesWith(swarm, hasKey)).toEqual([]);
    swarm = await upIn(folder, [], atEnd);
    expect((await swarm.board.get(seqs.other)).body).toEqual({ text: price });
    expect(holds(await swarm.board.read())).toBe(false);
  });
});
