import { randomUUID } from "node:crypto";
import { builtIn, type VerifierStatus, verifierStatusSchema, wellFormed } from "@swarmboard/core";
import { z } from "zod";
import type { Session } from "./session.ts";

export const presenceIntervalMs = 2000;
const silenceMsMax = 3 * presenceIntervalMs;
const crashWindowMs = 600_000;
const errorLengthMax = 1000;
/** Per identity, so that one agent's made-up replicas can neither use up memory nor push out another's. */
const rememberedMax = 1024;

const endingSchema = z.object({
  ended: z.enum(["stopped", "crashed"]),
  error: z.string().max(errorLengthMax).optional(),
});

export interface ServicePresence {
  identity: string;
  /** Replicas heard from in the last six seconds. */
  replicas: number;
  /** Crashes that were reported in the last ten minutes. */
  crashes: number;
  /** Replicas that went silent in that time without saying that they stop. Older and Python agents never say so. */
  lost: number;
  lastCrash?: { error: string; agoMs: number } | undefined;
}

/** What the review service has heard from the swarm's replicas. */
export interface Presence {
  /** False in the first seconds, when a running replica may not have been heard from yet. */
  isComplete: boolean;
  services: ServicePresence[];
  verifier?: VerifierStatus | undefined;
}

/**
 * Tells the review service, until the signal aborts, that this replica is alive. Nothing is stored.
 * The message is the replica's id, and then, if there is a `status`, a line of JSON.
 */
export function announcePresence(session: Session, signal: AbortSignal, status?: () => object): void {
  const replica = randomUUID();
  const announce = (): void => {
    if (signal.aborted || session.nc.isClosed()) clearInterval(timer);
    else if (session.isConnected) {
      const message = status ? `${replica}\n${JSON.stringify(status())}` : replica;
      session.nc.publish(session.subjects.presence(session.identity), message);
    }
  };
  const timer = setInterval(announce, presenceIntervalMs).unref();
  announce();
  signal.addEventListener("abort", () => sendEnding(session, replica, { ended: "stopped" }), { once: true });
}

/** Tells the review service that a replica of the session's identity ended with this error. */
export function reportCrash(session: Session, error: string): void {
  sendEnding(session, randomUUID(), { ended: "crashed", error: wellFormed(error.slice(0, errorLengthMax)) });
}

function sendEnding(session: Session, replica: string, ending: z.infer<typeof endingSchema>): void {
  if (!session.isConnected) return;
  session.nc.publish(session.subjects.presence(session.identity), `${replica}\n${JSON.stringify(ending)}`);
}

/** Never throws. The status is whatever the sender wrote, so check it against a schema. */
export function readPresence(message: string): { replica: string; status: unknown } {
  const [id = "", json = "null"] = message.split("\n", 2);
  const replica = id.slice(0, 64);
  try {
    return { replica, status: JSON.parse(json) };
  } catch {
    return { replica, status: null };
  }
}

interface Heard {
  /** By replica, the longest silent first. */
  replicas: Map<string, { atMs: number; verifier: VerifierStatus | undefined }>;
  crashes: { atMs: number; error: string }[];
}

/** Folds presence messages into a `Presence`. */
export class PresenceTracker {
  private readonly heard = new Map<string, Heard>();
  private readonly startedMs: number;

  constructor(nowMs = Date.now()) {
    this.startedMs = nowMs;
  }

  note(identity: string, message: string, nowMs = Date.now()): void {
    const { replica, status } = readPresence(message);
    const heard: Heard = this.heard.get(identity) ?? { replicas: new Map(), crashes: [] };
    this.heard.set(identity, heard);
    heard.replicas.delete(replica);
    const ending = endingSchema.safeParse(status).data;
    if (!ending) {
      const verifier = identity === builtIn.verifier ? verifierStatusSchema.safeParse(status).data : undefined;
      heard.replicas.set(replica, { atMs: nowMs, verifier });
    } else if (ending.ended === "crashed") {
      heard.crashes.push({ atMs: nowMs, error: ending.error ?? "" });
    }
    if (heard.crashes.length > rememberedMax) heard.crashes.shift();
    if (heard.replicas.size > rememberedMax) heard.replicas.delete(heard.replicas.keys().next().value ?? "");
  }

  /** Call it after an erasure, since the error of a crash may quote an entry. */
  forgetErrors(): void {
    for (const { crashes } of this.heard.values()) for (const crash of crashes) crash.error = "(erased)";
  }

  read(nowMs = Date.now()): Presence {
    const within = <Item extends { atMs: number }>(items: Iterable<Item>, ms: number): Item[] =>
      [...items].filter(({ atMs }) => nowMs - atMs < ms);
    const services = [...this.heard].map(([identity, heard]): ServicePresence => {
      const replicas = within(heard.replicas.values(), silenceMsMax).length;
      const last = heard.crashes.at(-1);
      return {
        identity,
        replicas,
        crashes: within(heard.crashes, crashWindowMs).length,
        lost: within(heard.replicas.values(), crashWindowMs).length - replicas,
        lastCrash: last && { error: last.error, agoMs: nowMs - last.atMs },
      };
    });
    const verifiers = within(this.heard.get(builtIn.verifier)?.replicas.values() ?? [], silenceMsMax);
    const verifier = (
      verifiers.findLast((one) => one.verifier?.deferred) ??
      verifiers.findLast((one) => one.verifier?.failingSources) ??
      verifiers.at(-1)
    )?.verifier;
    return { isComplete: nowMs - this.startedMs >= silenceMsMax, services, verifier };
  }
}
