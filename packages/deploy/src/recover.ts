// Finds out whether the board has lost records, and lets the swarm go on if it has.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ConsumerInfo } from "@nats-io/jetstream";
import { acceptedGaps, publish, type Session, SideState, StreamLog, truncated, VerdictLog } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { BoardError, openRecord, pack, readContent, signRecord } from "@swarmboard/core";
import { z } from "zod";
import { type BackupPlace, withAdmin } from "./backup.ts";
import { ensureKeyring, keyPath } from "./keyring.ts";
import { ifProvisioned } from "./streams.ts";

export interface Loss {
  /** How many records are lost, beyond any that an earlier recovery accepted. */
  count: number;
  /** What shows it. */
  evidence: string;
  /** The furthest position that the board, or anything else on the broker, has seen. */
  reached: number;
  /** All of the board's empty positions. */
  gaps: number;
}

const fillersPerBatch = 500;

export async function requireWholeBoard(admin: Session): Promise<void> {
  const loss = await ifProvisioned(findLoss(admin));
  if (loss) throw truncated(loss.evidence);
}

/**
 * Fills the lost positions with records that readers skip, so that no new entry inherits a lost one's verdict or place
 * in a queue. Safe to repeat. Undefined if nothing is lost.
 */
export async function recoverBoard(swarm: Swarm, place: BackupPlace): Promise<Loss | undefined> {
  if (!existsSync(join(place.stateFolder, "keys"))) {
    const advice = 'Run this in the folder of a swarm that has run, or under compose in the "provision" service.';
    throw new BoardError("not_provisioned", `${place.stateFolder} has no keys. ${advice}`);
  }
  const keyring = await ensureKeyring(swarm, (identity) => keyPath(place.stateFolder, identity));
  return withAdmin(swarm, keyring, place, fillLoss);
}

async function fillLoss(admin: Session): Promise<Loss | undefined> {
  const loss = await findLoss(admin);
  if (!loss) return undefined;
  const log = new StreamLog(admin, admin.subjects.boardStream);
  const subject = admin.subjects.lost;
  // With `verdicts` at 0, review applies its policy to every verdict again, which brings back lost flags and releases.
  // `through` keeps other writers away until the board is that long.
  const state = new SideState(admin);
  const { announced } = (await state.progress()) ?? {};
  await state.setProgress({ through: loss.reached, ruling: 0, verdicts: 0, pending: 0, announced });
  // At least one, which records that the gaps are accepted.
  for (let left = Math.max(1, loss.reached - (await log.position())); left > 0; left -= fillersPerBatch) {
    const expect = { filter: subject, last: (await log.last(subject))?.seq ?? 0 };
    const fillers = Array.from({ length: Math.min(fillersPerBatch, left) }, (_, index) => ({
      subject,
      data: signRecord(admin.signing(), "lost", pack({ gaps: loss.gaps })),
      expect: index === 0 ? expect : undefined,
    }));
    await publish(admin, log, fillers);
  }
  return loss;
}

async function findLoss(admin: Session): Promise<Loss | undefined> {
  const { boardStream, checkpoint } = admin.subjects;
  const log = new StreamLog(admin, boardStream);
  if ((await log.info()).config.num_replicas > 1) return undefined;
  const verdicts = new VerdictLog(admin);
  const [progress, lastCheckpoint, lastVerdict, delivered] = await Promise.all([
    new SideState(admin).progress(),
    verdicts.log.last(checkpoint),
    verdicts.log.last(admin.subjects.verdict()),
    furthestDelivery(admin),
  ]);
  const opened = lastCheckpoint && openRecord(lastCheckpoint.data, admin.boardId);
  const checkpointed = opened && readContent(opened, "checkpoint", z.object({ size: z.int() }));
  const positions: [string, number][] = [
    ["review", Math.max(progress?.through ?? 0, progress?.ruling ?? 0)],
    ["a checkpoint", checkpointed?.ok ? checkpointed.value.size : 0],
    ["a verdict", (lastVerdict && verdicts.readVerdict(lastVerdict)?.entry) ?? 0],
    ["a queue", delivered],
  ];
  const [holder, reached] = positions.reduce((furthest, next) => (next[1] > furthest[1] ? next : furthest));
  // Read last, so that a board that is being written is never behind those positions.
  const { last_seq: end, messages } = (await log.info()).state;
  const gaps = end - messages;
  const newGaps = gaps - acceptedGaps(await log.last(admin.subjects.lost), admin.boardId);
  const count = Math.max(0, reached - end) + newGaps;
  const evidence =
    reached > end
      ? `it ends at #${end}, and ${holder} has reached #${reached}`
      : `it holds only ${messages} of its ${end} positions`;
  return count > 0 ? { count, evidence, reached: Math.max(reached, end), gaps } : undefined;
}

async function furthestDelivery(admin: Session): Promise<number> {
  let furthest = 0;
  for (let offset = 0; ; ) {
    const path = `CONSUMER.LIST.${admin.subjects.boardStream}`;
    const page = await admin.call<{ total: number; consumers: ConsumerInfo[] | null }>(path, { offset });
    const queues = page?.consumers ?? [];
    // A queue that has delivered nothing may have been told to start beyond the end.
    for (const { delivered } of queues)
      if (delivered.consumer_seq > 0) furthest = Math.max(furthest, delivered.stream_seq);
    offset += queues.length;
    if (queues.length === 0 || offset >= (page?.total ?? 0)) return furthest;
  }
}
