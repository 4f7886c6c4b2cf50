// Runs the compose files on a real engine: SWARMBOARD_TEST_COMPOSE=1 npm test -- test/compose
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Board, pause, readQueues, untilIdle, VerdictLog } from "@swarmboard/board";
import { cliCommand, packageFolder } from "@swarmboard/deploy";
import { describe, expect, onTestFinished, test } from "vitest";
import { docker, stack } from "./stack.ts";

const request = { url: "file:sources/reranking.html" };
const research = ["retriever", "summarizer", "analyst", "verifier", "review"];
const slowly = { interval: 500, timeout: 180_000 };
const entriesOf = async (board: Board, topic: string) => (await board.read({ topics: [topic] })).entries;

/** Whether a replica's own metrics show a handled entry. */
async function hasWorked(id: string) {
  const script = String.raw`exec 3<>/dev/tcp/127.0.0.1/9464 && printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3 && cat <&3`;
  const metrics = await docker(["exec", id, "bash", "-c", script]).catch(String);
  return /^swarmboard_handler_seconds_count\{.*\} [1-9]/m.test(metrics);
}

/** The identity of every key file that a container can read. */
async function keysIn(id: string) {
  const search = `grep -rlsE '"seed": "SU[A-Z2-7]{56}"' --exclude-dir=node_modules /app /srv /run /home /tmp`;
  const found = await docker(["exec", id, "sh", "-c", `${search} | xargs -r grep -h '"identity"'`]);
  return [...found.matchAll(/"identity": "(.*)"/g)].map(([, identity]) => identity);
}

