// The peers, on loopback, on the same disk, and flushing every write as Swarmboard does.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { freePort, launchEmbeddedBroker } from "@swarmboard/deploy";

/** One account, one plain stream, the makers' client. */
export async function startRawJetStream() {
  const stateFolder = mkdtempSync(join(tmpdir(), "bench-nats-"));
  const broker = await launchEmbeddedBroker({
    stateFolder,
    onLine: () => {},
    config: ({ listen, storeFolder }) =>
      JSON.stringify({ listen, jetstream: { store_dir: storeFolder, sync_interval: "always" } }),
  });
  const writing = await connect({ servers: broker.url, noAsyncTraces: true });
  const manager = await jetstreamManager(writing);
  await manager.streams.add({ name: "RAW", subjects: ["raw"] });
  const stop = async () => {
    await writing.close();
    await broker.stop();
    rmSync(stateFolder, { recursive: true });
  };
  return { url: broker.url, writer: jetstream(writing), manager, stop };
}

/** PostgreSQL's defaults, which have fsync and synchronous_commit on. */
export async function startPostgres() {
  const installed = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql").at(-1) : undefined;
  const bin = process.env.POSTGRES_BIN ?? (installed ? `/usr/lib/postgresql/${installed}/bin` : "");
  const folder = mkdtempSync(join(tmpdir(), "bench-postgres-"));
  chmodSync(folder, 0o777);
  const run = (tool: string, ...args: string[]) => {
    // PostgreSQL refuses to run as root.
    const command = [
      ...(process.getuid?.() === 0 ? ["runuser", "-u", "postgres", "--"] : []),
      join(bin, tool),
      "-D",
      join(folder, "data"),
      ...args,
    ];
    execFileSync(command[0], command.slice(1), { cwd: folder, stdio: "ignore" });
  };
  const port = await freePort(0);
  try {
    run("initdb", "--auth=trust", "--username=bench");
  } catch (cause) {
    throw new Error("This needs PostgreSQL's server. Install it, or name its bin folder in POSTGRES_BIN.", { cause });
  }
  run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", `-p ${port} -h 127.0.0.1 -k ${folder}`, "start");
  const url = `postgresql://bench@127.0.0.1:${port}/postgres`;
  const store = new PostgresStore({ connectionOptions: { connectionString: url, max: 64 } });
  await store.setup();
  const stop = async () => {
    await store.stop();
    // The pool reports its end before its connections have closed, and would throw if the server cut them.
    run("pg_ctl", "-w", "-m", "smart", "stop");
    rmSync(folder, { recursive: true });
  };
  return { url, store, stop };
}
