import { type Connection, type DeliveryResult, nameOf } from "@swarmboard/board";
import { type Entry, isJoinOpen, planJoin } from "@swarmboard/core";
import { type Agent, topicsOf } from "./definition.ts";
import { findLastRun, type Job, outputsOf } from "./job.ts";
import type { DecodedDelivery } from "./triage.ts";

/** Fetches what `planJoin` needs to decide on a delivery, for an agent that runs once per task. */
export async function triageJoin(
  connection: Connection,
  agent: Agent,
  ownEntries: boolean,
  { delivery, entry, ruling }: DecodedDelivery,
): Promise<Job | DeliveryResult> {
  const last = await findLastRun(connection, entry.task, 0);
  const outputs = last && (ruling || entry.seq > last.trigger) ? await outputsOf(connection, last) : [];
  const origin = last && ruling ? await connection.origin(entry) : entry.seq;
  const facts = { entry, origin, ruling, lastRun: last && { ...last, outputs } };
  if (!isJoinOpen(facts)) return "done";
  const topics = topicsOf(agent);
  const { entries } = await connection.read<unknown>({ topics, task: entry.task });
  // A held entry comes again as a release.
  if (!ruling && connection.rulings.landedHeld(entry)) return "done";
  const when = (inputs: Entry<unknown>[]): boolean =>
    typeof agent.when === "function"
      ? agent.when(inputs)
      : topics.every((topic) => inputs.some((input) => input.topic === nameOf(topic)));
  const ignoredWriter = ownEntries ? undefined : connection.session.identity;
  const plan = planJoin({ when, deadlineMs: agent.deadlineMs, ignoredWriter }, facts, entries, Date.now());
  if (plan.action === "none") return "done";
  if (plan.action === "wait") return { againInMs: plan.delayMs };
  const { action, inputs, timedOut } = plan;
  const trigger = inputs.at(-1) as Entry<unknown>;
  const cause = Math.max(delivery.message.seq, trigger.seq);
  return { trigger, withdraws: action === "withdraw", inputs, timedOut, origin: 0, cause, last };
}
