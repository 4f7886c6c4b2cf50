// A snapshot lets a reader start in mid-chain. In version 2 a task depends only on its own entries, the charters and
// the stakes when it was asked, so a snapshot names the open tasks and the reader replays just those.
import { type BoardRecord, type Charter, hasValidSignature, publicKeysOf } from "@swarmboard/core";
import { z } from "zod";
import { digest } from "./digest.ts";
import { majorityOf } from "./rules.ts";
import type { Chain, Snapshot } from "./state.ts";
import { consensusTopics } from "./topics.ts";

export const blocksPerSnapshot = 10;
/** With more questions open a snapshot would be large and slow to start from, so none is taken. */
const openTasksMax = 1000;

const voteSchema = z.strictObject({
  kind: z.literal("snapshot"),
  snapshot: z.strictObject({
    position: z.int(),
    height: z.int(),
    head: z.string(),
    stakes: z.array(z.strictObject({ member: z.string(), stake: z.number() })),
    open: z.array(z.strictObject({ task: z.string(), asked: z.int(), stakes: z.array(z.number()) })),
  }),
});

/** The snapshot that is due after the block just made, if one is. */
export function snapshotOf({ version, position, height, head, stakes, open }: Chain): Snapshot | undefined {
  if (version !== 2 || head === null || height % blocksPerSnapshot !== 0 || open.size > openTasksMax) return undefined;
  // A task from version 1 has moved with the clock of all tasks, so it cannot be replayed alone.
  if ([...open].some(({ rules }) => rules.version !== 2)) return undefined;
  return {
    position,
    height,
    head,
    stakes: [...stakes].map(([member, stake]) => ({ member, stake })),
    open: [...open].map((task) => ({ task: task.name, asked: task.asked, stakes: [...task.stakes.values()] })),
  };
}

/** The snapshot that a record votes for. A vote is an entry on the protocol topic with no task. */
export function votedSnapshot(record: BoardRecord): Snapshot | undefined {
  const isVote =
    record.type === "entry" && record.entry.topic === consensusTopics.protocol && record.entry.task === null;
  return isVote ? voteSchema.safeParse(record.entry.body).data?.snapshot : undefined;
}

/** Counts votes, given in any order. A snapshot is certified once more than half of the members have signed it. */
export class SnapshotVotes {
  /** Latest first. */
  readonly certified: Snapshot[] = [];
  private readonly voters = new Map<string, Set<string>>();
  private readonly members: readonly string[];
  private readonly charterAt: (seq: number) => Charter | undefined;

  constructor(members: readonly string[], charterAt: (seq: number) => Charter | undefined) {
    this.members = members;
    this.charterAt = charterAt;
  }

  take(record: BoardRecord): void {
    const snapshot = votedSnapshot(record);
    if (!snapshot || record.type !== "entry" || !this.members.includes(record.entry.writer)) return;
    const { writer } = record.entry;
    const hash = digest(snapshot);
    const voters = this.voters.get(hash) ?? new Set();
    const needed = majorityOf(this.members.length);
    if (voters.size === needed || !hasValidSignature(record.envelope, publicKeysOf(this.charterAt(record.seq), writer)))
      return;
    this.voters.set(hash, voters.add(writer));
    if (voters.size < needed) return;
    this.certified.push(snapshot);
    this.certified.sort((a, b) => b.position - a.position);
  }
}
