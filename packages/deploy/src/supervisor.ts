import { type ChildProcess, execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { backoffMs, drainMsMax, pause } from "@swarmboard/board";
import { lastErrorOf } from "./last-error.ts";

export interface Program {
  /** Shown before each line of its output. */
  label: string;
  /** Text runs in the shell; a list runs as it is. */
  command: string | readonly string[];
  cwd?: string | undefined;
  env?: Record<string, string> | undefined;
  /** Called each time it fails by itself, with the cause. */
  onCrash?: ((error: string) => void) | undefined;
}

export interface Supervised {
  readonly program: Program;
  /** Undefined between a crash and the restart. */
  readonly pid: number | undefined;
  /** How often it has ended by itself with a failure. */
  readonly failures: number;
  /** SIGTERM, and SIGKILL if it outstays a drain. Resolves when it and its children have ended. */
  stop(): Promise<void>;
  /** SIGKILL, with no restart. */
  kill(): Promise<void>;
}

export type OnLine = (label: string, line: string) => void;

const errorLinesKept = 100;

// Runs as a process of its own. If the supervisor is killed, it kills the process groups that were still running.
const reaperScript = `
const groups = new Set();
require("node:readline").createInterface({ input: process.stdin })
  .on("line", (line) => (line > 0 ? groups.add(+line) : groups.delete(-line)))
  .on("close", () => { for (const id of groups) try { process.kill(-id, "SIGKILL"); } catch {} });`;

/** Runs programs, each in a process group of its own, and starts again those that fail. */
export class Supervisor {
  readonly running = new Set<Supervised>();
  private readonly onLine: OnLine;
  private reaper: ChildProcess | undefined;

  constructor(onLine: OnLine) {
    this.onLine = onLine;
  }

  start(program: Program): Supervised {
    const stopping = new AbortController();
    let child: ChildProcess | undefined;
    let failures = 0;
    const life = (async (): Promise<void> => {
      for (let streak = 1; !stopping.signal.aborted; streak++) {
        const startedMs = Date.now();
        const errorLines: string[] = [];
        child = this.spawn(program, errorLines);
        const spawned = child;
        const ending = await this.ended(child, program.label);
        child = undefined;
        if (stopping.signal.aborted || ending === undefined) break;
        failures++;
        // What a program printed says nothing about why it was killed.
        const cause = spawned.signalCode === "SIGKILL" ? undefined : lastErrorOf(errorLines);
        program.onCrash?.(cause ? `${cause} (${ending})` : ending);
        if (Date.now() - startedMs > 30_000) streak = 1;
        this.onLine(program.label, `${ending}; starting it again`);
        await pause(backoffMs(streak, 200, 30_000), stopping.signal);
      }
    })().finally(() => this.running.delete(supervised));
    const end = async (signal: NodeJS.Signals): Promise<void> => {
      stopping.abort();
      signalGroup(child, signal);
      const timer = setTimeout(() => signalGroup(child, "SIGKILL"), drainMsMax + 5000);
      await life;
      clearTimeout(timer);
    };
    const supervised: Supervised = {
      program,
      get pid() {
        return child?.pid;
      },
      get failures() {
        return failures;
      },
      stop: () => end("SIGTERM"),
      kill: () => end("SIGKILL"),
    };
    this.running.add(supervised);
    return supervised;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.running].map((item) => item.stop()));
    const { reaper } = this;
    this.reaper = undefined;
    if (reaper?.exitCode === null && reaper.signalCode === null) {
      await new Promise((resolve) => reaper.once("exit", resolve).stdin?.end());
    }
  }

  private spawn({ command, cwd, env, label }: Program, errorLines: string[]): ChildProcess {
    const [file = "", ...args] = typeof command === "string" ? [command] : command;
    const child = spawn(file, args, {
      cwd,
      env: { ...process.env, ...env },
      shell: typeof command === "string",
      detached: process.platform !== "win32",
      stdio: ["ignore", "pipe", "pipe"],
    });
    createInterface({ input: child.stdout }).on("line", (line) => this.onLine(label, line));
    createInterface({ input: child.stderr }).on("line", (line) => {
      if (errorLines.push(line) > errorLinesKept) errorLines.shift();
      this.onLine(label, line);
    });
    if (child.pid) this.tellReaper(child.pid);
    return child;
  }

  /** How it failed, or undefined if it finished its work. */
  private ended(child: ChildProcess, label: string): Promise<string | undefined> {
    return new Promise((resolve) => {
      child.once("error", (error) => resolve(`could not start (${error.message})`));
      child.once("exit", (_, signal) => {
        // A shell dies of SIGTERM at once while its child drains. After any other end, what it left goes too.
        if (signal !== "SIGTERM") signalGroup(child, "SIGKILL");
      });
      child.once("close", (code, signal) => {
        if (child.pid) this.tellReaper(-child.pid);
        if (code === 0) this.onLine(label, "ended");
        resolve(code === 0 ? undefined : `ended with ${signal ?? `exit code ${code}`}`);
      });
    });
  }

  private tellReaper(id: number): void {
    if (process.platform === "win32") return;
    if (!this.reaper) {
      const env = { ...process.env, NODE_OPTIONS: "" };
      this.reaper = spawn(process.execPath, ["-e", reaperScript], {
        detached: true,
        env,
        stdio: ["pipe", "ignore", "ignore"],
      });
      this.reaper.stdin?.on("error", () => {});
    }
    this.reaper.stdin?.write(`${id}\n`);
  }
}

function signalGroup(child: ChildProcess | undefined, signal: NodeJS.Signals): void {
  if (!child?.pid) return;
  if (process.platform === "win32") {
    // Windows has no process groups or signals. Once the child has ended, its id may be another program's.
    const isRunning = child.exitCode === null && child.signalCode === null;
    if (isRunning) execFile("taskkill", ["/pid", String(child.pid), "/T", "/F"], (error) => error && child.kill());
    return;
  }
  try {
    process.kill(-child.pid, signal);
  } catch {
    // The group has ended already.
  }
}
