import { appendFile, cp, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type Connection,
  dial,
  listErasures,
  openConnection,
  StreamLog,
  untilIdle,
  VerdictLog,
} from "@swarmboard/board";
import { loadSwarm, packageFolder, type Swarm } from "@swarmboard/config";
import { type BoardRecord, builtIn, messageOf, type StoredMessage, sha256 } from "@swarmboard/core";
import { type OnLine, servicesOf, startLocalSwarm } from "@swarmboard/deploy";
import { type Cluster, type ClusterNode, launchCluster, makeLeader, until } from "../support/cluster.ts";
import type { History, Stored, StoredEntry } from "./history.ts";
import { inflict } from "./nemesis.ts";
import type { Fault } from "./schedule.ts";
import { type Stage, startReplica } from "./stage.ts";
import { readStandings, startWorkload } from "./workload.ts";

export interface RunOptions {
  seed: number;
  schedule: Fault[];
  /** The mean pause of each of the three writers between its writes. */
  gapMs: number;
  /** A board that is not erasable, on which nothing is erased. */
  isPlain?: boolean;
  onLine?: OnLine;
  onFault?: (fault: History["faults"][0]) => void;
}

const settleMsMax = 300_000;

/** Runs a swarm on three nodes through a schedule of faults, lets it finish its work, and returns the history. */
export async function runFaults(options: RunOptions): Promise<History> {
  const history: History = {
    ...{ seed: options.seed, faults: [], operations: [], board: [], verdicts: [] },
    ...{ readings: [], restarts: [], watched: [], copies: [], mishaps: [] },
    erasure: options.isPlain ? undefined : { ordered: [], keyless: [] },
  };
  const folder = await mkdtemp(join(tmpdir(), "swarmboard-faults-"));
  const endings: (() => Promise<unknown>)[] = [() => rm(folder, { recursive: true, force: true })];
  try {
    const swarm = await prepareSwarm(folder, !options.isPlain);
    const identities = new Set(servicesOf(swarm).map(({ identity }) => identity));
    const ready: Stage["ready"] = new Set();
    const leaders: number[] = [];
    const onLine: OnLine = (label, line) => {
      if (line.endsWith('"msg":"ready"}')) ready.add(JSON.parse(line).pid);
      if (label === builtIn.review && line.includes('"msg":"leading')) leaders.push(JSON.parse(line).pid);
      if (line.endsWith("starting it again")) history.mishaps.push(`${label} ${line}`);
      options.onLine?.(label, line);
    };
    const local = await startLocalSwarm(swarm, { launchBroker: launchCluster, onLine });
    endings.push(local.stop, () => Promise.all([...identities].flatMap(local.replicas).map((item) => item.kill())));
    const cluster = local.broker as Cluster;
    const url = cluster.nodes.map((node) => node.url).join(",");
    const admin = await dial(url, local.keyring.credentials.get(builtIn.admin));
    const operator = await openConnection({ ...local.access(builtIn.operator), url, wait: true });
    endings.push(() => Promise.all([admin.close(), operator.session.close()]));
    const workload = await startWorkload(local, history, options.gapMs);
    endings.push(workload.close);
    const isAcknowledged = (kind: string) => history.operations.some((item) => item.kind === kind && item.seq);
    await until("the swarm to be at work", () => ["update", "retract", "correct"].every(isAcknowledged));

    const stage = { local, cluster, url, admin, operator, workload, history, ready, leaders };
    // Review's first replicas log at this process's level, and the faults need to know which one leads.
    await Promise.all(
      local.replicas(builtIn.review).map((one) => one.kill().then(() => startReplica(stage, builtIn.review))),
    );
    const mishap = (error: unknown) => void history.mishaps.push(messageOf(error));
    await inflict(stage, options.schedule, (fault) => {
      history.faults.push(fault);
      options.onFault?.(fault);
    }).catch(mishap);
    await workload.quiet();
    const isIdle = () => untilIdle(operator, () => identities, settleMsMax).then(() => true);
    await until("the swarm to finish its work", isIdle, settleMsMax).catch((error) => mishap(error.cause));
    // An erasure whose caller was cut off may still be under way. One that never ends is the checker's to report.
    if (history.erasure) await until("the erasures", () => areErasuresDone(operator), 60_000).catch(() => {});
    await workload.readAll();
    await recordEnd(stage, operator, history);
    return history;
  } finally {
    for (const end of endings.reverse()) await end();
  }
}

