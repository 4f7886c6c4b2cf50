import {
  ascending,
  dependenciesOf,
  isCorrectionOrRepair,
  type Lineage,
  type Link,
  type RulingTarget,
} from "@swarmboard/core";
import { PackedLists } from "./packed.ts";

/** The whole board's lineage, read downwards. */
export class Descendants {
  private readonly lineage: Lineage;
  private readonly reliers = new PackedLists();
  private readonly viewers = new PackedLists();

  constructor(lineage: Lineage) {
    this.lineage = lineage;
  }

  add(link: Link): void {
    for (const parent of dependenciesOf(link)) this.reliers.add(parent, link.seq);
    for (const parent of link.saw) this.viewers.add(parent, link.seq);
  }

  /** What relies on `seq` directly, receipts included. */
  dependents(seq: number): Link[] {
    return this.reliers.get(seq).flatMap((child) => this.lineage.get(child) ?? []);
  }

  /** What trouble with `root` reaches. With `includeExposed`, having seen it counts as relying on it. */
  reach(root: number, includeExposed = false): RulingTarget {
    const reached = new Set([root]);
    const exposed = new Set<number>();
    const admits = (seq: number): boolean => {
      const link = this.lineage.get(seq);
      return (
        link !== undefined && link.kind !== "receipt" && !(isCorrectionOrRepair(link) && link.supersedes.seq === root)
      );
    };
    for (const seq of reached) {
      for (const child of this.reliers.get(seq)) if (admits(child)) reached.add(child);
      for (const child of this.viewers.get(seq)) if (admits(child)) (includeExposed ? reached : exposed).add(child);
    }
    reached.delete(root);
    return {
      seq: root,
      reach: [...reached].sort(ascending),
      exposed: [...exposed].filter((seq) => !reached.has(seq)).sort(ascending),
    };
  }
}
