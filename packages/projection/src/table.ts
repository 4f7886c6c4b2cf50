import type { Store } from "@swarmboard/core";
import { LRUCache } from "lru-cache";

export type Query<Value> = (...params: (string | number)[]) => Value | undefined;

/** What a table needs of its database. */
interface Statements {
  define(sql: string): void;
  prepare<Value>(sql: string): Query<Value>;
  prepareWrite(sql: string): Query<never>;
  beforeCommit(flush: () => void): void;
  guard<Value>(step: () => Value): Value;
}

/** For each table, measured as JSON. */
const cachedCharactersMax = 4_000_000;
const charactersPerRow = 60;
const absent = Symbol("absent");

/**
 * JSON values by key. Each call into SQLite costs several microseconds, so reads are cached, and writes wait
 * in memory and go in as one statement.
 */
export class Table<Key extends number | string, Value> implements Store<Key, Value> {
  private readonly db: Statements;
  private readonly unwritten = new Map<Key, Value | typeof absent>();
  private readonly cache = new LRUCache<Key, (Value & {}) | typeof absent>({ maxSize: cachedCharactersMax });
  private readonly sql: Record<"get" | "after" | "keys" | "put" | "delete", Query<string>> & { count: Query<number> };
  /** Counted when first asked for, and kept up from then on. */
  private count: number | undefined;
  /** No row in the file has a greater number as its key. Most look-ups are of new entries, and end here. */
  private keyMax = -Infinity;

  constructor(db: Statements, name: string, keyType: "INTEGER" | "TEXT") {
    this.db = db;
    db.define(
      `CREATE TABLE ${name} (key ${keyType} PRIMARY KEY, value TEXT) ${keyType === "TEXT" ? "WITHOUT ROWID" : ""}`,
    );
    const page = `SELECT key, value FROM ${name} WHERE key > ? ORDER BY key LIMIT ?`;
    this.sql = {
      get: db.prepare(`SELECT value FROM ${name} WHERE key = ?`),
      count: db.prepare(`SELECT count(*) FROM ${name}`),
      keys: db.prepare(`SELECT json_group_array(key) FROM (SELECT key FROM ${name} ORDER BY key)`),
      after: db.prepare(`SELECT json_group_array(json_array(key, json(value))) FROM (${page})`),
      put: db.prepareWrite(`INSERT OR REPLACE INTO ${name} SELECT key, value FROM json_each(?)`),
      delete: db.prepareWrite(`DELETE FROM ${name} WHERE key IN (SELECT value FROM json_each(?))`),
    };
    if (keyType === "INTEGER") this.keyMax = db.prepare<number | null>(`SELECT max(key) FROM ${name}`)() ?? -Infinity;
    db.beforeCommit(() => this.flush());
  }

  get size(): number {
    if (this.count === undefined) {
      this.flush();
      this.count = this.sql.count() ?? 0;
    }
    return this.count;
  }

  get(key: Key): Value | undefined {
    let value: Value | typeof absent | undefined = this.unwritten.get(key) ?? this.cache.get(key);
    if (value === undefined) {
      if (typeof key === "number" && key > this.keyMax) return undefined;
      const json = this.sql.get(stored(key));
      const read = json === undefined ? absent : this.parse<Value>(json);
      this.remember(key, read, json);
      value = read;
    }
    return value === absent ? undefined : value;
  }

  has(key: Key): boolean {
    return this.get(key) !== undefined;
  }

  set(key: Key, value: Value): void {
    if (this.count !== undefined && !this.has(key)) this.count++;
    this.unwritten.set(key, value);
  }

  delete(key: Key): void {
    if (!this.has(key)) return;
    if (this.count !== undefined) this.count--;
    this.unwritten.set(key, absent);
  }

  /** In order. */
  keys(this: Table<number, Value>): number[] {
    this.flush();
    return this.parse(this.sql.keys() ?? "[]");
  }

  /** The first rows with a greater key, in order. */
  after(this: Table<number, Value>, key: number, countMax: number): [number, Value][] {
    this.flush();
    return this.parse(this.sql.after(key, countMax) ?? "[]");
  }

  /** Call it before reading the table with SQL of your own. */
  flush(): void {
    if (this.unwritten.size === 0) return;
    const rows: string[] = [];
    const deleted: (string | number)[] = [];
    for (const [key, value] of this.unwritten) {
      const json = value === absent ? undefined : JSON.stringify(value);
      if (json === undefined) deleted.push(stored(key));
      else rows.push(`${JSON.stringify(String(stored(key)))}:${JSON.stringify(json)}`);
      if (typeof key === "number") this.keyMax = Math.max(this.keyMax, key);
      this.remember(key, value, json);
    }
    if (rows.length > 0) this.sql.put(`{${rows.join()}}`);
    if (deleted.length > 0) this.sql.delete(JSON.stringify(deleted));
    this.unwritten.clear();
  }

  private remember(key: Key, value: Value | typeof absent, json = ""): void {
    // A very large value is the dearest to read again, so it is always let in.
    const size = Math.min(charactersPerRow + json.length, cachedCharactersMax / 8);
    this.cache.set(key, value ?? absent, { size });
  }

  private parse<Parsed>(json: string): Parsed {
    return this.db.guard(() => JSON.parse(json));
  }
}

/** A name is stored as JSON, because SQLite's text cannot hold a NUL or half a surrogate pair. */
function stored(key: number | string): number | string {
  return typeof key === "number" ? key : JSON.stringify(key);
}
