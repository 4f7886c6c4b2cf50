import { unescape as unescapeUrl } from "node:querystring";
import { backoffMs, pause } from "@swarmboard/board";
import { claimOf, findTopic, type Link, messageOf, type Progress } from "@swarmboard/core";
import type { Clerk } from "../clerk.ts";
import { policyAction } from "../policy.ts";
import type { Register } from "./register.ts";
import type { Card } from "./shapes.ts";
import { cardOf, isOpen } from "./triage.ts";

const gapMs = 1000;
const answerMsMax = 10_000;
/** How long a review service that is stopping goes on sending. */
const farewellMsMax = 3000;
const casesPerCallMax = 100;

/** Announces new cases, a batch a second, and keeps trying a receiver that fails. It sends no agent's text. */
export class Webhook {
  /** Why the last call failed, if it did. */
  problem: string | undefined;
  private readonly url: URL;
  private readonly headers: Record<string, string> = { "content-type": "application/json" };
  private readonly clerk: Clerk;
  private readonly register: Register;
  private readonly pending = new Set<number>();
  /** Pending entries that make no claim, and so will get no verdict. */
  private readonly claimless = new Set<number>();
  private readonly announced = new Set<number>();

  /** Make it after the register, and before the clerk loads. What review had got to at `progress` is not news. */
  constructor(url: string, clerk: Clerk, register: Register, progress: Progress | undefined) {
    this.url = new URL(url);
    const { username, password } = this.url;
    // fetch refuses an address that holds a login.
    if (username || password) {
      this.headers.authorization = `Basic ${Buffer.from(unescapeUrl(`${username}:${password}`)).toString("base64")}`;
      Object.assign(this.url, { username: "", password: "" });
    }
    this.clerk = clerk;
    this.register = register;
    register.onCandidate = (seq, verdict) => {
      // The flag ruling or the held entry is the docket's latest record.
      const isNews = verdict ? verdict > (progress?.verdicts ?? 0) : clerk.docket.position > (progress?.through ?? 0);
      if (isNews && !this.announced.has(seq)) this.pending.add(seq);
    };
    clerk.events.on("record", (record) => {
      if (record.type !== "entry" || !this.pending.has(record.seq)) return;
      const topic = findTopic(clerk.docket.rulings.charterAt(record.seq), record.entry.topic);
      if (claimOf(record.entry, topic) === "") this.claimless.add(record.seq);
    });
  }

  async run(consoleUrl: string | undefined, stopping: AbortSignal): Promise<void> {
    const { log } = this.clerk.reader.session;
    const late = new AbortController();
    const allowFarewell = (): void => void setTimeout(() => late.abort(), farewellMsMax).unref();
    if (stopping.aborted) allowFarewell();
    else stopping.addEventListener("abort", allowFarewell);
    for (let failures = 0; !stopping.aborted; ) {
      await this.announce(consoleUrl, late.signal);
      failures = this.problem ? failures + 1 : 0;
      if (failures === 1) log.warn(`the webhook failed, and will be tried again: ${this.problem}`);
      await pause(failures ? backoffMs(failures, 1000, 60_000) : gapMs, stopping);
    }
    // The next review service will take these cases for old ones.
    while (await this.announce(consoleUrl, late.signal));
    const unsent = this.due(Infinity).map(({ seq }) => seq);
    if (unsent.length > 0) log.warn({ entries: unsent.slice(0, 1000) }, "the webhook was never told of these cases");
  }

  /** Whether it delivered a batch. */
  private async announce(consoleUrl: string | undefined, signal: AbortSignal): Promise<boolean> {
    const due = await this.clerk.exclusively(async () => this.due(casesPerCallMax));
    if (due.length === 0) {
      this.problem = undefined;
      return false;
    }
    const { board } = this.clerk.swarm;
    const cases = due.map(({ seq, topic, writer, verdict, standing }) => {
      return { seq, topic, writer, verdict, standing, url: consoleUrl && `${consoleUrl}#/entry/${seq}` };
    });
    const listed = cases.slice(0, 10).map(({ seq }) => `#${seq}`);
    const text = `${cases.length} new ${cases.length === 1 ? "case" : "cases"} on ${board}: ${listed.join(", ")}`;
    this.problem = await this.post({ text: [text, consoleUrl].join(" ").trim(), board, cases }, signal);
    if (this.problem) return false;
    for (const { seq } of cases) {
      this.forget(seq);
      this.announced.add(seq);
    }
    return true;
  }

  private due(countMax: number): Card[] {
    const { docket, swarm } = this.clerk;
    const standings = docket.standings();
    const cards: Card[] = [];
    for (const seq of this.pending) {
      // Its verdict was read before it.
      if (seq > docket.position) continue;
      const link = docket.lineage.get(seq);
      if (!link || this.isEarly(link) || !isOpen({ docket, swarm, register: this.register }, standings, link)) {
        this.forget(seq);
      } else if (cards.push(cardOf(docket, standings, link)) === countMax) break;
    }
    return cards;
  }

  /** Policy may yet release it. Its verdict brings it back. */
  private isEarly(link: Link): boolean {
    const { docket, swarm } = this.clerk;
    if (!docket.rulings.isHeld(link)) return false;
    const verdict = docket.verdicts.get(link.seq);
    if (verdict) return policyAction(swarm, link.topic, true, verdict) === "release";
    return swarm.verifier.replicas > 0 && !this.claimless.has(link.seq);
  }

  private forget(seq: number): void {
    this.pending.delete(seq);
    this.claimless.delete(seq);
  }

  private async post(body: object, late: AbortSignal): Promise<string | undefined> {
    const attempt = new AbortController();
    const abort = (): void => attempt.abort(new Error("it gave no answer in time"));
    const timer = setTimeout(abort, late.aborted ? 0 : answerMsMax);
    late.addEventListener("abort", abort);
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: this.headers,
        body: JSON.stringify(body),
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
      late.removeEventListener("abort", abort);
    }
  }
}
