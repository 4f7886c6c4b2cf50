import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Agent, runAgent } from "@swarmboard/agent";
import { boardOf, type Connection, openConnection, StreamLog } from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { cliCommand, type LocalOptions, startLocalSwarm } from "@swarmboard/deploy";

export type Ending = (end: () => Promise<unknown>) => void;

/** A folder that holds a swarm.yaml. */
export async function swarmFolder(yaml: string, atEnd: Ending): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "swarmboard-"));
  atEnd(() => rm(folder, { recursive: true, force: true }));
  await writeFile(join(folder, "swarm.yaml"), yaml);
  return folder;
}

/** The swarm of a folder, as `up` runs it, with only the services that are named. */
export async function upIn(
  folder: string,
  services: string[],
  atEnd: Ending,
  launchBroker?: LocalOptions["launchBroker"],
) {
  const output: string[] = [];
  const local = await startLocalSwarm(await loadSwarm(folder), {
    launchBroker,
    include: (identity) => services.includes(identity),
    onLine(label, line) {
      output.push(line);
      if (process.env.SWARMBOARD_TEST_OUTPUT) console.error(`${label}: ${line}`);
    },
  });
  atEnd(local.stop);
  const open = async (identity: string, url = local.broker.url) => {
    const reader = await openConnection({ ...local.access(identity), url, wait: true });
    atEnd(() => reader.session.close());
    return reader;
  };
  /** Returns the way to drain it. */
  const run = (name: string, agent: Agent) => {
    const stopping = new AbortController();
    const running = runAgent(agent, { ...local.access(name), signal: stopping.signal });
    const drain = () => {
      stopping.abort();
      return running;
    };
    atEnd(drain);
    return drain;
  };
  const operator = await open("operator");
  return { local, output, open, run, operator, board: boardOf(operator) };
}

/** Runs the command line in a folder. A failure rejects with what it printed. */
export function swarmboard(folder: string, args: string[], env = {}): Promise<string> {
  const [node, ...rest] = cliCommand(...args);
  return new Promise((resolve, reject) => {
    execFile(node, rest, { cwd: folder, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      error ? reject(new Error(stderr)) : resolve(stdout),
    );
  });
}

/** Every message of a stream, as text that is the same only if number, time, subject and bytes are. */
export async function dump({ session }: Connection, stream: string): Promise<string[]> {
  const lines: string[] = [];
  for await (const batch of new StreamLog(session, stream).scan(">")) {
    for (const { seq, storedAt, subject, data } of batch)
      lines.push(`${seq} ${storedAt} ${subject} ${Buffer.from(data).toString("base64")}`);
  }
  return lines;
}
