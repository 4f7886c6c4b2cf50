import { unescape as unescapeUrl } from "node:querystring";
import { backoffMs, pause } from "@swarmboard/board";
import { messageOf, type Progress } from "@swarmboard/core";
import { cardOf } from "../api/cards.ts";
import type { ConsoleContext } from "../context.ts";
import { Outbox, type Positions } from "../tables/outbox.ts";
import { type Announcement, formatFor, payloadOf } from "./payloads.ts";

/** The right to announce, which one replica has at a time, and the record of how far that has got. */
export interface Lease {
  readonly ended: AbortSignal;
  readonly progress: Progress;
  /** Both throw once another replica has the lease. */
  confirm(): Promise<void>;
  record(changes: { announced: Positions }): Promise<void>;
}

const gapMs = 1000;
const answerMsMax = 10_000;
/** How long a service that is stopping goes on sending. */
const drainMsMax = 3000;
const casesPerCallMax = 100;

/** Announces each new case at least once, and keeps trying a receiver that fails. It sends no agent's text. */
export class Webhook {
  /** Why the last call failed, if it did. */
  problem: string | undefined;
  private readonly url: URL;
  private readonly headers: Record<string, string> = { "content-type": "application/json" };
  private readonly context: ConsoleContext;

  constructor(url: URL, context: ConsoleContext) {
    this.url = new URL(url);
    const { username, password } = this.url;
    // fetch refuses an address that holds a login.
    if (username || password) {
      this.headers.authorization = `Basic ${Buffer.from(unescapeUrl(`${username}:${password}`)).toString("base64")}`;
      Object.assign(this.url, { username: "", password: "" });
    }
    this.context = context;
  }

  /** Never rejects. What is unsent when it ends is left for the next holder of the lease. */
  async run(lease: Lease, consoleUrl: string | undefined, stopping: AbortSignal): Promise<void> {
    const { log } = this.context.connection.session;
    const late = new AbortController();
    const startDrain = (): void => void setTimeout(() => late.abort(), drainMsMax).unref();
    stopping.addEventListener("abort", startDrain);
    const [ended, cutOff] = [AbortSignal.any([stopping, lease.ended]), AbortSignal.any([late.signal, lease.ended])];
    const announce = (): Promise<boolean> =>
      this.announce(lease, consoleUrl, cutOff).catch((error: unknown) => {
        if (!ended.aborted) log.warn(`the webhook waits: ${messageOf(error)}`);
        return false;
      });
    if (stopping.aborted) return;
    for (let failures = 0; !ended.aborted; ) {
      await announce();
      failures = this.problem ? failures + 1 : 0;
      if (failures === 1) log.warn(`the webhook failed, and will be tried again: ${this.problem}`);
      await pause(failures ? backoffMs(failures, 1000, 60_000) : gapMs, ended);
    }
    while (!cutOff.aborted && (await announce()));
    stopping.removeEventListener("abort", startDrain);
    this.problem = undefined;
  }

  /** Whether it got further through the outbox. */
  private async announce(lease: Lease, consoleUrl: string | undefined, signal: AbortSignal): Promise<boolean> {
    const { projection, state, swarm } = this.context;
    const batch = await projection.exclusively(async () => {
      const { announced = { board: 0, verdicts: 0 }, verdicts } = lease.progress;
      // After a stream has lost its tail, what is stored there next is new again.
      const from = {
        board: Math.min(announced.board, projection.position),
        verdicts: Math.min(announced.verdicts, projection.verdictPosition),
      };
      // A verdict waits until policy has acted on it.
      const to = { board: projection.position, verdicts: Math.min(verdicts, projection.verdictsWithEntries) };
      const found = projection.module(Outbox).next(from, to, swarm, casesPerCallMax);
      const standings = state.standings();
      const cases = (found?.cases ?? []).map(({ link, reason, conflictsWith }) => {
        const { seq, topic, writer, submitter, verdict, standing } = cardOf(state, standings, link);
        return { seq, topic, writer, submitter, verdict, standing, reason, conflictsWith };
      });
      return { cases, through: found?.through ?? from, isEmpty: !found };
    });
    for (let at = 0; at < batch.cases.length; at += casesPerCallMax) {
      await lease.confirm();
      const cases = batch.cases.slice(at, at + casesPerCallMax);
      this.problem = await this.post({ board: swarm.board, consoleUrl, cases }, signal);
      if (this.problem) return false;
    }
    this.problem = undefined;
    await lease.record({ announced: batch.through });
    return !batch.isEmpty;
  }

  /** Returns why it failed, if it did. */
  private async post(announcement: Announcement, cutOff: AbortSignal): Promise<string | undefined> {
    const format = this.context.swarm.review.webhookFormat ?? formatFor(this.url);
    const attempt = new AbortController();
    const abort = (): void => attempt.abort(new Error("it gave no answer in time"));
    const timer = setTimeout(abort, cutOff.aborted ? 0 : answerMsMax);
    cutOff.addEventListener("abort", abort);
    try {
      const { proxyFetch } = await import("@swarmboard/model");
      const response = await proxyFetch(this.url, {
        method: "POST",
        headers: this.headers,
        body: JSON.stringify(payloadOf(format, announcement)),
        redirect: "manual",
        signal: attempt.signal,
      });
      await response.body?.cancel();
      return response.ok ? undefined : `it answered ${response.status}`;
    } catch (error) {
      // The address may hold a secret.
      return messageOf((error as Error).cause ?? error).replaceAll(this.url.href, "its address") || "no connection";
    } finally {
      clearTimeout(timer);
      cutOff.removeEventListener("abort", abort);
    }
  }
}
