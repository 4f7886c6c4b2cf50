import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Agent, runAgent } from "@swarmboard/agent";
import {
  type Board,
  boardOf,
  type Connection,
  connect,
  openConnection,
  type Parked,
  untilIdle,
  VerdictLog,
} from "@swarmboard/board";
import { identitiesOf, loadSwarm } from "@swarmboard/config";
import { BoardError, builtIn, hasCode, type Json, type Selector, type Verdict } from "@swarmboard/core";
import { type LocalSwarm, startLocalSwarm } from "@swarmboard/deploy";
import { type Answers, askReview } from "@swarmboard/operator";
import { launchTestBroker } from "./broker-choice.ts";

export interface SwarmOptions {
  /** A swarm.yaml, or its folder. Its data is not touched: each test swarm has a new, empty board. */
  path?: string | undefined;
  /** The text of a swarm.yaml, in place of `path`. */
  yaml?: string | undefined;
  /** Agents to run inside this process, by name, in place of their commands. */
  agents?: Record<string, Agent> | undefined;
  /** Services not to start, such as `verifier`. */
  without?: readonly string[] | undefined;
}

/** What a ruling or a correction did. */
export interface Ruled {
  /** The number of the ruling, or of the correction. */
  seq: number;
  targets: number[];
  /** What relies on the targets. */
  affected: number[];
  /** What only saw them. */
  exposed: number[];
  /** The handler runs that repair costs. */
  reruns: number;
}

/** A swarm on a real broker, for one test. */
export interface TestSwarm {
  /** The operator's connection: it posts and reads. */
  board: Board;
  /** A connection as one of the agents. It is closed with the swarm. */
  connect(agent: string): Promise<Board>;
  /** Resolves when every service has finished all its work. */
  idle(options?: { timeoutMs?: number }): Promise<void>;
  verdicts(): Promise<Verdict[]>;
  parked(): Promise<Parked[]>;
  /** Rules as a person would. */
  rule(
    action: "flag" | "dismiss" | "release" | "retract" | "restore" | "undo",
    entries: number | Selector,
  ): Promise<Ruled>;
  /** Writes a correction as a reviewer would. */
  correct(entry: number, body: Json): Promise<Ruled>;
  stop(): Promise<void>;
}

/** The project's own tests reach further than users' do. */
export interface TestBed extends TestSwarm {
  local: LocalSwarm;
  operator: Connection;
  /** The last lines that the broker and the services printed. */
  output: string[];
  /** Starts an in-process replica. Returns the way to drain it. */
  runAgent(name: string, agent: Agent): () => Promise<void>;
}

const outputLinesMax = 2000;

export async function startTestBed(options: SwarmOptions): Promise<TestBed> {
  if ((options.path === undefined) === (options.yaml === undefined)) {
    throw new BoardError("bad_argument", 'Give the swarm as "path" or as "yaml", and not both.');
  }
  const scratch = await mkdtemp(join(tmpdir(), "swarmboard-"));
  const endings: (() => Promise<unknown>)[] = [() => rm(scratch, { recursive: true, force: true })];
  const stop = async (): Promise<void> => {
    for (let end = endings.pop(); end; end = endings.pop()) await end();
  };
  try {
    if (options.yaml !== undefined) await writeFile(join(scratch, "swarm.yaml"), options.yaml);
    const loaded = await loadSwarm(options.path ?? scratch);
    const swarm = { ...loaded, broker: { ...loaded.broker, port: undefined, replicas: 1 as const } };
    const unknown = options.without?.find((name) => !identitiesOf(swarm).includes(name));
    if (unknown !== undefined) {
      throw new BoardError("bad_argument", `"without" names ${JSON.stringify(unknown)}, which the swarm lacks.`);
    }
    const inProcess = Object.entries(options.agents ?? {});
    const output: string[] = [];
    const local = await startLocalSwarm(swarm, {
      stateFolder: join(scratch, ".swarmboard"),
      launchBroker: launchTestBroker,
      include: (identity) => !options.without?.includes(identity) && !inProcess.some(([name]) => name === identity),
      onLine(label, line) {
        if (output.push(`${label}: ${line}`) > outputLinesMax) output.shift();
        if (process.env.SWARMBOARD_TEST_OUTPUT) console.error(`${label}: ${line}`);
      },
    });
    endings.push(local.stop);
    const operator = await openConnection(local.access(builtIn.operator));
    const board = boardOf(operator);
    endings.push(board.close);
    if (local.replicas(builtIn.review).length > 0) await untilReviewAnswers(operator, output);
    const bed = assemble({ local, operator, board, output, stop }, endings);
    for (const [name, agent] of inProcess) bed.runAgent(name, agent);
    return bed;
  } catch (error) {
    await stop();
    throw error;
  }
}

