import type { AddressInfo } from "node:net";
import { pause } from "@swarmboard/board";
import { BoardError, builtIn, messageOf } from "@swarmboard/core";
import type { Answers, Request } from "@swarmboard/operator";
import type { Desk } from "../desk.ts";
import { addressOf, localUrl, webAddress } from "./address.ts";
import { risingCorrections } from "./health.ts";
import { Register } from "./register.ts";
import { Tokens } from "./tokens.ts";
import { Webhook } from "./webhook.ts";

const riseLookMs = 2000;

/** The web app, its API and the webhook. Review goes on ruling if any of them cannot start. */
export class ReviewConsole {
  private readonly desk: Desk;
  private readonly register: Register;
  private readonly tokens: Tokens;
  private webhook: Webhook | undefined;
  private listening: Promise<{ url: string; close(): Promise<void> }> | undefined;

  constructor(desk: Desk) {
    this.desk = desk;
    this.register = new Register(desk.clerk);
    this.tokens = new Tokens(desk.clerk);
  }

  /** Loads the clerk, with the console listening to all that it reads. */
  async load(): Promise<void> {
    const { clerk } = this.desk;
    let url: string | undefined;
    try {
      url = webAddress(process.env, "SWARMBOARD_WEBHOOK_URL")?.href ?? clerk.swarm.review.webhook;
    } catch (error) {
      clerk.reader.session.log.error(`there is no webhook: ${messageOf(error)}`);
    }
    if (url) this.webhook = new Webhook(url, clerk, this.register, await clerk.reader.state.progress());
    await clerk.load();
  }

  /** The address that signs a reviewer in. */
  async link({ reviewer = builtIn.operator }: Request<"console">): Promise<Answers["console"]> {
    const token = this.tokens.of(reviewer);
    this.listening ??= this.listen();
    return { url: `${(await this.listening).url}?token=${token}` };
  }

  /** Never rejects. */
  async run(signal: AbortSignal): Promise<void> {
    const { log } = this.desk.clerk.reader.session;
    const link = await this.link({}).catch((error: unknown) => log.error(`there is no console: ${messageOf(error)}`));
    if (link) log.info(`The review console is at ${link.url}`);
    const server = link ? await this.listening : undefined;
    await Promise.all([this.webhook?.run(server?.url, signal), this.logRises(signal)]);
    await server?.close();
  }

  private async listen(): Promise<{ url: string; close(): Promise<void> }> {
    const { desk, register, tokens } = this;
    const { session } = desk.clerk.reader;
    const { host, ports, publicUrl } = addressOf(process.env, desk.clerk.swarm, session.boardId);
    // Loaded only now, so that review rules without waiting for them.
    const [{ createServer }, { routesOf }] = await Promise.all([import("./server.ts"), import("./routes.ts")]);
    const routes = routesOf(desk, register, this.webhook);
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
  private async logRises(signal: AbortSignal): Promise<void> {
    for (let wasRising = false; !signal.aborted; await pause(riseLookMs, signal)) {
      const rises = risingCorrections(this.register);
      for (const rise of wasRising ? [] : rises) this.desk.clerk.reader.session.log.warn(rise);
      wasRising = rises.length > 0;
    }
  }
}
