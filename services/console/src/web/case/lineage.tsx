import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { Maximize, Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Card, type LineageGraph, useLive } from "../api.ts";
import { RowText, standings } from "../parts/badges.tsx";
import { Panel, Pending } from "../parts/states.tsx";
import { authorOf, number, spoken } from "../wording.ts";
import { Edges } from "./edges.tsx";
import { type Layout, layOut } from "./layout.ts";

type Node = LineageGraph["nodes"][number];

interface GraphProps {
  /** The entry to pick out. */
  seq?: number;
  linkTo(seq: number): string;
}

const margin = 20;
const heightMax = 480;

export function Lineage({ path, seq, linkTo }: GraphProps & { path: string }): JSX.Element {
  const query = useLive<LineageGraph>(path);
  const nodes = query.data?.nodes ?? [];
  const legend = (
    <p class="badges">
      {(Object.keys(standings) as Card["standing"][]).map((standing) => {
        const count = nodes.filter((node) => node.standing === standing).length;
        return count === 0 ? null : (
          <span key={standing} class={`badge standing ${standing}`} title={standings[standing]}>
            {number(count)} {standing}
          </span>
        );
      })}
    </p>
  );
  return (
    <Panel title="Lineage" aside={nodes.length > 1 && legend}>
      {!query.data && <Pending query={query} />}
      {nodes.length === 1 && <p class="quiet">It relies on no entry, and nothing is built on it.</p>}
      {nodes.length > 1 && <Graph nodes={nodes} seq={seq} linkTo={linkTo} />}
      {query.data?.isCut && (
        <p class="quiet">
          {seq
            ? "Only the nearest entries are drawn. A ruling reaches them all."
            : "Only some of its entries are drawn."}
        </p>
      )}
    </Panel>
  );
}

function Graph({ nodes, seq, linkTo }: GraphProps & { nodes: Node[] }): JSX.Element {
  const shape = nodes.map((node) => node.seq).join();
  const plan = useMemo(() => layOut(nodes), [shape]);
  const { frame, sheet, scaleBy, fit } = useZoom(plan);
  const [pointed, setPointed] = useState<number>();
  const drawn = useMemo(
    () =>
      nodes.map((node) => (
        <Box key={node.seq} node={node} plan={plan} isFocus={node.seq === seq} to={linkTo(node.seq)} />
      )),
    [nodes, plan],
  );
  const point = ({ target }: Event): void =>
    setPointed(Number((target as Element).closest<HTMLElement>("[data-seq]")?.dataset.seq) || undefined);
  return (
    <div class="graph">
      <div ref={frame} class="frame" onPointerOver={point} onFocusIn={point}>
        <div ref={sheet} class="sheet">
          {plan.generations.map(({ x, count }) => (
            <b key={x} class="generation" title="Entries in this generation" style={{ left: x }}>
              {number(count)}
            </b>
          ))}
          {drawn}
          <Edges nodes={nodes} plan={plan} pointed={pointed} />
        </div>
      </div>
      <div class="zoom">
        <button type="button" class="icon" title="Zoom in" onClick={() => scaleBy(1.5)}>
          <Plus size={14} />
        </button>
        <button type="button" class="icon" title="Zoom out" onClick={() => scaleBy(1 / 1.5)}>
          <Minus size={14} />
        </button>
        <button type="button" class="icon" title="Fit" onClick={fit}>
          <Maximize size={13} />
        </button>
      </div>
    </div>
  );
}

function Box({ node, plan, isFocus, to }: { node: Node; plan: Layout; isFocus: boolean; to: string }): JSX.Element {
  const { x: left, y: top } = plan.corners.get(node.seq) ?? {};
  const standing = node.kind === "tombstone" && node.standing === "live" ? "Withdrawal" : spoken(node.standing);
  return (
    <a
      class={`node ${node.standing} ${plan.isDense ? "tile" : ""}`}
      style={{ left, top, ...plan.node }}
      href={to}
      draggable={false}
      data-seq={node.seq}
      aria-current={isFocus}
      title={`${authorOf(node)}, on ${node.topic}`}
    >
      <p>
        <b>#{node.seq}</b>
        {!plan.isDense && <bdi>{authorOf(node)}</bdi>}
        <em>{standing}</em>
      </p>
      {!plan.isDense && (
        <p class="excerpt" dir="auto">
          <RowText row={node} />
        </p>
      )}
    </a>
  );
}

/** Drag to pan, Ctrl and the wheel to zoom. It fits the graph as it grows, until the reviewer moves it. */
function useZoom(plan: Layout) {
  const frame = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const isMoved = useRef(false);
  const behaviour = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .scaleExtent([0.05, 2])
        .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
        .clickDistance(4)
        .on("zoom", ({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLDivElement, unknown>) => {
          if (sourceEvent) isMoved.current = true;
          if (sheet.current) sheet.current.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
        }),
    [],
  );
  const surface = () => select(frame.current as HTMLDivElement);
  const fit = (): void => {
    const element = frame.current;
    if (!element) return;
    const scale = Math.min(
      1,
      (element.clientWidth - 2 * margin - 30) / plan.width,
      (heightMax - 2 * margin) / plan.height,
    );
    const height = Math.max(130, plan.height * scale + 2 * margin);
    element.style.height = `${height}px`;
    const corner = [(element.clientWidth - 30 - plan.width * scale) / 2, (height - plan.height * scale) / 2] as const;
    surface().call(behaviour.transform, zoomIdentity.translate(...corner).scale(scale));
    isMoved.current = false;
  };
  useLayoutEffect(() => void surface().call(behaviour), [behaviour]);
  useLayoutEffect(() => {
    const refit = (): void => void (isMoved.current || fit());
    refit();
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  }, [plan]);
  const scaleBy = (factor: number): void => {
    isMoved.current = true;
    surface().call(behaviour.scaleBy, factor);
  };
  return { frame, sheet, scaleBy, fit };
}
