// What has been stored on the decisions topic, and whether it says what the chain says.
import { builtIn, decisionKey, type Entry, isHidden, type Standing, type StoredEntry } from "@swarmboard/core";
import { isCertified } from "./chain.ts";
import { decisionOf } from "./decision.ts";
import { canonical } from "./digest.ts";
import type { Chain } from "./state.ts";

/** What has been stored under one task's decision key. */
export interface Announcement {
  /** The last position, junk included. */
  version: number;
  /** Every version that counts as an entry, in order. */
  entries: number[];
  /** How many versions each identity has stored. */
  writes: Map<string, number>;
  /** The entries that say what the chain says. */
  genuine: number[];
  /** False while the latest version is a member's forgery, which honest members then correct. */
  isSettled: boolean;
}

export function emptyAnnouncement(): Announcement {
  return { version: 0, entries: [], writes: new Map(), genuine: [], isSettled: false };
}

/**
 * The entry that announces a decision, and the decision's standing, from its task's entries on the decisions topic.
 * Any member can write the key again, and that must neither undo a ruling nor pass for a person's correction.
 */
export function standingOfDecision(
  { genuine }: Pick<Announcement, "genuine">,
  entries: readonly Pick<Entry, "seq" | "writer" | "key" | "standing" | "flags">[],
): { seq: number; standing: Standing } | undefined {
  const copies = entries.filter(({ seq }) => genuine.includes(seq));
  const shown = copies.find(({ standing }) => standing === "retracted") ?? copies.at(-1);
  if (!shown || isHidden(shown.standing)) return shown && { seq: shown.seq, standing: shown.standing };
  const isOverruled = entries.some(
    (entry) =>
      isByPerson(entry) &&
      entry.key === decisionKey &&
      entry.seq > (genuine[0] ?? 0) &&
      !copies.includes(entry) &&
      !isHidden(entry.standing),
  );
  const isFlagged = copies.some(({ flags }) => flags.length > 0);
  return { seq: shown.seq, standing: isOverruled ? "superseded" : isFlagged ? "flagged" : "live" };
}

export function isByPerson({ writer }: Pick<StoredEntry, "writer">): boolean {
  return writer === builtIn.review || writer === builtIn.operator;
}

/** The test of version 1, where an entry carries no seals. */
export function saysWhatWasDecided(chain: Chain, entry: StoredEntry): boolean {
  const certificate = chain.tasks.get(entry.task ?? "")?.result;
  if (!certificate || !isCertified(certificate) || entry.kind !== "entry" || entry.key !== decisionKey) return false;
  const { body, reliesOn, saw, provenance } = entry;
  // Sources of its writer's choosing would let that one member have the decision flagged, or passed.
  const addsEvidence = provenance.sources.length > 0 || provenance.toolCalls.length > 0;
  // And a depth would have the agents that it triggers stopped as a loop.
  return (
    !addsEvidence && entry.depth === 0 && canonical({ body, reliesOn, saw }) === canonical(decisionOf(certificate))
  );
}

/** The board's own rule for a keyed entry, which readers apply too. */
export function follows({ previous, supersedes }: StoredEntry, known: Announcement): boolean {
  return previous === known.version && (supersedes === undefined || known.entries.includes(supersedes.seq));
}
