// A disk that loses flushed writes leaves a single broker's board short. After a crash the broker gives the lost numbers
// to new entries, and after a clean stop it leaves them empty. On a cluster the other copies repair it.
import { BoardError, openRecord, readContent, type StoredMessage } from "@swarmboard/core";
import { z } from "zod";

/** `evidence` says what shows the loss. */
export function truncated(evidence: string): BoardError {
  const advice = 'Restore a backup, or run "swarmboard recover" to go on without them.';
  return new BoardError("board_truncated", `The board has lost records: ${evidence}. ${advice}`);
}

/** How many empty positions were accepted, by the last record that `swarmboard recover` wrote. */
export function acceptedGaps(last: StoredMessage | undefined, boardId: string): number {
  const read = last && readContent(openRecord(last.data, boardId), "lost", z.object({ gaps: z.int() }));
  return read?.ok ? read.value.gaps : 0;
}
