// The seed fixes which faults come, in what order and for how long. How the processes interleave it cannot fix.
import { createHash } from "node:crypto";

/** One at a time, each followed by an election. */
export const brokerFaults = ["kill_leader", "pause_leader", "isolate_leader", "kill_cluster", "tear_tail"] as const;
/** Scripted, and run with no other fault under way. */
export const scenarios = [
  ...(["restart_idle", "correct_output", "remove_agent", "retry_twice", "fill_board"] as const),
  "interrupt_erasure",
] as const;
/** These overlap freely, so they cost little time. */
const overlappingFaults = [
  ...(["kill_worker", "kill_verifier", "kill_review", "pause_worker", "pause_verifier", "pause_review"] as const),
  ...(["cut_connections", "lose_answers", "poison_entry"] as const),
];
export const faultKinds = [...brokerFaults, ...scenarios, ...overlappingFaults];

export interface Fault {
  kind: (typeof faultKinds)[number];
  /** Since the fault before it began. */
  afterMs: number;
  lastsMs: number;
  /** From 0 to 1: chooses among the replicas or nodes that the fault could hit. */
  aim: number;
}

export type Random = () => number;

/** Dealt from shuffled decks. The first holds each kind once; later ones hold the overlapping kinds twice. */
export function scheduleFaults(seed: number, count: number, isErasable = true): Fault[] {
  const random = seeded(seed);
  const between = (least: number, most: number) => Math.round(least + random() * (most - least));
  const kinds = faultKinds.filter((kind) => isErasable || kind !== "interrupt_erasure");
  const deck = [...kinds];
  return Array.from({ length: count }, () => {
    if (deck.length === 0) deck.push(...kinds, ...overlappingFaults);
    const [kind] = deck.splice(Math.floor(random() * deck.length), 1);
    // A pause matters most when it outlasts an election, a request's timeout or a queue's patience.
    const lastsMs = /^(pause|isolate|lose)/.test(kind) ? between(2000, 12_000) : between(0, 2000);
    return { kind, afterMs: between(300, 2500), lastsMs, aim: random() };
  });
}

export function seeded(seed: number): Random {
  let draws = 0;
  return () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
}

export function pick<Item>(items: readonly Item[], aim: number): Item {
  return items[Math.floor(aim * items.length)];
}
