import { graphlib, layout } from "@dagrejs/dagre";
import type { LineageGraph } from "../api.ts";

type Node = Pick<LineageGraph["nodes"][number], "seq" | "reliesOn" | "saw">;

export interface Layout {
  /** Too large for a card each: nodes are tiles, and only the edges of the one pointed at are drawn. */
  isDense: boolean;
  node: { width: number; height: number };
  width: number;
  height: number;
  /** Each node's top left corner. */
  corners: Map<number, { x: number; y: number }>;
  /** In a dense layout, where each generation starts and how many it holds. */
  generations: { x: number; count: number }[];
}

const cardsMax = 80;
const cardEdgesMax = 200;
const card = { width: 184, height: 88 };
const tile = { width: 132, height: 22 };

/** `nodes` are in board order, so parents come first. Lineage runs left to right. */
export function layOut(nodes: readonly Node[]): Layout {
  const edges = nodes.flatMap(({ seq, reliesOn, saw }) => [...reliesOn, ...saw].map((parent) => [parent, seq]));
  if (nodes.length > cardsMax || edges.length > cardEdgesMax) return tiles(nodes);
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 34, ranksep: 28 });
  for (const { seq } of nodes) graph.setNode(`n${seq}`, { ...card });
  for (const [parent, child] of edges) graph.setEdge(`n${parent}`, `n${child}`, {});
  layout(graph);
  const corners: Layout["corners"] = new Map();
  for (const { seq } of nodes) {
    const { x = 0, y = 0 } = graph.node(`n${seq}`);
    corners.set(seq, { x: x - card.width / 2, y: y - card.height / 2 });
  }
  return { isDense: false, node: card, corners, generations: [], ...extentOf(corners, card) };
}

/** A layered layout of hundreds of siblings is one endless column, so each generation wraps into a block instead. */
function tiles(nodes: readonly Node[]): Layout {
  const depths = new Map<number, number>();
  const layers: number[][] = [];
  for (const { seq, reliesOn, saw } of nodes) {
    const depth = Math.max(-1, ...[...reliesOn, ...saw].map((parent) => depths.get(parent) ?? -1)) + 1;
    depths.set(seq, depth);
    layers[depth] ??= [];
    layers[depth].push(seq);
  }
  const rows = Math.ceil(Math.sqrt(nodes.length * 2.2));
  const corners: Layout["corners"] = new Map();
  const generations: Layout["generations"] = [];
  // A long chain has a generation for each entry, and reads better as one block.
  let x = 0;
  for (const layer of layers.length > 12 ? [layers.flat()] : layers) {
    generations.push({ x, count: layer.length });
    for (const [index, seq] of layer.entries()) {
      corners.set(seq, {
        x: x + Math.floor(index / rows) * (tile.width + 4),
        y: 64 + (index % rows) * (tile.height + 4),
      });
    }
    x += Math.ceil(layer.length / rows) * (tile.width + 4) + 48;
  }
  return { isDense: true, node: tile, corners, generations, ...extentOf(corners, tile) };
}

function extentOf(corners: Layout["corners"], node: Layout["node"]): Pick<Layout, "width" | "height"> {
  const all = [...corners.values()];
  return {
    width: Math.max(...all.map(({ x }) => x)) + node.width,
    height: Math.max(...all.map(({ y }) => y)) + node.height,
  };
}
