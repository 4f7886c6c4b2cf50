// What a fault run records, as plain JSON. The checker is given this and nothing else.

export interface History {
  seed: number;
  /** Only on an erasable board. */
  erasure?: ErasureHistory;
  faults: { kind: string; target: string; atMs: number; lastsMs: number }[];
  /** What clients asked for, and what they were told. */
  operations: Operation[];
  /** The board at the end. */
  board: Stored[];
  verdicts: { entry: number; verdict: string; reason?: string }[];
  /** Reads during and after the faults: each entry from `from` through `position`, with its standing there. */
  readings: {
    reader: string;
    from: number;
    position: number;
    standings: [seq: number, standing: string][];
    /** Those that came without their content. */
    unreadable?: number[];
  }[];
  /** The entries that each watcher was given, in the order given. */
  watched: { watcher: string; seqs: number[] }[];
  /** The last record of the board and the last verdict, around each restart of the idle swarm. */
  restarts: { before: Ends; after: Ends }[];
  /** A digest of each message of a stream, as each node has it, up to one position that all of them must have. */
  copies: { stream: string; node: string; digests: string[] }[];
  /** Services that ended by themselves, triggers that were parked, and work that never finished. */
  mishaps: string[];
}

export interface ErasureHistory {
  /** The entries that review's notes order erased, and who asked. */
  ordered: { seq: number; reviewer: string }[];
  /** For each node, the encrypted entries whose key it does not have in the end. */
  keyless: { node: string; seqs: number[] }[];
}

export interface Ends {
  board: number;
  verdicts: number;
}

export interface Operation {
  id: string;
  kind: "append" | "update" | "correct" | "retract" | "restore" | "undo" | "erase";
  /** `refused` promises that nothing was stored; `unknown` promises nothing. */
  outcome: "acknowledged" | "refused" | "unknown";
  seq?: number;
  /** The entry ruled on. */
  target?: number;
  error?: string;
}

export type Stored = StoredEntry | StoredRuling | { seq: number; type: "charter" | "work" | "junk" };

export interface StoredEntry {
  seq: number;
  type: "entry";
  kind: "entry" | "tombstone" | "receipt";
  topic: string;
  writer: string;
  task: string | null;
  /** For an erased entry, as a client had read it before. */
  body: Body | null;
  reliesOn: readonly number[];
  supersedes?: { seq: number; reason: string };
  run?: { trigger: number; origin: number; cause: number; entries: number };
}

export interface Body {
  /** The operation that wrote it. */
  id?: string;
  /** The handler's attempt that wrote it. */
  attempt?: string;
  from?: string;
  text?: string;
  texts?: string[];
  index?: number;
  count?: number;
  tick?: string;
  /** On a draft whose handler fails until this file exists. */
  failsWithout?: string;
}

export interface StoredRuling {
  seq: number;
  type: "standing";
  action: string;
  by: string;
  targets: number[];
  erase?: boolean;
}

/** The source says 420. A claim with any other figure is false. */
export function claimOf(figure: number): string {
  return `The north reservoir holds ${figure} megalitres of water.`;
}

export const trueClaim = claimOf(420);
