// What an erasure takes, decided from the projection alone.
import { unknownEntry } from "@swarmboard/board";
import {
  ascending,
  BoardError,
  builtIn,
  isEmptySelector,
  type Link,
  type StandingRuling,
  sha256,
} from "@swarmboard/core";
import type { Erasure, Request } from "@swarmboard/operator";
import type { BoardState } from "@swarmboard/projection";
import { planDecision } from "../plan.ts";
import type { ErasureIndex } from "./erasure-index.ts";
import type { TextHits } from "./search.ts";

export interface Taken {
  targets: number[];
  noteKeys: string[];
  /** The entries that were asked for. The other targets are found through them. */
  roots: ReadonlySet<number>;
}

export type ErasurePlan = Omit<Erasure, "counts" | "position" | "digest" | "written" | "notes"> & Taken;

const chainTopics = ["consensus/questions", "consensus/protocol"];
const consensusWarning =
  "It takes a consensus question or message, so the members start a new chain: stakes are reset, and open questions must be asked again.";

export function planErasure(
  state: BoardState,
  index: ErasureIndex,
  { selector, include, keepCorrections }: Request<"erase">,
  selected: readonly number[],
  hits: TextHits | undefined,
): ErasurePlan {
  const { rulings, descendants } = state;
  const isEntry = (seq: number): boolean => (state.lineage.get(seq)?.kind ?? "receipt") !== "receipt";
  const missing = selector.seqs?.find((seq) => !isEntry(seq));
  if (missing !== undefined) throw unknownEntry(missing, "erase");
  const named = selected.filter(isEntry);
  if (named.length === 0 && !isEmptySelector(selector))
    throw new BoardError("unknown_entry", 'No entry matches. Try the selector with "swarmboard read".');

  const holders = (erased: ReadonlySet<number>): number[] => {
    const records = hits?.records.filter(({ boundTo }) => !boundTo.some((seq) => erased.has(seq))) ?? [];
    const all = [...(hits?.entries ?? []), ...records.map(({ entry }) => entry)];
    return sorted(all).filter((seq) => isEntry(seq) && !rulings.isErased(seq));
  };
  const takesMatches = include.includes("matches") || isEmptySelector(selector);
  const roots = new Set([...named, ...(takesMatches ? holders(new Set([...named, ...(hits?.entries ?? [])])) : [])]);
  const chosen = new Set(roots);
  for (const seq of withCopies(state, index, chosen, keepCorrections)) {
    const below = include.includes("dependents") ? descendants.relying(seq) : [];
    const beside = include.includes("exposed") ? descendants.reach(seq).exposed : [];
    for (const item of [...below, ...beside]) chosen.add(item);
  }
  const all = sorted(withCopies(state, index, chosen, keepCorrections));
  const isPlain = (seq: number): boolean => seq < rulings.erasableFrom;
  const targets = all.filter((seq) => !isPlain(seq) && !rulings.isErased(seq));
  const taken = new Set(targets);
  const left = holders(taken).filter((seq) => !taken.has(seq));
  const { affected, exposed, reruns } = planDecision(state, "retract", targets);
  const links = linksOf(state, targets);
  return {
    targets,
    roots,
    copies: targets.filter((seq) => !chosen.has(seq)),
    affected: affected.filter((seq) => !rulings.isErased(seq)),
    exposed: exposed.filter((seq) => !rulings.isErased(seq)),
    matches: left.filter((seq) => !isPlain(seq)),
    unerasable: sorted([...all, ...left]).filter(isPlain),
    named: hits?.named.filter(isEntry) ?? [],
    alreadyErased: all.filter((seq) => rulings.isErased(seq)),
    reruns,
    noteKeys: [...new Set([...links.flatMap((link) => index.noteKeysOn(link)), ...(hits?.noteKeys ?? [])])],
    warning: links.some(isInChain) ? consensusWarning : undefined,
  };
}

/** Equal for two plans that destroy the same keys. */
export function digestOf({ targets, noteKeys }: Taken): string {
  return sha256(JSON.stringify([targets, [...noteKeys].sort()]));
}

/**
 * An order in parts of at most `size` items. A crash may keep only the first parts, so the roots come last: while one
 * of them is left, asking again finds all that is left.
 */
export function splitOrder({ targets, noteKeys, roots }: Taken, size: number): Omit<Taken, "roots">[] {
  const items = [...noteKeys, ...targets.filter((seq) => !roots.has(seq)), ...targets.filter((seq) => roots.has(seq))];
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => {
    const part = items.slice(at * size, (at + 1) * size);
    return {
      targets: sorted(part.filter((item) => typeof item === "number")),
      noteKeys: part.filter((item) => typeof item === "string"),
    };
  });
}

/** The entries, with the copies that Swarmboard made of them and the submissions that they are copies of. */
export function withCopies(
  { lineage }: BoardState,
  index: ErasureIndex,
  seqs: Iterable<number>,
  keepCorrections: boolean,
): Set<number> {
  const all = new Set(seqs);
  const correctionsOf = correctionFinder(lineage);
  for (const seq of all) {
    const link = lineage.get(seq);
    if (!link) continue;
    for (const copy of index.copiesOf(seq)) all.add(copy);
    if (link.kind === "entry" && link.writer === builtIn.coordinator && link.run) all.add(link.run.trigger);
    // A reviewer edits the entry's text, and the correction takes over its sources.
    if (!keepCorrections) for (const correction of correctionsOf(seq)) all.add(correction);
  }
  return all;
}

/** Finds reviewers' corrections of an entry, anywhere later in its line of versions. It walks each line only once. */
function correctionFinder(lineage: BoardState["lineage"]): (seq: number) => number[] {
  const walked = new Set<number>();
  const corrections = new Map<number, number[]>();
  return (seq) => {
    for (let next = lineage.successor(seq); next && !walked.has(next.seq); next = lineage.successor(next.seq)) {
      walked.add(next.seq);
      const corrected = next.writer === builtIn.review ? next.supersedes?.seq : undefined;
      if (corrected !== undefined) corrections.set(corrected, [...(corrections.get(corrected) ?? []), next.seq]);
    }
    return corrections.get(seq) ?? [];
  };
}

/** What an earlier retraction tainted stays tainted, even if it had only seen its target. */
export function erasureRulings(state: BoardState, targets: readonly number[]): StandingRuling[] {
  return planDecision(state, "retract", targets).rulings.map((ruling) => ({
    ...ruling,
    erase: true,
    ...(ruling.targets.some(({ seq }) => isInChain(state.lineage.get(seq))) && { restartsChain: true }),
    targets: ruling.targets.map((target) => {
      const reach = new Set([...target.reach, ...(state.rulings.roots.get(target.seq)?.reach ?? [])]);
      return { ...target, reach: sorted(reach), exposed: target.exposed.filter((seq) => !reach.has(seq)) };
    }),
  }));
}

export function linksOf({ lineage }: BoardState, seqs: readonly number[]): Link[] {
  return seqs.flatMap((seq) => lineage.get(seq) ?? []);
}

function isInChain(link: Link | undefined): boolean {
  return link !== undefined && chainTopics.includes(link.topic);
}

function sorted(seqs: Iterable<number>): number[] {
  return [...new Set(seqs)].sort(ascending);
}
