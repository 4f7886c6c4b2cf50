import { type Connection, VerdictLog } from "@swarmboard/board";
import { builtIn, decodeRecord, type Entry, isOnPair, type Note } from "@swarmboard/core";

/** What withdrew an entry: a ruling, or the entry that replaced it. */
export interface WithdrawalRuling {
  seq: number;
  action: "flag" | "retract" | "correct" | "repair";
  /** `writer` is a replacement that did not go through review. */
  by: "policy" | "reviewer" | "consensus" | "writer";
  /** Policy asked its writer to run again. */
  redo?: boolean | undefined;
  reviewer?: string | undefined;
  reason?: string | undefined;
}

/** What has been ruled on one entry. */
export interface RulingsOnEntry {
  /** The flag or retraction that is in force. */
  current?: (WithdrawalRuling & { noteHash: string | undefined }) | undefined;
  /** A person has answered the verifier's doubt. That stays so if a person later withdraws it for another reason. */
  isDoubtDismissed: boolean;
}

export type SavedNote = Note & { hash: string; storedAt: string };

/** Standing alone does not do: a retraction erases the dismissal before it, and says nothing of who ruled. */
export async function readRulingsOn(
  { log, session }: Connection,
  seqs: readonly number[],
  to: number,
): Promise<Map<number, RulingsOnEntry>> {
  const found = new Map<number, RulingsOnEntry>(seqs.map((seq) => [seq, { isDoubtDismissed: false }]));
  if (seqs.length === 0) return found;
  for await (const batch of log.scan(session.subjects.standing, { from: seqs.reduce((a, b) => Math.min(a, b)), to })) {
    for (const record of batch.map((message) => decodeRecord(message, session.subjects, session.boardId))) {
      if (record.type !== "standing") continue;
      const { action, by, undo, redo, note, targets } = record.ruling;
      if (by === "spread" || isOnPair(record.ruling)) continue;
      for (const ruled of targets.flatMap(({ seq }) => found.get(seq) ?? [])) {
        if (action === "release") {
          ruled.isDoubtDismissed ||= by === "reviewer" && !ruled.current;
        } else if (action === "flag" || action === "retract") {
          ruled.current = { seq: record.seq, action, by, redo, noteHash: note };
          ruled.isDoubtDismissed &&= by !== "policy";
        } else {
          ruled.current = undefined;
          ruled.isDoubtDismissed ||= action === "dismiss" || !undo;
        }
      }
    }
  }
  return found;
}

export async function readNotes({ session }: Connection): Promise<SavedNote[]> {
  const notes: SavedNote[] = [];
  for await (const note of new VerdictLog(session).notes()) notes.push(note);
  return notes;
}

export function rulingInForce(
  ruled: RulingsOnEntry | undefined,
  notes: readonly SavedNote[],
): WithdrawalRuling | undefined {
  if (!ruled?.current) return undefined;
  const { noteHash, ...ruling } = ruled.current;
  return withNote(
    ruling,
    notes.find(({ hash }) => hash === noteHash),
  );
}

/** Nothing on the board names a correction's note, so it is the last one on that entry before the correction. */
export function replacementRuling(
  { seq, writer, supersedes, storedAt }: Entry,
  notes: readonly SavedNote[],
): WithdrawalRuling {
  const action = supersedes?.reason === "repair" ? "repair" : "correct";
  if (writer !== builtIn.review) return { seq, action, by: "writer" };
  const note = notes.findLast((item) => item.corrects === supersedes?.seq && item.storedAt <= storedAt);
  return withNote({ seq, action, by: "reviewer" }, note);
}

/** As a sentence, such as `Retracted in ruling #10 by ada: digits swapped`. */
export function describeRuling({ seq, action, by, redo, reviewer, reason }: WithdrawalRuling): string {
  const what = {
    flag: `Flagged${redo ? " for a redo" : ""} in ruling #${seq}`,
    retract: `Retracted in ruling #${seq}`,
    correct: `Corrected in #${seq}`,
    repair: `Redone in #${seq}`,
  }[action];
  const who = {
    policy: " by policy",
    reviewer: ` by ${reviewer ?? "a reviewer"}`,
    consensus: " by the consensus members",
    writer: "",
  }[by];
  return `${what}${who}${reason ? `: ${reason}` : "."}`;
}

function withNote(ruling: WithdrawalRuling, note: Note | undefined): WithdrawalRuling {
  return note ? { ...ruling, reviewer: note.reviewer, reason: note.reason } : ruling;
}
