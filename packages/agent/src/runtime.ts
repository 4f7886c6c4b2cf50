import {
  announcePresence,
  type Connection,
  type ConnectOptions,
  laneOf,
  onShutdown,
  openConnection,
  runQueue,
  subscriberOf,
  watchErasures,
} from "@swarmboard/board";
import { BoardError } from "@swarmboard/core";
import { recordCrash, reportLastCrash } from "./crash-file.ts";
import { type Agent, gatheredBy, type Topics, topicsOf } from "./definition.ts";
import { followFocus } from "./focus.ts";
import type { Monitored } from "./monitor.ts";
import { Worker, type WorkerOptions } from "./worker.ts";

/** `signal` starts the drain. Without one, SIGTERM and SIGINT do. */
export type RunOptions = Omit<ConnectOptions, "wait">;

/** Runs one replica of an agent, waiting for the broker if need be. Resolves when it has drained. */
export async function runAgent<const On extends Topics, const Gather extends Topics = On>(
  agent: Agent<On, Gather>,
  options: RunOptions = {},
): Promise<void> {
  requireAgent(agent);
  await runService(options, (connection, signal) => serveAgent(connection, agent, signal));
}

/** Connects as the environment says, runs `serve` until it is told to stop, and closes. */
export async function runService(
  options: RunOptions,
  serve: (connection: Connection, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const { signal, release } = options.signal ? { signal: options.signal, release: undefined } : onShutdown();
  const ended = new AbortController();
  let connection: Connection | undefined;
  let monitored: Monitored | undefined;
  try {
    const { SWARMBOARD_METRICS_PORT: port, SWARMBOARD_METRICS_HOST: host } = process.env;
    if (port) monitored = await (await import("./monitor.ts")).monitor(port, host || "127.0.0.1", signal);
    connection = await openConnection({ ...options, wait: true, signal });
    monitored?.attach(connection.session);
    reportLastCrash(connection.session);
    await serve(connection, AbortSignal.any([signal, ended.signal]));
  } catch (error) {
    if (!connection && signal.aborted) return;
    recordCrash(error);
    throw error;
  } finally {
    ended.abort();
    await connection?.session.close();
    await monitored?.close();
    release?.();
  }
}

export async function serveAgent(
  connection: Connection,
  agent: Agent,
  signal: AbortSignal,
  amend?: WorkerOptions["amend"],
): Promise<void> {
  const { session } = connection;
  const settings = subscriberOf(connection, [...topicsOf(agent), ...gatheredBy(agent)]);
  if (settings.ordered && (agent.deadlineMs !== undefined || agent.gather)) {
    throw new BoardError(
      "bad_config",
      'An "ordered" agent cannot have a deadline or gather: the input that waits would block the rest.',
    );
  }
  // Now, so that no trigger waits for it.
  await connection.sync();
  const worker = new Worker(connection, { agent, settings, stopping: signal, amend });
  const focus = settings.focus === undefined ? undefined : await followFocus(connection, settings.focus, signal);
  announcePresence(session, signal);
  void watchErasures(connection, signal, () => worker.forget());
  session.log.info({ topics: settings.reads }, "ready");
  try {
    // Topics that it reads only for its views are taken too, so that their queues do not show as lag.
    const lanes = settings.reads.map((topic) => laneOf(connection, topic));
    const { concurrency, ackWaitMs } = settings;
    await runQueue(session, {
      lanes,
      concurrency,
      ackWaitMs,
      focus,
      signal,
      handle: (...given) => worker.handle(...given),
    });
  } finally {
    await worker.close();
  }
}

function requireAgent(agent: Agent): void {
  let problem: string | undefined;
  if (typeof agent?.handle !== "function") problem = 'An agent needs a "handle" function.';
  else if (!agent.on || topicsOf(agent).length === 0) problem = 'An agent needs at least one topic under "on".';
  else if (agent.deadlineMs !== undefined && !((agent.when || agent.gather) && agent.deadlineMs > 0)) {
    problem = '"deadlineMs" must be above 0, and needs "when" or "gather".';
  } else if (agent.gather !== undefined && (agent.when || gatheredBy(agent).length === 0)) {
    problem = '"gather" needs at least one topic, and does not go with "when".';
  }
  if (agent?.model !== undefined && typeof agent.model?.doGenerate !== "function") {
    problem ??= '"model" takes a model object from an AI SDK provider. A model\'s name goes in swarm.yaml.';
  }
  if (problem) throw new BoardError("bad_argument", problem);
}
