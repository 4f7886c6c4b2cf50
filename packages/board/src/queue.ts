import { messageOf } from "@swarmboard/core";
import { type Delivery, type Lane, Puller } from "./pull.ts";
import type { Session } from "./session.ts";
import { Turns } from "./turns.ts";
import { Bell, backoffMs, pause } from "./waiting.ts";

/** `done` acknowledges the delivery. Otherwise it comes again, to any replica, after the delay. */
export type DeliveryResult = "done" | { againInMs: number };

/** Tells a run that it was given up. Its signal is made only if asked for, because signals are costly to collect. */
export class Abandonment {
  aborted = false;
  private readonly controller = new AbortController();

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  abort(): void {
    this.aborted = true;
    this.controller.abort();
  }
}

export interface QueueOptions {
  lanes: readonly Lane[];
  concurrency: number;
  /** A handler that has run this long stops counting toward `concurrency`, so `handle` must bound those itself. */
  slowAfterMs?: number | undefined;
  /** How many more than it can start a replica may take from a long backlog, so that it asks less often. */
  prefetchMax?: number | undefined;
  /** The consumers' own setting. Whatever this replica holds is kept alive well within it. */
  ackWaitMs: number;
  /** The lanes to serve first, as of now. */
  focus?: (() => readonly string[]) | undefined;
  /** Starts the drain: nothing new is taken, and what is running may finish. */
  signal: AbortSignal;
  /** `abandoned` aborts when a drain has lasted `drainMsMax`. A throw means "again, later". */
  handle(delivery: Delivery, abandoned: Abandonment): Promise<DeliveryResult>;
}

export const drainMsMax = 25_000;

/** Shares durable consumers with other replicas. Resolves after a drain; rejects if the connection closes for good. */
export async function runQueue(session: Session, options: QueueOptions): Promise<void> {
  const { concurrency, prefetchMax, signal } = options;
  const bell = new Bell();
  const pullers = options.lanes.map((lane) => new Puller(session, lane, bell.ring));
  const running = new Map<Delivery, Promise<void>>();
  const slow = new Set<Delivery>();
  const room = (): number => concurrency - running.size + slow.size;
  // One for each run, since a handler may add any number of listeners to its signal.
  const abandons = new Set<Abandonment>();
  const turns = new Turns();
  const buffered = (): Delivery[] => pullers.flatMap(({ buffer }) => buffer);
  const answer = ({ reply }: Delivery, text: string): void => {
    if (!session.nc.isClosed()) session.nc.publish(reply, text);
  };
  const keepAlive = setInterval(() => {
    for (const delivery of [...running.keys(), ...buffered()]) answer(delivery, "+WPI");
  }, options.ackWaitMs / 4);

  const run = async (delivery: Delivery): Promise<void> => {
    const stepAside = (): void => {
      slow.add(delivery);
      bell.ring();
    };
    const timer = options.slowAfterMs ? setTimeout(stepAside, options.slowAfterMs) : undefined;
    const abandon = new Abandonment();
    abandons.add(abandon);
    const outcome = await options.handle(delivery, abandon).catch((error: unknown): DeliveryResult => {
      session.log.warn({ entry: delivery.message.seq, err: error }, `will try again: ${messageOf(error)}`);
      return { againInMs: backoffMs(delivery.count, 250, 10_000) };
    });
    clearTimeout(timer);
    slow.delete(delivery);
    abandons.delete(abandon);
    running.delete(delivery);
    answer(delivery, outcome === "done" ? "+ACK" : `-NAK {"delay":${Math.ceil(outcome.againInMs) * 1e6}}`);
    bell.ring();
  };

  while (!signal.aborted && !session.nc.isClosed()) {
    while (room() > 0) {
      const waiting = pullers.filter(({ buffer }) => buffer.length > 0).map(({ lane }) => lane.name);
      const chosen = turns.choose(waiting, options.focus?.() ?? []);
      const delivery = pullers.find(({ lane }) => lane.name === chosen)?.buffer.shift();
      if (!delivery) break;
      running.set(delivery, run(delivery));
    }
    for (const delivery of buffered()) delivery.wasBuffered = true;
    // A full replica leaves the work to idle ones. With a focus it holds one delivery of each lane, to choose from.
    for (const puller of pullers) puller.fill(Math.max(room(), options.focus ? 1 : 0), prefetchMax);
    await bell.wait(1000, signal);
  }

  const finished = new AbortController();
  const patience = pause(drainMsMax, finished.signal);
  await Promise.race([Promise.all(pullers.map((puller) => puller.stop())), patience]);
  for (const puller of pullers) for (const delivery of puller.buffer.splice(0)) answer(delivery, "-NAK");
  await Promise.race([Promise.all(running.values()), patience]);
  finished.abort();
  for (const abandon of abandons) abandon.abort();
  for (const delivery of running.keys()) answer(delivery, "-NAK");
  clearInterval(keepAlive);
  if (!signal.aborted) session.requireOpen();
}