describe.runIf(process.env.SWARMBOARD_TEST_COMPOSE)("docker compose", { timeout: 900_000 }, () => {
  test("the research example runs, and scaling in mid-run loses and doubles nothing", async () => {
    const { compose, ids, inspect, operator, consolePort } = await stack(join(packageFolder(), "docker-compose.yml"));
    await compose("up", "-d", "--wait");
    await expect.poll(() => compose("run", "--rm", "cli", "report"), slowly).toContain("4.2%");
    expect(await compose("run", "--rm", "cli", "search", "Does reranking help?", "--topic", "findings")).toContain(
      "live",
    );

    const containers = await inspect();
    expect(containers).toHaveLength(research.length + 2);
    for (const { Config, State, NetworkSettings } of containers) {
      expect([Config.User, State.Health.Status]).toEqual(["1000:1000", "healthy"]);
      for (const published of Object.values<object[]>(NetworkSettings.Ports).flatMap((found) => found ?? [])) {
        expect(published).toMatchObject({ HostIp: "127.0.0.1" });
      }
    }
    for (const service of research) expect(await keysIn((await ids(service))[0] ?? "")).toEqual([service]);
    await expect.poll(() => compose("logs", "review"), slowly).toContain("token=");
    const address = new RegExp(`http://127\\.0\\.0\\.1:${consolePort}[^\\s"]*`).exec(await compose("logs", "review"));
    expect((await fetch(address?.[0] ?? "", { redirect: "manual" })).status).toBeLessThan(400);
    const replaced = /http:\S+/.exec(await compose("run", "--rm", "cli", "console", "--replace-token"));
    expect([(await fetch(address[0])).status, (await fetch(replaced[0])).status]).toEqual([401, 200]);

    const { board, reader } = await operator();
    const scaled = new AbortController();
    let posted = 1;
    const posting = (async () => {
      for (; !scaled.signal.aborted; await pause(400, scaled.signal)) {
        // Work never stops, and on a slow machine it does not pile up.
        if ((await readQueues(reader)).some(({ waiting }) => waiting > 12)) continue;
        posted += (await Promise.all([1, 2, 3, 4].map(() => board.append("requests", request)))).length;
      }
    })();
    try {
      await compose("up", "-d", "--scale", "summarizer=8", "--scale", "verifier=3");
      const replicas = await ids("summarizer", "verifier");
      expect(replicas).toHaveLength(11);
      for (const id of replicas) await expect.poll(() => hasWorked(id), slowly).toBe(true);
      await compose("up", "-d", "--scale", "summarizer=2", "--scale", "verifier=1");
      expect(await ids("summarizer", "verifier")).toHaveLength(3);
    } finally {
      scaled.abort();
      await posting;
    }
    await untilIdle(reader, () => new Set(research), slowly.timeout);

    // The count also shows that the first request was not posted again by the later `up`s.
    const tasks = (await entriesOf(board, "requests")).map(({ task }) => task).sort();
    expect(tasks).toHaveLength(posted);
    const claims: number[] = [];
    for (const topic of ["findings", "summaries", "recommendations"]) {
      const entries = await entriesOf(board, topic);
      expect(entries.map(({ task }) => task).sort()).toEqual(tasks);
      claims.push(...entries.map(({ seq }) => seq));
    }
    const judged: string[] = [];
    for await (const { entry, verdict } of new VerdictLog(reader.session).scan()) judged.push(`${entry} ${verdict}`);
    expect(judged.sort()).toEqual(claims.map((seq) => `${seq} supported`).sort());
  });

  test("a user's erasable swarm keeps their text, and takes a new reader and key with no broker restart", async () => {
    const folder = mkdtempSync(join(tmpdir(), "swarmboard-own ü$x-"));
    onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
    const text = `$HOME \${PATH} $$ "a" 'b' \\ #: 日本語 \u2028\u0085\nno`;
    const write = (file: string, content: string) => writeFileSync(join(folder, file), content);
    const generate = (agents: object) => {
      const topics = { 入$力: { readers: Object.keys(agents) }, out: null };
      write("swarm.yaml", JSON.stringify({ board: "板 $1", erasable: true, topics, agents }));
      const [program = "", ...args] = cliCommand("compose", "--post", `入$力=${JSON.stringify(text)}`);
      execFileSync(program, args, { cwd: folder });
    };
    write(
      "echo.mjs",
      `import { runAgent } from "swarmboard";
       await runAgent({ on: "入$力", handle: ({ body }, { write }) => void write("out", [body, process.env.TEXT, process.argv[2]]) });`,
    );
    // As if `swarmboard up` had run here.
    mkdirSync(join(folder, ".swarmboard/keys"), { recursive: true });
    write(".swarmboard/keys/admin.json", JSON.stringify({ identity: "admin", seed: `SU${"A".repeat(56)}` }, null, 2));
    const echo = { reads: "入$力", writes: "out", env: { TEXT: text }, ackWaitMs: 2000 };
    const first = { first: { ...echo, run: ["node", "echo.mjs", text] } };
    generate(first);
    const { compose, ids, inspect, operator } = await stack(join(folder, "docker-compose.yml"));
    // A backup beside swarm.yaml would put every key in every agent's image.
    cpSync(join(folder, ".swarmboard"), join(folder, "monday"), { recursive: true });
    // Not through compose, which leaves a failed step's container behind.
    const flags = ["--force-rm", `--network=${process.env.BUILD_NETWORK ?? "default"}`, "--build-arg=MOUNTS=x"];
    const building = docker(["build", ...flags, "--file=.swarmboard-image/Dockerfile", "."], { cwd: folder });
    await expect(building).rejects.toThrow("Keys would be in the image");
    rmSync(join(folder, "monday"), { recursive: true });
    await compose("up", "-d");
    const { board, reader } = await operator();
    const outputs = async () => (await entriesOf(board, "out")).map(({ body }) => body);
    await expect.poll(outputs, slowly).toEqual([[text, text, text]]);
    expect(await keysIn((await ids("first"))[0] ?? "")).toEqual(["first"]);
    const brokerStart = async () => (await inspect("broker"))[0].State.StartedAt;
    const startedAt = await brokerStart();

    generate({ ...first, "二 $番": { ...echo, run: 'true && node echo.mjs "$TEXT"' } });
    await compose("up", "-d");
    await expect.poll(outputs, slowly).toEqual([0, 1].map(() => [text, text, text]));

    for (const identity of ["first", "review"]) {
      expect(await compose("run", "--rm", "provision", "rotate", identity)).toContain("has a new key");
    }
    await board.append("入$力", "later");
    await expect.poll(async () => (await outputs()).slice(2), slowly).toEqual([0, 1].map(() => ["later", text, text]));
    await untilIdle(reader, () => new Set(["review"]), slowly.timeout);
    expect(await brokerStart()).toBe(startedAt);

    // An agent that is a shell command drains and ends by itself, like any other.
    const workers = await ids("first", (await compose("config", "--services")).match(/^agent-.*/m)?.[0] ?? "");
    await docker(["stop", ...workers]);
    expect(await docker(["inspect", "--format", "{{.State.ExitCode}}", ...workers])).toBe("0\n0\n");
  });

  test("a backup is taken and restored by the commands in docs/how-to/operations.md", async () => {
    const page = readFileSync(join(packageFolder(), "docs/how-to/operations.md"), "utf8");
    const [backUp = "", restore = ""] = page.match(/(?<=```sh\n)(docker|tar) [^`]*/g) ?? [];
    const { compose, shell } = await stack(join(packageFolder(), "docker-compose.yml"));
    const entries = async () => JSON.parse(await compose("run", "--rm", "cli", "read", "--json")).entries;
    await compose("up", "-d");
    await expect.poll(entries, slowly).toHaveLength(4);
    const before = await entries();
    await expect(compose("run", "--rm", "cli", "backup", "/tmp/no")).rejects.toThrow('the "provision" service');
    const here = (script: string) =>
      script.replaceAll("../monday", "monday").replaceAll("swarm-backup", `swarm-backup-${process.pid}`);
    await shell(here(backUp));
    await compose("down", "--volumes", "--timeout", "0");
    await shell(here(restore));
    expect(await entries()).toEqual(before);
    await compose("run", "--rm", "cli", "post", "--topic", "requests", "--body", JSON.stringify(request));
    await expect.poll(entries, slowly).toHaveLength(8);
  });

  test("the cluster file keeps three copies, and works with a node stopped", async () => {
    const { compose, operator } = await stack(join(packageFolder(), "infra/docker-compose.cluster.yml"));
    await compose("up", "-d");
    const { board, reader } = await operator(3);
    const recommendations = async () => (await entriesOf(board, "recommendations").catch(() => [])).length;
    await expect.poll(recommendations, slowly).toBe(1);
    const { config, cluster } = await reader.log.info();
    expect([config.num_replicas, cluster?.replicas?.length]).toEqual([3, 2]);
    await compose("stop", cluster?.leader ?? "");
    await board.append("requests", request);
    await expect.poll(recommendations, slowly).toBe(2);
  });
});
