import type { AddressInfo } from "node:net";
import { type Connection, type Presence, pause, VerdictLog } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import { BoardError, builtIn, hasCode, messageOf } from "@swarmboard/core";
import type { Answers, Request } from "@swarmboard/operator";
import type { Module, Projection } from "@swarmboard/projection";
import { addressOf, localUrl, webAddress } from "./address.ts";
import { readConsoleAlerts, risingCorrections } from "./api/health.ts";
import type { Alert } from "./api/shapes.ts";
import { Tokens } from "./api/tokens.ts";
import type { ConsoleContext } from "./context.ts";
import { Activity } from "./tables/activity.ts";
import { Outbox } from "./tables/outbox.ts";
import { RulingHistory } from "./tables/ruling-history.ts";
import { TokenChanges } from "./tables/token-changes.ts";
import { type Lease, Webhook } from "./webhook/webhook.ts";

const riseLookMs = 2000;
const alertsKeptMs = 2000;

export function consoleModules(swarm: SwarmSettings): Module[] {
  const hasWebhook = Boolean(process.env.SWARMBOARD_WEBHOOK_URL || swarm.review.webhook);
  return [Activity, RulingHistory, TokenChanges, ...(hasWebhook ? [Outbox] : [])];
}

/** The web app, its API and the webhook. If one of them cannot start, it logs that and the process goes on. */
export class ConsoleService {
  private readonly context: ConsoleContext;
  private readonly signal: AbortSignal;
  private readonly tokens: Tokens;
  private readonly webhook: Webhook | undefined;
  private listening: Promise<{ url: string; close(): Promise<void> }> | undefined;
  private latest: { alerts: Promise<Alert[]>; atMs: number } | undefined;

  constructor(
    parts: { connection: Connection; projection: Projection; swarm: SwarmSettings; presence(): Presence },
    signal: AbortSignal,
  ) {
    const { connection, projection, swarm } = parts;
    this.context = { ...parts, state: projection.state, verdicts: new VerdictLog(connection.session) };
    this.signal = signal;
    this.tokens = new Tokens(this.context);
    try {
      const url = webAddress(process.env, "SWARMBOARD_WEBHOOK_URL") ?? URL.parse(swarm.review.webhook ?? "");
      this.webhook = url ? new Webhook(url, this.context) : undefined;
    } catch (error) {
      connection.session.log.error(`there is no webhook: ${messageOf(error)}`);
    }
  }

  get hasWebhook(): boolean {
    return this.webhook !== undefined;
  }

  /** Serves from when the projection is loaded until the signal aborts. */
  async run(): Promise<void> {
    const { log } = this.context.connection.session;
    await this.context.projection.loaded;
    if (this.signal.aborted) return;
    const link = await this.link({}).catch((error: unknown) => log.error(`there is no console: ${messageOf(error)}`));
    if (link) log.info(`The review console is at ${link.url}`);
    try {
      await this.logRises();
    } finally {
      if (link) await (await this.listening)?.close();
    }
  }

  /** While the broker is down, they are the last that were known. */
  async alerts(): Promise<Alert[]> {
    if (this.context.connection.session.isConnected && Date.now() - (this.latest?.atMs ?? 0) > alertsKeptMs) {
      const alerts = readConsoleAlerts(this.context).catch((error) =>
        hasCode(error, "broker_unreachable") ? [] : Promise.reject(error),
      );
      this.latest = { alerts, atMs: Date.now() };
    }
    const alerts = (await this.latest?.alerts) ?? [];
    const problem = this.webhook?.problem;
    return problem ? [...alerts, { code: "webhook", message: `The webhook is failing: ${problem}.` }] : alerts;
  }

  /** The address that signs a reviewer in. */
  async link({ reviewer = builtIn.operator, replaceToken }: Request<"console">): Promise<Answers["console"]> {
    if (replaceToken) await this.tokens.replace(reviewer);
    const token = this.tokens.of(reviewer);
    if (this.signal.aborted) throw new BoardError("review_unreachable", "The review service is stopping. Ask again.");
    this.listening ??= this.listen();
    return { url: `${(await this.listening).url}?token=${token}` };
  }

  /** Tells the webhook of new cases for as long as this replica holds the lease. */
  async announce(lease: Lease): Promise<void> {
    if (!this.webhook) return;
    await this.context.projection.loaded;
    const link = await this.link({}).catch(() => undefined);
    await this.webhook.run(lease, link && (await this.listening)?.url, this.signal);
  }

  private async listen(): Promise<{ url: string; close(): Promise<void> }> {
    const { context, tokens } = this;
    const { session } = context.connection;
    const { host, ports, publicUrl } = addressOf(process.env, context.swarm, session.boardId);
    // Loaded only now, so that review rules without waiting for them.
    const [{ createServer }, { routesOf }] = await Promise.all([import("./api/server.ts"), import("./api/routes.ts")]);
    const routes = routesOf(context, () => this.alerts());
    const app = await createServer({ session, routes, tokens, publicOrigin: publicUrl && new URL(publicUrl).origin });
    let cause: unknown;
    for (const port of ports) {
      try {
        await app.listen({ host, port });
        const url = publicUrl ?? localUrl(host, (app.server.address() as AddressInfo).port);
        return { url, close: async () => app.close() };
      } catch (error) {
        cause = error;
      }
    }
    const advice =
      'Change "review.port" in swarm.yaml, SWARMBOARD_CONSOLE_PORT or SWARMBOARD_CONSOLE_HOST, and restart.';
    throw new BoardError("bad_config", `The console cannot listen (${messageOf(cause)}). ${advice}`, { cause });
  }

  /** For whoever watches the log and not the console: once when a rise begins. */
  private async logRises(): Promise<void> {
    const { signal, context } = this;
    for (let wasRising = false; !signal.aborted; await pause(riseLookMs, signal)) {
      const rises = risingCorrections(context);
      for (const rise of wasRising ? [] : rises) context.connection.session.log.warn(rise);
      wasRising = rises.length > 0;
    }
  }
}