async function prepareSwarm(folder: string, isErasable: boolean): Promise<Swarm> {
  for (const name of ["swarm.yaml", "worker.mjs", "sources"])
    await cp(fileURLToPath(new URL(name, import.meta.url)), join(folder, name), { recursive: true });
  for (const name of ["node_modules", "long"]) await mkdir(join(folder, name));
  await symlink(packageFolder(), join(folder, "node_modules/swarmboard"));
  await writeFile(join(folder, "long/survey.txt"), `${"The reservoir was full. ".repeat(40_000)}The zebra left.`);
  await appendFile(join(folder, "swarm.yaml"), `erasable: ${isErasable}\n`);
  return loadSwarm(folder);
}

async function recordEnd(stage: Stage, operator: Connection, history: History): Promise<void> {
  const { local, cluster, admin } = stage;
  const { boardStream, verdictStream } = admin.subjects;
  // The nodes are read one after another, and an idle verifier may still store a checkpoint meanwhile. So each is
  // read up to the same position, which was acknowledged before the first.
  const logs = [boardStream, verdictStream].map((stream) => new StreamLog(admin, stream));
  const ends = await Promise.all(logs.map((log) => log.position()));
  for await (const { entry, verdict, reason } of new VerdictLog(operator.session).scan())
    history.verdicts.push({ entry, verdict, reason });
  for (const { agent, trigger, code, message } of await operator.state.parked())
    history.mishaps.push(`${agent} parked #${trigger}: ${code}: ${message}`);
  let records: BoardRecord[] = [];
  for (const node of cluster.nodes) {
    const reader = await openConnection({ ...local.access(builtIn.operator), url: node.url, wait: true });
    history.readings.push(
      await readStandings(reader, `a new reader at ${node.name}`, 1).finally(() => reader.session.close()),
    );
    for (const [index, log] of logs.entries()) {
      const { stream } = log;
      // Only a leader can be asked for its own copy.
      await makeLeader(cluster, admin, node, stream);
      const messages = await readFromLeader(log, ends[index]);
      const digests = messages.map((message) => (message ? sha256(message.data).slice(0, 12) : "missing"));
      history.copies.push({ stream, node: node.name, digests });
      if (stream === boardStream) records = await operator.decoder.decode(messages.filter((message) => !!message));
    }
    history.erasure?.keyless.push({ node: node.name, seqs: await keylessAt(stage, node, records) });
  }
  history.board = records.map((record) => storedOf(stage, record));
  for await (const { reviewer, entries } of listErasures(operator.session))
    history.erasure?.ordered.push(...entries.map((seq) => ({ seq, reviewer })));
  if ((await logs[0].position()) !== ends[0]) history.mishaps.push("the board grew after the swarm was idle");
  const last = history.board.findLast((record) => record.type === "entry" && record.kind !== "receipt")?.seq;
  // A watcher that never gets there is the checker's to report.
  await until("the watchers", () => history.watched.every(({ seqs }) => seqs.at(-1) === last), 60_000).catch(() => {});
}

async function areErasuresDone({ session, state }: Connection): Promise<boolean> {
  const log = new VerdictLog(session);
  let last = 0;
  for await (const batch of log.log.scan(session.subjects.note))
    last = batch.findLast((message) => log.readNote(message)?.erases)?.seq ?? last;
  return ((await state.progress())?.erasedThrough ?? 0) >= last;
}

async function keylessAt({ cluster, admin }: Stage, node: ClusterNode, records: BoardRecord[]): Promise<number[]> {
  const log = new StreamLog(admin, admin.subjects.keyStream);
  await makeLeader(cluster, admin, node, log.stream);
  const held = new Set((await readFromLeader(log, await log.position())).map((message) => message?.subject));
  return records.flatMap((record) =>
    record.type === "entry" && record.keyName && !held.has(admin.subjects.contentKey(record.keyName)) ? record.seq : [],
  );
}

async function readFromLeader(log: StreamLog, end: number): Promise<(StoredMessage | undefined)[]> {
  const seqs = Array.from({ length: end }, (_, index) => index + 1);
  const messages: (StoredMessage | undefined)[] = [];
  while (seqs.length > 0) messages.push(...(await Promise.all(seqs.splice(0, 64).map((seq) => log.get(seq)))));
  return messages;
}

function storedOf({ workload }: Stage, record: BoardRecord): Stored {
  const { seq } = record;
  if (record.type === "standing") {
    const { action, by, targets, erase } = record.ruling;
    return { seq, type: "standing", action, by, erase, targets: targets.map((target) => target.seq) };
  }
  if (record.type !== "entry") return { seq, type: record.type };
  const { kind, topic, writer, task, body, reliesOn, supersedes, run } = record.entry;
  return {
    seq,
    type: "entry",
    kind,
    topic,
    writer,
    task,
    body: topic === "padding" ? {} : ((body as StoredEntry["body"]) ?? workload.erasedBodies.get(seq) ?? null),
    reliesOn,
    supersedes,
    run,
  };
}
