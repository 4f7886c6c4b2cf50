import type { Database } from "../database.ts";
import type { Query, Table } from "../table.ts";
import { bestOf } from "./best.ts";
import { wordsIn } from "./postings.ts";

/** Which model made the vectors. `probe` is its vector for a fixed text, since a server can swap models under a name. */
interface ModelIdentity {
  name: string;
  probe: number[];
}

const sameModelCosineMin = 0.98;

/**
 * Entries' embeddings, at a byte a dimension. The signs of all of them are also in memory: comparing those picks
 * the few that are worth reading. They do not follow from the board alone, so a rebuild has them made again.
 */
export class Vectors {
  private readonly model: Table<string, ModelIdentity>;
  private readonly progress: Table<string, number>;
  /** For each entry, its position and then its signs. Loaded when first needed. */
  private signs: { words: Uint32Array; used: number } | undefined;
  private readonly sql: Record<"put" | "drop" | "clear", Query<never>> & {
    signs: Query<Buffer | null>;
    cosines: Query<string>;
    cosine: Query<number | null>;
  };

  constructor(db: Database) {
    db.define("CREATE TABLE search_vectors (seq INTEGER PRIMARY KEY, signs BLOB, vector BLOB)");
    this.model = db.byName("search_model");
    this.progress = db.byName("search_embedded");
    this.sql = {
      put: db.prepareWrite("INSERT INTO search_vectors VALUES (?, unhex(?), vector8(?))"),
      drop: db.prepareWrite("DELETE FROM search_vectors WHERE seq IN (SELECT value FROM json_each(?))"),
      clear: db.prepareWrite("DELETE FROM search_vectors"),
      signs: db.prepare("SELECT CAST(group_concat(signs, '') AS BLOB) FROM search_vectors"),
      cosines: db.prepare(`WITH asked AS MATERIALIZED (SELECT vector8(?2) AS wanted)
        SELECT json_group_array(json_array(seq, coalesce(1 - vector_distance_cos(vector, wanted), 0)))
        FROM asked CROSS JOIN json_each(?1) CROSS JOIN search_vectors ON seq = value`),
      cosine: db.prepare("SELECT 1 - vector_distance_cos(vector32(?), vector32(?))"),
    };
  }

  /** Every entry through this position has been offered to the model. */
  get position(): number {
    return this.progress.get("position") ?? 0;
  }

  set position(seq: number) {
    this.progress.set("position", seq);
  }

  get dimensions(): number {
    return this.model.get("identity")?.probe.length ?? 0;
  }

  /** Drops all vectors if another model made them. */
  useModel({ name, probe }: ModelIdentity): void {
    const known = this.model.get("identity");
    if (known?.name === name && known.probe.length === probe.length) {
      const cosine = this.sql.cosine(JSON.stringify(known.probe), JSON.stringify(probe)) ?? 1;
      if (cosine >= sameModelCosineMin) return;
    }
    this.sql.clear();
    this.signs = undefined;
    this.position = 0;
    this.model.set("identity", { name, probe });
  }

  add(seq: number, vector: readonly number[]): void {
    const row = signsOf(seq, vector);
    this.sql.put(seq, Buffer.from(row.buffer).toString("hex"), JSON.stringify(vector));
    const { signs } = this;
    if (!signs) return;
    if (signs.used + row.length > signs.words.length) {
      const larger = new Uint32Array(2 * (signs.used + row.length));
      larger.set(signs.words);
      signs.words = larger;
    }
    signs.words.set(row, signs.used);
    signs.used += row.length;
  }

  remove(seqs: readonly number[]): void {
    this.sql.drop(JSON.stringify(seqs));
    this.signs = undefined;
  }

  /** The entries in scope whose signs agree most with the vector's. `scope` is above 0 at their positions. */
  nearest(vector: readonly number[], scope: Uint8Array, count: number): number[] {
    if (!this.signs) {
      const words = wordsIn(this.sql.signs() ?? Buffer.alloc(0));
      this.signs = { words, used: words.length };
    }
    const { words, used } = this.signs;
    const wanted = signsOf(0, vector);
    const agreements = new Float32Array(scope.length);
    for (let row = 0; row < used; row += wanted.length) {
      const seq = words[row] as number;
      if (!scope[seq]) continue;
      let differing = 0;
      for (let at = 1; at < wanted.length; at++)
        differing += countBits((words[row + at] as number) ^ (wanted[at] as number));
      agreements[seq] = 1 + vector.length - differing;
    }
    return bestOf(agreements, count).map(([seq]) => seq);
  }

  /** An entry that has no vector is left out. */
  cosines(vector: readonly number[], seqs: readonly number[]): Map<number, number> {
    return new Map(JSON.parse(this.sql.cosines(JSON.stringify(seqs), JSON.stringify(vector)) as string));
  }
}

function signsOf(seq: number, vector: readonly number[]): Uint32Array {
  const row = new Uint32Array(1 + Math.ceil(vector.length / 32));
  row[0] = seq;
  for (const [at, value] of vector.entries())
    if (value > 0) row[1 + (at >> 5)] = (row[1 + (at >> 5)] as number) | (1 << (at & 31));
  return row;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
