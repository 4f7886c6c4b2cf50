import type { JSX } from "preact";
import type { LineageGraph } from "../api.ts";
import type { Layout } from "./layout.ts";

interface EdgesProps {
  nodes: LineageGraph["nodes"];
  plan: Layout;
  pointed: number | undefined;
}

/** Solid for "relies on", dotted for "saw", dashed and named for a replacement. */
export function Edges({ nodes, plan, pointed }: EdgesProps): JSX.Element {
  const { width, height } = plan.node;
  const edges = nodes.flatMap(({ seq, reliesOn, saw, supersedes }) =>
    [
      ...reliesOn.filter((from) => from !== supersedes?.seq).map((from) => ({ from, kind: "relies" })),
      ...saw.map((from) => ({ from, kind: "saw" })),
      ...(supersedes ? [{ from: supersedes.seq, kind: supersedes.reason }] : []),
    ].flatMap(({ from, kind }) => {
      const [a, b] = [plan.corners.get(from), plan.corners.get(seq)];
      const isLit = from === pointed || seq === pointed;
      return a && b && (isLit || !plan.isDense) ? [{ id: `${from} ${seq} ${kind}`, kind, a, b, isLit }] : [];
    }),
  );
  return (
    <svg class="edges" aria-hidden="true">
      <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0L8 4L0 8z" />
      </marker>
      {edges.map(({ id, kind, a, b, isLit }) => {
        const isAbove = a.y < b.y;
        const isStacked = Math.abs(a.x - b.x) < width;
        const [x1, y1] = isStacked ? [a.x + width / 2, a.y + (isAbove ? height : 0)] : [a.x + width, a.y + height / 2];
        const [x2, y2] = isStacked ? [b.x + width / 2, b.y + (isAbove ? 0 : height)] : [b.x, b.y + height / 2];
        const middle = (x1 + x2) / 2;
        const path = isStacked
          ? `M${x1} ${y1}L${x2} ${y2}`
          : `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
        const isNamed = kind !== "relies" && isStacked && Math.abs(y2 - y1) < height;
        return (
          <g key={id} class={`${kind} ${isLit ? "lit" : ""}`}>
            <path d={path} marker-end="url(#arrow)" />
            {isNamed && !plan.isDense && (
              <text x={middle + 8} y={(y1 + y2) / 2 + 4}>
                {kind}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
