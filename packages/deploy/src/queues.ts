// An agent has one queue, a durable consumer, for each topic that it reads. A queue that swarm.yaml no longer names is
// deleted, and its position is kept in the state stream, so that it goes on from there if it is named again.
import { isDeepStrictEqual } from "node:util";
import type { ConsumerConfig, ConsumerInfo } from "@nats-io/jetstream";
import { publish, type Session, StreamLog } from "@swarmboard/board";
import type { ConsumerPlan } from "@swarmboard/config";
import { hasCode } from "@swarmboard/core";
import pMap from "p-map";
import { ifProvisioned } from "./streams.ts";

/** The settings with which a queue starts again where it stopped. */
type Position = Partial<Pick<ConsumerConfig, "deliver_policy" | "opt_start_seq" | "pause_until">>;

/** The broker drops API requests when too many are queued. */
const limited = { concurrency: 16 };

export async function ensureQueues(admin: Session, plans: readonly ConsumerPlan[]): Promise<void> {
  const pathOf = ({ stream, config }: ConsumerPlan): string => `${stream}.${config.durable_name}`;
  const infoOf = (plan: ConsumerPlan): Promise<ConsumerInfo | undefined> =>
    ifProvisioned(admin.call<ConsumerInfo>(`CONSUMER.INFO.${pathOf(plan)}`));
  const [existing, saved] = await Promise.all([pMap(plans, infoOf, limited), readPositions(admin)]);
  // A paused agent stays paused, on a topic that is new to it too.
  const pauses = new Map(
    plans.flatMap(({ identity }, at) => (existing[at]?.paused ? [[identity, existing[at].config.pause_until]] : [])),
  );
  const ensure = async (plan: ConsumerPlan, at: number): Promise<void> => {
    const current = existing[at]?.config;
    const before = saved.get(positionSubject(admin, plan.config.durable_name));
    // Where an agent starts is decided once.
    const { deliver_policy, opt_start_seq } = current ?? before ?? plan.config;
    const pause_until = current ? current.pause_until : (pauses.get(plan.identity) ?? before?.pause_until);
    const config = { ...plan.config, deliver_policy, opt_start_seq, pause_until };
    if (current && isDeepStrictEqual({ ...config, ...current }, { ...current, ...config })) return;
    await admin.call(`CONSUMER.CREATE.${pathOf(plan)}`, { stream_name: plan.stream, config });
  };
  await pMap(plans, ensure, limited);
}

/** Deletes the agents' queues that are not among `plans`. Consumers that Swarmboard did not make are left alone. */
export async function removeOtherQueues(admin: Session, plans: readonly ConsumerPlan[]): Promise<void> {
  const { boardStream, stateStream, board } = admin.subjects;
  const wanted = new Set(plans.map(({ config }) => config.durable_name));
  const state = new StreamLog(admin, stateStream);
  const remove = async (name: string): Promise<void> => {
    const info = await ifProvisioned(admin.call<ConsumerInfo>(`CONSUMER.INFO.${boardStream}.${name}`));
    if (!info?.config.filter_subjects?.some((filter) => filter.startsWith(`ruling.${board}.rerun.`))) return;
    const position: Position = { ...(await positionOf(admin, info)), pause_until: info.config.pause_until };
    try {
      await publish(admin, state, [
        { subject: positionSubject(admin, name), data: Buffer.from(JSON.stringify(position)) },
      ]);
    } catch (error) {
      // The queue stays until a later change can save its position.
      if (hasCode(error, "board_full")) return;
      throw error;
    }
    await ifProvisioned(admin.call(`CONSUMER.DELETE.${boardStream}.${name}`));
  };
  const others = (await consumerNames(admin, boardStream)).filter((name) => !wanted.has(name));
  await pMap(others, remove, limited);
}

export async function consumerNames(admin: Session, stream: string): Promise<string[]> {
  type Page = { total: number; consumers: string[] | null };
  const names: string[] = [];
  for (let total = 1; names.length < total; ) {
    const page = await admin.call<Page>(`CONSUMER.NAMES.${stream}`, { offset: names.length });
    names.push(...(page?.consumers ?? []));
    total = page?.total ?? 0;
  }
  return names;
}

/** Starts a queue at its oldest unfinished trigger. */
export async function positionOf(admin: Session, info: ConsumerInfo): Promise<Position> {
  return { deliver_policy: "by_start_sequence", opt_start_seq: await firstUnfinished(admin, info) };
}

async function firstUnfinished(admin: Session, info: ConsumerInfo): Promise<number> {
  const { config, ack_floor, stream_name: stream, created } = info;
  if (ack_floor.stream_seq > 0 || config.deliver_policy !== "new") {
    return Math.max(ack_floor.stream_seq + 1, config.opt_start_seq ?? 1);
  }
  // An agent that started "now" and has finished nothing yet has no floor to show where that was.
  const end = await new StreamLog(admin, stream).position();
  const first = await admin.call<{ message: { seq: number } }>(`STREAM.MSG.GET.${stream}`, { start_time: created });
  return first?.message.seq ?? end + 1;
}

/** No account imports these subjects, so only provisioning can write them. */
export function positionSubject({ subjects }: Session, consumer = "*"): string {
  return `state.${subjects.board}.queue.${consumer}`;
}

async function readPositions(admin: Session): Promise<Map<string, Position>> {
  const positions = new Map<string, Position>();
  for await (const batch of new StreamLog(admin, admin.subjects.stateStream).scan(positionSubject(admin))) {
    for (const { subject, data } of batch) positions.set(subject, JSON.parse(Buffer.from(data).toString()) as Position);
  }
  return positions;
}
