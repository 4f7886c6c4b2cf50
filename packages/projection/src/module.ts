import type { BoardRecord, Note, Refresh, StoredVerdict } from "@swarmboard/core";
import type { BoardState, VerdictSummary } from "./board-state.ts";
import type { Database } from "./database.ts";

export type StoredNote = Note & { hash: string; seq: number; storedAt: string };

/**
 * Is given each message once, in its stream's order. What it stores must follow from that stream alone: no
 * clock, no settings, and nothing that came from the other stream. A rebuild then gives the same rows.
 */
export interface Listener {
  /** Rulings are still as they were before the record. */
  beforeRecord?(record: BoardRecord): void;
  onRecord?(record: BoardRecord): void;
  onVerdict?(verdict: StoredVerdict, replaced: VerdictSummary | undefined): void;
  onNote?(note: StoredNote): void;
  onRefresh?(refresh: Refresh, storedAt: string): void;
}

/** A class of tables that a service adds to a projection. They are committed and rebuilt with the rest. */
export interface Module<Instance extends Listener = Listener> {
  /** Change it whenever the tables or their meaning change, such as from "tasks 1" to "tasks 2". */
  readonly version: string;
  new (db: Database, state: BoardState): Instance;
}
