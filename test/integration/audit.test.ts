import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { auditHistory, openCheckpoint, readHistory } from "@swarmboard/audit";
import { connect, dial, openConnection, StreamLog } from "@swarmboard/board";
import { accountName, loadSwarm, streamsOf } from "@swarmboard/config";
import { consumerName, Subjects } from "@swarmboard/core";
import { applySwarm, cliCommand, launchEmbeddedBroker, startLocalSwarm } from "@swarmboard/deploy";
import { expect, onTestFinished, test, vi } from "vitest";
import { publishCheckpoints } from "../../services/verifier/src/checkpoints.ts";
import { bed } from "../support/bed.ts";

const yaml = `
board: audited
topics:
  findings: { claims: text }
  notes:
agents:
  ann: { reads: notes, writes: findings }
  bob: { reads: findings, writes: notes }
`;

function cli(folder: string, ...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
  const [node, ...rest] = cliCommand(...args);
  return new Promise((resolve) =>
    execFile(node, rest, { cwd: folder }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const history = async (reader) => auditHistory(await readHistory(reader));

async function checkpoints({ session }) {
  const found = [];
  for await (const batch of new StreamLog(session, session.subjects.verdictStream).scan(session.subjects.checkpoint)) {
    found.push(...batch.map(({ data }) => openCheckpoint(data, "checkpoint", session.boardId)));
  }
  return found;
}

test("a sound swarm passes live and as an export, with junk and a new admin key, and a changed export fails", async () => {
  const swarm = await bed(yaml);
  const { folder } = swarm.local.swarm;
  const ann = await swarm.connect("ann");
  const note = await swarm.board.append("notes", "It rose.");
  const finding = await ann.append("findings", { text: "It rose." }, { cites: [note] });
  const raw = await dial(swarm.local.broker.url, swarm.local.keyring.credentials.get("ann"));
  await raw.nc.request("entry.audited.findings.ann.任务.~", "junk");
  await raw.close();
  await swarm.rule("retract", finding.seq);
  await swarm.idle();
  await applySwarm(swarm.local.swarm, {
    url: swarm.local.broker.url,
    stateFolder: swarm.local.stateFolder,
    rotate: "admin",
  });
  const position = await swarm.operator.log.position();
  await expect.poll(async () => (await history(swarm.operator)).checkpointed).toBe(position);

  const live = await cli(folder, "audit", "--json");
  const report = JSON.parse(live.stdout);
  expect(report.design.flatMap(({ problems }) => problems)).toEqual([]);
  expect(report.history).toMatchObject({ ok: true, pinned: true, messages: position, junk: [{ seq: 4 }] });
  expect(live.code).toBe(0);

  await cli(folder, "export", "board.jsonl");
  const lines = (await readFile(join(folder, "board.jsonl"), "utf8")).split("\n");
  await writeFile(join(folder, "utf16.jsonl"), `\uFEFF${lines.join("\r\n")}`, "utf16le");
  await writeFile(join(folder, "cut.jsonl"), lines.filter((line) => !line.startsWith('{"seq":3,')).join("\n"));
  const pins = ["--admin-key", report.history.adminKey, "--root", `${position}:${report.history.root}`];
  expect(await cli(folder, "audit", "utf16.jsonl", ...pins)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`intact, ${position} messages`),
  });
  expect(await cli(folder, "audit", "cut.jsonl")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("FAILED. #3 was dropped"),
  });
});

test("replicas keep one chain, a restarted one reads only what is new, and a quiet board gets no more", async () => {
  const swarm = await bed(yaml, { without: ["verifier", "review"] });
  const start = async () => {
    const reader = await openConnection(swarm.local.access("verifier"));
    const [scan, position] = [vi.spyOn(reader.log, "scan"), vi.spyOn(reader.log, "position")];
    const stopping = new AbortController();
    const running = publishCheckpoints(reader, stopping.signal, 5);
    const stop = async () => {
      stopping.abort();
      await running;
      await reader.session.close();
    };
    onTestFinished(stop);
    return { stop, scan, position };
  };
  const covered = () => expect.poll(async () => (await checkpoints(swarm.operator)).at(-1)?.size);
  const replicas = await Promise.all([start(), start(), start()]);
  for (let count = 0; count < 60; count++) await swarm.board.append("notes", count);
  await covered().toBe(61);
  for (const { stop } of replicas) await stop();
  const before = (await checkpoints(swarm.operator)).length;

  await swarm.board.append("notes", "later");
  const { scan, position } = await start();
  await covered().toBe(62);
  const turns = position.mock.calls.length;
  await expect.poll(() => position.mock.calls.length).toBeGreaterThan(turns + 5);
  expect(scan.mock.calls.filter(([filter]) => filter === ">")).toMatchObject([[">", { from: 62, to: 62 }]]);
  expect(await checkpoints(swarm.operator)).toHaveLength(before + 1);
  expect(await history(swarm.operator)).toMatchObject({ ok: true, checkpointed: 62 });
});

