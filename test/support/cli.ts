import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cliCommand } from "@swarmboard/deploy";
import { expect, onTestFinished } from "vitest";

export async function scratchFolder() {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "swarmboard-cli-")));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export function cli(cwd, ...args): Promise<{ code: number; stdout: string; stderr: string }> {
  const [node, ...rest] = cliCommand(...args);
  return new Promise((resolve) =>
    execFile(node, rest, { cwd }, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr })),
  );
}

export async function json(cwd, ...args) {
  const { code, stdout, stderr } = await cli(cwd, ...args, "--json");
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

/** Starts a command that runs until it is stopped, and waits for it to print `ready`. */
export async function running(cwd, args, ready) {
  const [node, ...rest] = cliCommand(...args);
  const child = spawn(node, rest, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "close");
  const stop = async (signal = "SIGINT") => {
    child.kill(signal);
    return (await ended)[0];
  };
  const started = { pid: child.pid, output: "", stop };
  const collect = (chunk) => {
    started.output += chunk;
  };
  child.stdout.on("data", collect);
  child.stderr.on("data", collect);
  onTestFinished(() => stop());
  await expect.poll(() => started.output).toMatch(ready);
  return started;
}
