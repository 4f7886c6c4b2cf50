// How long an ordinary claim waits beside costly entries, and how much memory the verifier takes with its workers.
// Linux only. After a build: node test/bench/verifier-load.mjs [CASE...]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const dist = new URL("../../dist/", import.meta.url);
const { connect } = await import(new URL("index.js", dist).href);
const seconds = Number(process.env.SECONDS_EACH ?? 20);
const fact = "Caching cut the median response time by 18%.";
const yaml = `board: load
topics: { findings: { claims: text, held: true } }
verifier: { sources: { hosts: [127.0.0.1], folders: [.] } }`;

const nested = (count) => Buffer.from(`<html><body>${"<div><b>text ".repeat(count)}`);
const bodies = { nested: nested(100_000), huge: nested(1_400_000) };
const server = createServer(({ url }, response) => {
  const body = bodies[url.split("/")[1]];
  response.writeHead(200, { "content-type": body ? "text/html" : "text/plain" });
  if (body) return void response.write(body, () => response.end(url));
  const drip = setInterval(() => response.write("x "), 3000);
  response.on("close", () => clearInterval(drip));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const pages = (name, count) =>
  Array.from({ length: count }, (_, at) => `http://127.0.0.1:${server.address().port}/${name}/${at}`);

/** The sources of each costly entry. */
const cases = {
  none: [],
  quote: [[{ uri: "file:long.txt", quote: "the zebra ... ".repeat(140_000) }]],
  slow: pages("slow", 8).map((uri) => [uri]),
  nested: [pages("nested", 64)],
  nestedApart: pages("nested", 64).map((uri) => [uri]),
  huge: [pages("huge", 64)],
  hugeApart: pages("huge", 64).map((uri) => [uri]),
};

const proc = (pid, file) => {
  try {
    return file === "task" ? readdirSync(`/proc/${pid}/task`) : readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
};
const family = (pid) => [
  pid,
  ...[...proc(pid, "task")]
    .flatMap((task) => proc(pid, `task/${task}/children`).split(" ").filter(Boolean))
    .flatMap(family),
];
/** Proportional set size, which counts the pages of Node that the processes share once. */
const megabytes = (pid) =>
  family(pid).reduce((sum, id) => sum + Number(/^Pss:\s+(\d+)/m.exec(proc(id, "smaps_rollup"))?.[1] ?? 0) / 1000, 0);

async function measure(name) {
  const cwd = mkdtempSync(join(tmpdir(), "verifier-load-"));
  writeFileSync(join(cwd, "swarm.yaml"), yaml);
  writeFileSync(join(cwd, "fact.txt"), fact);
  writeFileSync(
    join(cwd, "long.txt"),
    `${"The cache was warm and the service was fine. ".repeat(22_000)}The zebra left.`,
  );
  const cli = new URL("cli.js", dist).pathname;
  const up = spawn(process.execPath, [cli, "up"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  let meter;
  try {
    let output = "";
    up.stdout.on("data", (chunk) => (output += chunk));
    while (!/Review console/.test(output) && up.exitCode === null) await sleep(100);
    const url = readFileSync(join(cwd, ".swarmboard/url"), "utf8").trim();
    const board = await connect({ url, credentials: join(cwd, ".swarmboard/keys/operator.json") });
    let count = 0;
    // A release comes after the verdict, so this includes review's time. Each has a source of its own, so none is reused.
    const timeRelease = async () => {
      writeFileSync(join(cwd, "fact.txt"), `${fact}\n\nCopy ${count++}.`);
      const startedMs = performance.now();
      const written = await board.append("findings", { text: fact }, { sources: ["file:fact.txt"] });
      while ((await board.get(written)).standing === "held" && performance.now() - startedMs < 60_000) await sleep(25);
      return Math.round(performance.now() - startedMs);
    };
    await timeRelease();
    const verifier = family(up.pid).find((pid) => proc(pid, "environ").includes("keys/verifier.json"));
    let peak = 0;
    meter = setInterval(() => (peak = Math.max(peak, megabytes(verifier))), 100);
    for (const sources of cases[name]) await board.append("findings", { text: fact }, { sources });
    const waits = [];
    for (const endMs = Date.now() + seconds * 1000; Date.now() < endMs; await sleep(300))
      waits.push(await timeRelease());
    waits.sort((a, b) => a - b);
    console.log(
      `${name}: median ${waits[waits.length >> 1]} ms, worst ${waits.at(-1)} ms of ${waits.length}; peak ${Math.round(peak)} MB`,
    );
    await board.close();
  } finally {
    clearInterval(meter);
    server.closeAllConnections();
    up.kill("SIGINT");
    await sleep(600);
    up.kill("SIGINT");
    if (up.exitCode === null) await once(up, "exit");
    rmSync(cwd, { recursive: true, force: true });
  }
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases)) await measure(name);
server.close();
