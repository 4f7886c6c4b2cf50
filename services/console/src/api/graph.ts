import { ascending, dependenciesOf, isCorrectionOrRepair, type Link } from "@swarmboard/core";
import type { BoardState } from "@swarmboard/projection";
import { cardOf } from "./cards.ts";
import type { Excerpts } from "./excerpts.ts";
import type { LineageGraph } from "./shapes.ts";

const descendantsMax = 2000;
const ancestorsMax = 40;
const viewersMax = 40;
const nodesWithTextMax = 80;

/** What an entry relies on, all that is built on it or on its corrections, and what merely saw it. */
export function lineageOf(state: BoardState, root: Link): LineageGraph {
  const { lineage, descendants } = state;
  const links = new Map<number, Link>();
  let isCut = false;
  const grow = (max: number, next: (link: Link) => (Link | undefined)[]): void => {
    const found = new Map([[root.seq, root]]);
    for (const link of found.values()) {
      links.set(link.seq, link);
      for (const other of next(link)) {
        if (!other || other.kind === "receipt" || found.has(other.seq)) continue;
        if (found.size > max) isCut = true;
        else found.set(other.seq, other);
      }
    }
  };
  grow(descendantsMax, ({ seq }) => {
    const later = lineage.successor(seq);
    return [later && isCorrectionOrRepair(later) ? later : undefined, ...descendants.dependents(seq)];
  });
  const built = new Set(links.keys());
  if (isCorrectionOrRepair(root))
    for (const old of [lineage.get(root.supersedes.seq) ?? []].flat()) links.set(old.seq, old);
  grow(ancestorsMax, (link) => dependenciesOf(link).map((seq) => lineage.get(seq)));
  const viewers = descendants.reach(root.seq).exposed.filter((seq) => !links.has(seq));
  isCut ||= viewers.length > viewersMax;
  const onlySaw = new Set(viewers.slice(0, viewersMax));
  for (const link of [...onlySaw].flatMap((seq) => lineage.get(seq) ?? [])) links.set(link.seq, link);
  const sawOf = (link: Link): number[] =>
    onlySaw.has(link.seq) ? link.saw.filter((seq) => built.has(seq)).slice(0, 1) : [];
  return { nodes: nodesOf(state, links, sawOf), isCut };
}

/** The latest of a task's entries, and the entries of other tasks that those rely on directly. */
export function taskLineageOf(state: BoardState, seqs: readonly number[]): LineageGraph {
  const find = (wanted: readonly number[]): Link[] =>
    wanted.flatMap((seq) => state.lineage.get(seq) ?? []).filter(({ kind }) => kind !== "receipt");
  const own = find(seqs);
  const links = new Map(own.slice(-descendantsMax).map((link) => [link.seq, link]));
  const outside = find([...new Set([...links.values()].flatMap(dependenciesOf))].filter((seq) => !links.has(seq)));
  for (const link of outside.slice(0, ancestorsMax)) links.set(link.seq, link);
  return {
    nodes: nodesOf(state, links, () => []),
    isCut: own.length > descendantsMax || outside.length > ancestorsMax,
  };
}

/** A small graph is drawn with the start of each entry's text. */
export async function withText(graph: LineageGraph, excerpts: Excerpts): Promise<LineageGraph> {
  return graph.nodes.length > nodesWithTextMax ? graph : { ...graph, nodes: await excerpts.rows(graph.nodes) };
}

function nodesOf(state: BoardState, links: Map<number, Link>, sawOf: (link: Link) => number[]): LineageGraph["nodes"] {
  const standings = state.standings();
  return [...links.values()]
    .sort((a, b) => ascending(a.seq, b.seq))
    .map((link) => ({
      ...cardOf(state, standings, link),
      reliesOn: dependenciesOf(link).filter((seq) => links.has(seq)),
      saw: sawOf(link),
    }));
}
