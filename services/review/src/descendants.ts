import { ascending, footing, isMend, type Lineage, type Link, type RulingTarget } from "@swarmboard/core";

const none: readonly number[] = [];

/** The whole board's lineage, read downwards. */
export class Descendants {
  private readonly lineage: Lineage;
  private readonly reliers = new Map<number, number[]>();
  private readonly viewers = new Map<number, number[]>();

  constructor(lineage: Lineage) {
    this.lineage = lineage;
  }

  add(link: Link): void {
    for (const parent of footing(link)) append(this.reliers, parent, link.seq);
    for (const parent of link.saw) append(this.viewers, parent, link.seq);
  }

  /** What relies on `seq` directly, receipts included. */
  dependents(seq: number): Link[] {
    return (this.reliers.get(seq) ?? none).flatMap((child) => this.lineage.get(child) ?? []);
  }

  /** What trouble with `root` reaches. With `includeExposed`, having seen it counts as relying on it. */
  reach(root: number, includeExposed = false): RulingTarget {
    const reached = new Set([root]);
    const exposed = new Set<number>();
    const admits = (seq: number): boolean => {
      const link = this.lineage.get(seq);
      return link !== undefined && link.kind !== "receipt" && !(isMend(link) && link.supersedes.seq === root);
    };
    for (const seq of reached) {
      for (const child of this.reliers.get(seq) ?? none) if (admits(child)) reached.add(child);
      for (const child of this.viewers.get(seq) ?? none)
        if (admits(child)) (includeExposed ? reached : exposed).add(child);
    }
    reached.delete(root);
    return {
      seq: root,
      reach: [...reached].sort(ascending),
      exposed: [...exposed].filter((seq) => !reached.has(seq)).sort(ascending),
    };
  }
}

function append(index: Map<number, number[]>, parent: number, child: number): void {
  const children = index.get(parent);
  if (children) children.push(child);
  else index.set(parent, [child]);
}
