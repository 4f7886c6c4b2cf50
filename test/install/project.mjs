import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";

const waitMsMax = 300_000;

/** A user's folder and terminal. Its commands get this Node, and nothing that points at the checkout. */
export class Project {
  #running;

  constructor(folder) {
    const isUsers = ([name]) => !/^(SWARMBOARD_|INIT_CWD$|npm_(package|lifecycle|config_local_prefix))/.test(name);
    const path = process.env.PATH.split(delimiter).filter((item) => !item.includes("node_modules"));
    this.folder = folder;
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(isUsers)),
      PATH: [dirname(process.execPath), ...path].join(delimiter),
      npm_config_prefer_offline: "true",
      npm_config_audit: "false",
    };
  }

  /** Standard output. It throws, with all the output, if the command fails. */
  async run(command) {
    const options = { ...this.#optionsFor(command), timeout: 3 * waitMsMax };
    try {
      return (await promisify(execFile)("sh", ["-c", command], options)).stdout;
    } catch (error) {
      throw new Error(`${command} failed:\n${error.stdout}${error.stderr}`);
    }
  }

  /** Runs a command in the first terminal, after Ctrl-C there. Returns a way to read its output so far. */
  async start(command) {
    await this.stop();
    const child = spawn("sh", ["-c", command], { ...this.#optionsFor(command), detached: true });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
    this.#running = { child, output: () => output, closed: once(child, "close") };
    return () => {
      if (child.exitCode !== null) throw new Error(`${command} ended:\n${output}`);
      return output;
    };
  }

  /** What the first terminal shows. */
  get terminal() {
    return this.#running?.output() ?? "";
  }

  /** Ctrl-C reaches the whole process group. The output closes when the last of it has gone. */
  async stop() {
    const running = this.#running;
    this.#running = undefined;
    if (!running || running.child.exitCode !== null) return;
    process.kill(-running.child.pid, "SIGINT");
    await running.closed;
  }

  #optionsFor(command) {
    // If the install is broken, npx must fail and not fetch a stranger's package of the same name.
    return { cwd: this.folder, env: { ...this.env, ...(command.startsWith("npx") && { npm_config_offline: "true" }) } };
  }
}

/** Asks until there is no problem, and throws the last one if time runs out. */
export async function untilSolved(findProblem, timeoutMs = waitMsMax) {
  for (const deadlineMs = Date.now() + timeoutMs; ; await pause(200)) {
    const problem = await findProblem();
    if (!problem) return;
    if (Date.now() >= deadlineMs) throw new Error(problem);
  }
}
