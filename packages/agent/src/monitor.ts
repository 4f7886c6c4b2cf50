// GET /health and GET /metrics. Loaded only when SWARMBOARD_METRICS_PORT is set.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { diskLevel, type Gauge, isSerious, type Meter, pause, readDisk, type Session } from "@swarmboard/board";
import { BoardError, messageOf } from "@swarmboard/core";
import * as prometheus from "prom-client";

/** One service's place on the port. */
export interface Monitored {
  /** Until this is called the service is `starting`. */
  attach(session: Session): void;
  close(): Promise<void>;
}

type Health = "ok" | "starting" | "disconnected" | "board_unavailable" | "disk_full" | "stopping";

interface Service {
  stopping: AbortSignal;
  session?: Session;
  gauges: (() => Promise<Gauge[]>)[];
  alerts: Parameters<Meter["addAlerts"]>[0][];
}

/** How long an answer waits for the broker. */
const answerMsMax = 3000;
const handlerBucketsSeconds = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300];

const services = new Set<Service>();
let listening: Promise<Server> | undefined;

// A registry of our own, so that an agent's use of prom-client's default one is undisturbed.
const lasting = new prometheus.Registry();
prometheus.collectDefaultMetrics({ register: lasting });
const handlerSeconds = new prometheus.Histogram({
  name: "swarmboard_handler_seconds",
  help: "Time in an agent's handler, or in the verifier's check of one claim",
  labelNames: ["board", "agent", "topic", "outcome"],
  buckets: handlerBucketsSeconds,
  registers: [lasting],
});

/** Services in one process share the port, which closes with the last of them. */
export async function monitor(port: string, host: string, stopping: AbortSignal): Promise<Monitored> {
  const service: Service = { stopping, gauges: [], alerts: [] };
  const close = async (): Promise<void> => {
    if (!services.delete(service) || services.size > 0) return;
    const opening = listening;
    listening = undefined;
    const server = await opening?.catch(() => undefined);
    server?.close().closeAllConnections();
  };
  services.add(service);
  listening ??= listen(port, host);
  await listening.catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const attach = (session: Session): void => {
    service.session = session;
    session.meter = meterOf(session, service);
  };
  return { attach, close };
}

async function listen(port: string, host: string): Promise<Server> {
  if (!/^[1-9]\d{0,4}$/.test(port) || Number(port) > 65_535) {
    throw new BoardError("bad_config", `SWARMBOARD_METRICS_PORT is ${JSON.stringify(port)}; expected 1 to 65535.`);
  }
  const server = createServer((request, response) => {
    void answer(request)
      .catch((error: unknown): Answer => [500, "text/plain", `${messageOf(error)}\n`])
      .then(([status, type, body]) => response.writeHead(status, { "content-type": type }).end(body));
  });
  try {
    await once(server.listen(Number(port), host), "listening");
  } catch (cause) {
    const advice = "Change SWARMBOARD_METRICS_PORT or SWARMBOARD_METRICS_HOST.";
    throw new BoardError("bad_config", `Cannot serve metrics: ${messageOf(cause)}. ${advice}`, { cause });
  }
  return server;
}

type Answer = [status: number, type: string, body: string];

async function answer({ method, url, socket }: IncomingMessage): Promise<Answer> {
  const path = url?.split("?")[0];
  if (path !== "/health" && path !== "/metrics") return [404, "text/plain", "Try /health or /metrics.\n"];
  if (method !== "GET" && method !== "HEAD") return [405, "text/plain", "Use GET.\n"];
  if (path === "/metrics") return [200, lasting.contentType, await scrape()];
  const [healths, lists] = await Promise.all([
    Promise.all([...services].map(healthOf)),
    Promise.all([...services].flatMap((service) => service.alerts.map((read) => inTime(read())))),
  ]);
  // An error can quote an entry or the verifier's model, and this port asks for no login.
  const isLocal = /^(127\.|::1$|::ffff:127\.)/.test(socket.remoteAddress ?? "");
  const alerts = lists
    .flatMap((list) => list ?? [])
    .map((alert) => (isLocal ? alert : { ...alert, lastError: undefined }));
  const failure = healths.find((health) => health !== "ok");
  // Still 200 when degraded: this service works, and restarting it would not help another.
  const status = failure ?? (alerts.some(isSerious) ? "degraded" : "ok");
  const body = { status, ...(alerts.length > 0 && { alerts }) };
  return [failure ? 503 : 200, "application/json", `${JSON.stringify(body)}\n`];
}

/** Asks the board's leader, because a socket can look open long after the broker has stopped answering. */
async function healthOf({ session, stopping }: Service): Promise<Health> {
  if (stopping.aborted) return "stopping";
  if (!session) return "starting";
  if (!session.isConnected) return "disconnected";
  const request = JSON.stringify({ last_by_subj: session.subjects.charter });
  const [reply, disk] = await Promise.all([
    inTime(session.ask(`${session.api}.STREAM.MSG.GET.${session.subjects.boardStream}`, request)),
    readDisk(session),
  ]);
  if (disk && diskLevel(disk) === "full") return "disk_full";
  return typeof reply === "object" && !reply.json<{ error?: object }>().error ? "ok" : "board_unavailable";
}

async function scrape(): Promise<string> {
  const fresh = new prometheus.Registry();
  const readings = await Promise.all([...services].map(readGauges));
  for (const { name, help, samples } of readings.flat()) {
    const labelNames = [...new Set(samples.flatMap(({ labels = {} }) => Object.keys(labels)))];
    const known = fresh.getSingleMetric(name) as prometheus.Gauge | undefined;
    if (samples.length === 0) continue;
    const gauge = known ?? new prometheus.Gauge({ name, help, labelNames, registers: [fresh] });
    for (const { labels = {}, value } of samples) gauge.set(labels, value);
  }
  return prometheus.Registry.merge([fresh, lasting]).metrics();
}

async function readGauges(service: Service): Promise<Gauge[]> {
  const { session, gauges } = service;
  if (!session) return [];
  const [health, ...read] = await Promise.all([healthOf(service), ...gauges.map((gauge) => inTime(gauge()))]);
  const healthy: Gauge = {
    name: "swarmboard_healthy",
    help: "1 if /health answers ok",
    samples: [{ labels: { agent: session.identity }, value: health === "ok" ? 1 : 0 }],
  };
  return [healthy, ...read.flatMap((found) => found ?? [])].map((gauge) => ({
    ...gauge,
    samples: gauge.samples.map(({ labels, value }) => ({ labels: { board: session.board, ...labels }, value })),
  }));
}

function meterOf({ board, identity: agent }: Session, service: Service): Meter {
  return {
    timeHandler(topic) {
      const end = handlerSeconds.startTimer({ board, agent, topic });
      return (outcome) => void end({ outcome });
    },
    addGauges: (read) => void service.gauges.push(read),
    addAlerts: (read) => void service.alerts.push(read),
  };
}

/** Undefined if it fails or is late. */
async function inTime<Value>(work: Promise<Value>): Promise<Value | undefined> {
  const settled = new AbortController();
  const late = pause(answerMsMax, settled.signal).then(() => undefined);
  return Promise.race([work.catch(() => undefined), late]).finally(() => settled.abort());
}
