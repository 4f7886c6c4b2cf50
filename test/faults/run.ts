import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Connection, dial, openConnection, StreamLog, untilIdle, VerdictLog } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { builtIn, decodeRecord, messageOf, type StoredMessage, sha256 } from "@swarmboard/core";
import { type OnLine, servicesOf, startLocalSwarm } from "@swarmboard/deploy";
import { type Cluster, launchCluster, makeLeader, until } from "../support/cluster.ts";
import type { History, Stored, StoredEntry } from "./history.ts";
import { inflict, type Stage } from "./nemesis.ts";
import type { Fault } from "./schedule.ts";
import { readStandings, startWorkload } from "./workload.ts";

export interface RunOptions {
  seed: number;
  schedule: Fault[];
  /** The mean pause of each of the three writers between its writes. */
  gapMs: number;
  onLine?: OnLine;
  onFault?: (fault: History["faults"][0]) => void;
}

const settleMsMax = 300_000;

/** Runs a swarm on three nodes through a schedule of faults, lets it finish its work, and returns the history. */
export async function runFaults(options: RunOptions): Promise<History> {
  const history: History = {
    ...{ seed: options.seed, faults: [], operations: [], board: [], verdicts: [] },
    ...{ readings: [], watched: [], copies: [], mishaps: [] },
  };
  const stateFolder = await mkdtemp(join(tmpdir(), "swarmboard-faults-"));
  const endings: (() => Promise<unknown>)[] = [() => rm(stateFolder, { recursive: true, force: true })];
  try {
    const swarm = await loadSwarm(fileURLToPath(new URL(".", import.meta.url)));
    const identities = new Set(servicesOf(swarm).map(({ identity }) => identity));
    const ready: string[] = [];
    const onLine: OnLine = (label, line) => {
      if (line.endsWith('"msg":"ready"}')) ready.push(label);
      if (line.endsWith("starting it again")) history.mishaps.push(`${label} ${line}`);
      options.onLine?.(label, line);
    };
    const local = await startLocalSwarm(swarm, { stateFolder, launchBroker: launchCluster, onLine });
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

    const acknowledged = () => history.operations.filter(({ seq }) => seq).length;
    const readied = (identity: string) => ready.filter((label) => label === identity).length;
    const stage = { local, cluster, admin, acknowledged, readied };
    const mishap = (error: unknown) => void history.mishaps.push(messageOf(error));
    await inflict(stage, options.schedule, (fault) => {
      history.faults.push(fault);
      options.onFault?.(fault);
    }).catch(mishap);
    await workload.quiet();
    const isIdle = () => untilIdle(operator, () => identities, settleMsMax).then(() => true);
    await until("the swarm to finish its work", isIdle, settleMsMax).catch((error) => mishap(error.cause));
    await workload.readAll();
    await recordEnd(stage, operator, history);
    return history;
  } finally {
    for (const end of endings.reverse()) await end();
  }
}

async function recordEnd(stage: Stage, operator: Connection, history: History): Promise<void> {
  const { local, cluster, admin } = stage;
  const { boardStream, verdictStream } = admin.subjects;
  // An idle verifier may still owe a checkpoint, which would land between one node's copy and the next.
  await Promise.all(local.replicas(builtIn.verifier).map((replica) => replica.stop()));
  for await (const { entry, verdict } of new VerdictLog(operator.session).scan())
    history.verdicts.push({ entry, verdict });
  for (const { agent, trigger, code, message } of await operator.state.parked())
    history.mishaps.push(`${agent} parked #${trigger}: ${code}: ${message}`);
  for (const node of cluster.nodes) {
    const reader = await openConnection({ ...local.access(builtIn.operator), url: node.url, wait: true });
    history.readings.push(
      await readStandings(reader, `a new reader at ${node.name}`, 1).finally(() => reader.session.close()),
    );
    for (const stream of [boardStream, verdictStream]) {
      // Only a leader can be asked for its own copy.
      await makeLeader(cluster, admin, node, stream);
      const messages = await readFromLeader(new StreamLog(admin, stream));
      const digests = messages.map((message) => (message ? sha256(message.data).slice(0, 12) : "missing"));
      history.copies.push({ stream, node: node.name, digests });
      if (stream === boardStream)
        history.board = messages.flatMap((message) => (message ? storedOf(stage, message) : []));
    }
  }
  const last = history.board.findLast((record) => record.type === "entry" && record.kind !== "receipt")?.seq;
  // A watcher that never gets there is the checker's to report.
  await until("the watchers", () => history.watched.every(({ seqs }) => seqs.at(-1) === last), 60_000).catch(() => {});
}

async function readFromLeader(log: StreamLog): Promise<(StoredMessage | undefined)[]> {
  const seqs = Array.from({ length: await log.position() }, (_, index) => index + 1);
  const messages: (StoredMessage | undefined)[] = [];
  while (seqs.length > 0) messages.push(...(await Promise.all(seqs.splice(0, 64).map((seq) => log.get(seq)))));
  return messages;
}

function storedOf({ admin }: Stage, message: StoredMessage): Stored {
  const record = decodeRecord(message, admin.subjects, admin.boardId);
  const { seq } = record;
  if (record.type === "standing") {
    const { action, by, targets } = record.ruling;
    return { seq, type: "standing", action, by, targets: targets.map((target) => target.seq) };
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
    body: body as StoredEntry["body"],
    reliesOn,
    supersedes,
    run,
  };
}
