import {
  ascending,
  dependenciesOf,
  isCorrectionOrRepair,
  type Lineage,
  type Link,
  type RulingTarget,
} from "@swarmboard/core";
import type { Database } from "./database.ts";
import type { Query } from "./table.ts";

/** A receipt is never tainted, but it shows that an agent ran on its parents. */
const edgeKinds = { relies: 0, saw: 1, receipt: 2 };

/** From root ?1, along kinds up to ?2, at most ?3 entries. An entry that replaces the root owes it nothing. */
const walk = `WITH RECURSIVE reached(seq) AS (
  SELECT CAST(?1 AS INTEGER)
  UNION SELECT child FROM reached JOIN edges ON parent = seq WHERE kind <= ?2 AND replaces != ?1 LIMIT ?3)`;

/** The whole board's lineage, read downwards. */
export class Descendants {
  private readonly lineage: Lineage;
  private readonly sql: Record<"put" | "dependents" | "viewers" | "reach" | "exposed", Query<string>>;
  private unwritten: [parent: number, child: number, kind: number, replaces: number][] = [];

  constructor(db: Database, lineage: Lineage) {
    this.lineage = lineage;
    db.define(`CREATE TABLE edges (
      parent INTEGER, child INTEGER, kind INTEGER, replaces INTEGER, PRIMARY KEY (parent, child, kind)) WITHOUT ROWID`);
    this.sql = {
      put: db.prepareWrite(
        "INSERT OR IGNORE INTO edges SELECT value->>0, value->>1, value->>2, value->>3 FROM json_each(?)",
      ),
      dependents: db.prepare(`SELECT json_group_array(child) FROM edges WHERE parent = ? AND kind != ${edgeKinds.saw}`),
      viewers: db.prepare(`SELECT json_group_array(child) FROM edges WHERE parent = ? AND kind = ${edgeKinds.saw}`),
      reach: db.prepare(`${walk} SELECT json_group_array(seq) FROM reached WHERE seq != ?1`),
      exposed: db.prepare(`${walk} SELECT json_group_array(DISTINCT child) FROM reached JOIN edges ON parent = seq
        WHERE kind = ${edgeKinds.saw} AND replaces != ?1 AND child NOT IN reached`),
    };
    db.beforeCommit(() => this.flush());
  }

  add(link: Link): void {
    const isReceipt = link.kind === "receipt";
    const replaces = isCorrectionOrRepair(link) ? link.supersedes.seq : 0;
    for (const parent of dependenciesOf(link))
      this.unwritten.push([parent, link.seq, isReceipt ? edgeKinds.receipt : edgeKinds.relies, replaces]);
    for (const parent of isReceipt ? [] : link.saw) this.unwritten.push([parent, link.seq, edgeKinds.saw, replaces]);
    if (this.unwritten.length > 50_000) this.flush();
  }

  /** What relies on `seq` directly, receipts included, oldest first. */
  dependents(seq: number): Link[] {
    return this.select("dependents", seq).flatMap((child) => this.lineage.get(child) ?? []);
  }

  /** What saw `seq` itself and does not cite it, oldest first. */
  viewers(seq: number): Link[] {
    return this.select("viewers", seq).flatMap((child) => this.lineage.get(child) ?? []);
  }

  /** What relies on `root` at any depth, or the nearest `countMax` of it. */
  relying(root: number, countMax = Infinity): number[] {
    return this.select("reach", root, edgeKinds.relies, countMax === Infinity ? -1 : countMax + 1);
  }

  /** What trouble with `root` reaches. With `includeExposed`, having seen it counts as relying on it. */
  reach(root: number, includeExposed = false): RulingTarget {
    if (includeExposed) return { seq: root, reach: this.select("reach", root, edgeKinds.saw, -1), exposed: [] };
    return { seq: root, reach: this.relying(root), exposed: this.select("exposed", root, edgeKinds.relies, -1) };
  }

  private select(query: "dependents" | "viewers" | "reach" | "exposed", ...params: number[]): number[] {
    this.flush();
    return (JSON.parse(this.sql[query](...params) ?? "[]") as number[]).sort(ascending);
  }

  private flush(): void {
    if (this.unwritten.length > 0) this.sql.put(JSON.stringify(this.unwritten));
    this.unwritten = [];
  }
}