test("on a weakened broker each weakness fails its check, and a deleted entry is named", async () => {
  const folder = await mkdtemp(join(tmpdir(), "swarmboard-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  await writeFile(join(folder, "swarm.yaml"), yaml);
  const swarm = await loadSwarm(folder);
  const subjects = new Subjects(swarm.board);
  const weaken = (text: string) => {
    const config = JSON.parse(text);
    const account = (identity: string) => config.accounts[accountName(swarm, identity)];
    const route = (subject: string) => ({ service: { account: accountName(swarm, "admin"), subject } });
    config.jetstream.sync_interval = "2m";
    account("verifier").imports.push(route("entry.audited.findings.>"));
    account("ann").imports.push(
      route("ruling.audited.standing"),
      route(`$JS.API.DIRECT.GET.${subjects.verdictStream}`),
      route("$JS.API.STREAM.MSG.GET.*"),
    );
    account("admin").users.push(...account("bob").users.splice(0));
    return JSON.stringify(config);
  };
  const local = await startLocalSwarm(swarm, {
    include: () => false,
    onLine() {},
    launchBroker: (request) =>
      launchEmbeddedBroker({
        ...request,
        config: (place) => weaken(request.config({ ...place, accountsFile: undefined })),
      }),
  });
  onTestFinished(local.stop);
  const admin = await dial(local.broker.url, local.keyring.credentials.get("admin"));
  onTestFinished(() => admin.close());
  // The broker never lifts a stream's ban on deleting, so the stream is made anew without it.
  const stream = subjects.boardStream;
  const charter = await new StreamLog(admin, stream).get(1);
  await admin.call(`STREAM.DELETE.${stream}`);
  await admin.call(`STREAM.CREATE.${stream}`, { ...streamsOf(swarm)[0], deny_delete: false, discard: "old" });
  await admin.nc.request(charter.subject, charter.data);
  const durable_name = consumerName("ann", "notes");
  const config = { durable_name, ack_policy: "explicit" };
  await admin.call(`CONSUMER.CREATE.${stream}.${durable_name}`, { stream_name: stream, config });
  const board = await connect(local.access("operator"));
  for (const text of ["one", "two", "three"]) await board.append("findings", { text });
  await board.close();
  await admin.call(`STREAM.MSG.DELETE.${stream}`, { seq: 3 });

  const { code, stdout } = await cli(folder, "audit");
  if (process.env.SWARMBOARD_TEST_OUTPUT) console.error(stdout);
  expect(code).toBe(1);
  for (const expected of [
    /FAILED\. #3 was dropped/,
    /FAIL {2}topology +"bob" logs in to the account audited_admin.*\n(.*\n)? +"ann" can publish to ruling\.audited\.standing/,
    /FAIL {2}append-only .*deny_delete.*\n.*discard.*\n.*has lost 1 of its 4 messages\n +Fix: /,
    /FAIL {2}sync /,
    /FAIL {2}verifier-presence +no verifier is connected\n +the verifier has no queue/,
    /"verifier" can publish to entry\.audited\.findings\.>/,
    /FAIL {2}verifier-isolation +"bob" logs in to the account audited_admin/,
    /FAIL {2}verifier-isolation (.*\n){1,3}.*"ann" can publish to \$JS\.API\.DIRECT\.GET\.VERDICTS/,
    /FAIL {2}verifier-isolation (.*\n){1,3}.*"ann" can publish to \$JS\.API\.STREAM\.MSG\.GET\.\*/,
    /warn {2}provenance +2 of the latest 2 claims cite no source/,
    /warn {2}views +the queue of "ann" for "notes" delivers >/,
  ]) {
    expect(stdout).toMatch(expected);
  }
  expect((await cli(folder, "audit", "--only", "design")).code).toBe(1);
  const unchecked = await cli(folder, "audit", "--only", "design", "--root", `1:${"0".repeat(64)}`);
  expect(unchecked.stderr).toContain("Leave out --only design");
});