/** A ruling waits only seconds for review to listen, and a busy machine takes longer to start it. */
async function untilReviewAnswers({ session }: Connection, output: string[]): Promise<void> {
  for (const deadlineMs = Date.now() + 120_000; Date.now() < deadlineMs; ) {
    try {
      return void (await askReview(session, "replicas", {}));
    } catch (error) {
      if (!hasCode(error, "review_unreachable")) throw error;
    }
  }
  throw new BoardError("service_failed", `The review service did not start:\n${output.slice(-15).join("\n")}`);
}

function assemble(
  parts: Pick<TestBed, "local" | "operator" | "board" | "output" | "stop">,
  endings: (() => Promise<unknown>)[],
): TestBed {
  const { local, operator, output } = parts;
  const inProcess = new Map<AbortController, string>();
  const crash = new AbortController();
  const access = (name: string): ReturnType<LocalSwarm["access"]> => {
    if (local.keyring.credentials.has(name)) return local.access(name);
    throw new BoardError(
      "bad_argument",
      `The swarm has no agent named ${JSON.stringify(name)}. Declare it under "agents".`,
    );
  };
  const active = (): Set<string> => {
    crash.signal.throwIfAborted();
    const identities = [...local.keyring.credentials.keys()];
    return new Set([...inProcess.values(), ...identities.filter((identity) => local.replicas(identity).length > 0)]);
  };
  return {
    ...parts,
    async connect(agent) {
      const board = await connect(access(agent));
      endings.push(board.close);
      return board;
    },
    runAgent(name, agent) {
      const stopping = new AbortController();
      const running = runAgent(agent, { ...access(name), signal: stopping.signal }).catch((error: unknown) =>
        crash.abort(error),
      );
      inProcess.set(stopping, name);
      const drain = async (): Promise<void> => {
        inProcess.delete(stopping);
        stopping.abort();
        await running;
      };
      endings.push(drain);
      return drain;
    },
    idle: ({ timeoutMs = 60_000 } = {}) =>
      untilIdle(operator, active, timeoutMs).catch((cause: unknown) => {
        if (!(cause instanceof BoardError) || cause.code !== "timeout") throw cause;
        throw new BoardError("timeout", `${cause.message} Its last output:\n${output.slice(-15).join("\n")}`, {
          cause,
        });
      }),
    async verdicts() {
      const verdicts: Verdict[] = [];
      for await (const verdict of new VerdictLog(operator.session).scan()) verdicts.push(verdict);
      return verdicts;
    },
    parked: () => operator.state.parked(),
    rule: (action, entries) =>
      askReview(operator.session, "decide", {
        action,
        selector: typeof entries === "number" ? { seqs: [entries] } : entries,
        reviewer: "test",
      }).then(ruledOf),
    correct: (seq, body) => askReview(operator.session, "correct", { seq, body, reviewer: "test" }).then(ruledOf),
  };
}

function ruledOf({ written, targets, affected, exposed, reruns }: Answers["decide"]): Ruled {
  if (written === undefined) throw new Error("only a dry run writes nothing");
  return { seq: written, targets, affected, exposed, reruns };
}
