import { chmod, copyFile, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { BoardError, hasCode, messageOf } from "@swarmboard/core";
import { type Installer, installers, runTool, serverFileName } from "./server-installers.ts";
import { requireVersion } from "./server-version.ts";

export interface ServerSearch {
  report?: (progress: string) => void;
  env?: NodeJS.ProcessEnv;
  installers?: readonly Installer[];
}

/** The path of a nats-server that is new enough: the one named, on PATH, cached, or else installed into the cache. */
export async function findServer(search: ServerSearch = {}): Promise<string> {
  const { env = process.env, report = (progress) => console.error(`swarmboard: ${progress}`) } = search;
  if (env.NATS_SERVER_BIN) {
    await requireServer(env.NATS_SERVER_BIN, `NATS_SERVER_BIN (${env.NATS_SERVER_BIN})`, env);
    return env.NATS_SERVER_BIN;
  }
  const cache = join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "swarmboard");
  const cached = join(cache, serverFileName);
  const failures: string[] = [];
  const fail = (what: string): void => {
    failures.push(what);
    report(what);
  };
  for (const [path, what] of [
    [serverFileName, "The server on PATH"],
    [cached, "The cached server"],
  ] as const) {
    try {
      await requireServer(path, what, env);
      return path;
    } catch (error) {
      if (hasCode(error, "broker_too_old")) fail(error.message);
    }
  }
  await mkdir(cache, { recursive: true });
  for (const { name, install } of search.installers ?? installers) {
    const scratch = await mkdtemp(join(cache, "install-"));
    try {
      report(`getting nats-server from ${name}`);
      const staged = join(scratch, `staged-${serverFileName}`);
      await copyFile(await install(scratch), staged);
      await chmod(staged, 0o755);
      await requireServer(staged, "What it offers", env);
      await rename(staged, cached);
      return cached;
    } catch (error) {
      fail(`${name}: ${messageOf(error)}`);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
  const advice = "Install nats-server 2.12 or later, and put it on PATH or name it in NATS_SERVER_BIN.";
  throw new BoardError("broker_missing", `No usable nats-server was found. ${advice}\n  ${failures.join("\n  ")}`);
}

async function requireServer(path: string, what: string, env: NodeJS.ProcessEnv): Promise<void> {
  const output = await runTool(path, ["--version"], { env }).catch((cause: unknown) => {
    throw new BoardError("broker_missing", `${what} cannot be run: ${messageOf(cause)}.`, { cause });
  });
  const version = /nats-server\D*(\d+\.\d+\.\d+)/.exec(output)?.[1];
  if (!version) throw new BoardError("broker_missing", `${what} is not a nats-server.`);
  requireVersion(version, what);
}
