import { backoffMs, pause } from "@swarmboard/board";
import { messageOf, type Progress } from "@swarmboard/core";
import type { Clerk } from "../clerk.ts";
import { policyAction } from "../policy.ts";
import type { Register } from "./register.ts";
import { checkOf, isOpen } from "./triage.ts";

const gapMs = 1000;
const answerMsMax = 10_000;
const casesPerCallMax = 100;

/** Announces new cases, a batch a second, and keeps trying a receiver that fails. It sends no agent's text. */
export class Webhook {
  /** Why the last call failed, if it did. */
  problem: string | undefined;
  private readonly url: string;
  private readonly clerk: Clerk;
  private readonly register: Register;
  private readonly pending = new Set<number>();
  private readonly announced = new Set<number>();

  /** Make it before the clerk loads. What review had got to at `progress` is not news. */
  constructor(url: string, clerk: Clerk, register: Register, progress: Progress | undefined) {
    this.url = url;
    this.clerk = clerk;
    this.register = register;
    register.onCandidate = (seq, verdict) => {
      // The flag ruling or the held entry is the docket's latest record.
      const isNews = verdict ? verdict > (progress?.verdicts ?? 0) : clerk.docket.position > (progress?.through ?? 0);
      if (isNews && !this.announced.has(seq)) this.pending.add(seq);
    };
  }

  async run(consoleUrl: string | undefined, signal: AbortSignal): Promise<void> {
    const { log } = this.clerk.reader.session;
    for (let failures = 0; !signal.aborted; await pause(failures ? backoffMs(failures, 1000, 60_000) : gapMs, signal)) {
      const cases = await this.clerk.exclusively(async () => this.due(consoleUrl));
      if (cases.length === 0) {
        this.problem = undefined;
        failures = 0;
        continue;
      }
      const board = this.clerk.swarm.board;
      const listed = cases.slice(0, 10).map(({ entry }) => `#${entry}`);
      const text = `${cases.length} new ${cases.length === 1 ? "case" : "cases"} on ${board}: ${listed.join(", ")}`;
      this.problem = await this.post({ text: [text, consoleUrl].join(" ").trim(), board, cases }, signal);
      failures = this.problem ? failures + 1 : 0;
      if (failures === 1 && !signal.aborted) log.warn(`the webhook failed, and will be tried again: ${this.problem}`);
      for (const { entry } of this.problem ? [] : cases) {
        this.pending.delete(entry);
        this.announced.add(entry);
      }
    }
  }

  private due(consoleUrl: string | undefined): ({ entry: number } & Record<string, unknown>)[] {
    const { docket, swarm } = this.clerk;
    const standings = docket.standings();
    const cases = [];
    for (const seq of this.pending) {
      const link = docket.lineage.get(seq);
      const verdict = docket.verdicts.get(seq);
      const check = link && checkOf(docket, link);
      const isHeld = link !== undefined && docket.rulings.isHeld(link);
      // Policy may yet release it. Its verdict brings it back here.
      const isEarly =
        isHeld &&
        (verdict
          ? policyAction(swarm, link.topic, true, verdict) === "release"
          : check === "unchecked" && swarm.verifier.replicas > 0);
      if (!link || isEarly || !isOpen({ docket, swarm, register: this.register }, standings, link)) {
        this.pending.delete(seq);
        continue;
      }
      const url = consoleUrl && `${consoleUrl}#/entry/${seq}`;
      cases.push({ entry: seq, topic: link.topic, writer: link.writer, verdict: check, held: isHeld, url });
      if (cases.length === casesPerCallMax) break;
    }
    return cases;
  }

  private async post(body: object, stopping: AbortSignal): Promise<string | undefined> {
    const attempt = new AbortController();
    const abort = (): void => attempt.abort(new Error(`no answer in ${answerMsMax / 1000} s`));
    const timer = setTimeout(abort, answerMsMax);
    stopping.addEventListener("abort", abort);
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
        redirect: "manual",
        signal: attempt.signal,
      });
      await response.body?.cancel();
      return response.ok ? undefined : `it answered ${response.status}`;
    } catch (error) {
      // The address may hold a secret.
      return messageOf((error as Error).cause ?? error).replaceAll(this.url, "its address");
    } finally {
      clearTimeout(timer);
      stopping.removeEventListener("abort", abort);
    }
  }
}
