// The decision entry. Any member may write it, and the key lets only the first land.
import type { BoardWriter } from "@swarmboard/board";
import { type Announcement, consensusTopics, decisionOf, type Task } from "@swarmboard/consensus";
import { decisionKey, hasCode } from "@swarmboard/core";

/** A forger could otherwise keep honest members correcting it until the board is full. A lost race does not count. */
const announcementsMax = 3;

export function isAnnouncementOwed(known: Announcement | undefined, member: string): boolean {
  return !known?.isSettled && (known?.writes.get(member) ?? 0) < announcementsMax;
}

/** `seals` is for version 2. In version 1, over a forgery it is a correction, so that what relied on that is redone. */
export async function announce(
  writer: BoardWriter,
  task: Task,
  known: Announcement | undefined,
  seals?: Record<string, string>,
): Promise<void> {
  if (!task.result) return;
  const { body, reliesOn, saw } = decisionOf(task.result);
  try {
    await writer.write({
      topic: consensusTopics.decisions,
      task: task.name,
      key: decisionKey,
      expect: known?.version ?? 0,
      reason: "correction",
      body: seals ? { ...body, seals } : body,
      cites: reliesOn,
      saw: { position: Math.max(...reliesOn, ...saw), entries: saw },
    });
  } catch (error) {
    if (!hasCode(error, "conflict")) throw error;
  }
}
