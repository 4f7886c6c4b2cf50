import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Stores } from "@swarmboard/core";
import Sqlite from "libsql";
import { type Query, Table } from "./table.ts";

/** Files up to this size are checked whole when opened. In a larger one, damage is found when it is read. */
const checkedBytesMax = 32 * 1024 ** 2;
/** Rewriting a larger file after an erasure would hold up its process for seconds. */
const rewrittenBytesMax = 64 * 1024 ** 2;
/** Replicas that share a folder each lock one of this many files. */
const filesMax = 16;

/**
 * One SQLite file, held by one process, with one transaction always open. After any error the rows in memory
 * may be ahead of those in the file, so every later call fails too, and `failed` tells the owner to start over.
 */
export class Database implements Stores {
  /** Undefined for a temporary database. */
  readonly path: string | undefined;
  readonly isNew: boolean;
  /** Set by a table whose rows are made from entries' content, so that `scrub` takes more care. */
  holdsContent = false;
  private readonly sqlite: Sqlite.Database;
  private readonly failure = new AbortController();
  private readonly flushes: (() => void)[] = [];

  private constructor(sqlite: Sqlite.Database, path: string | undefined) {
    this.sqlite = sqlite;
    this.path = path;
    // Losing the last commits to a power cut costs only the time to fold them again.
    sqlite.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    sqlite.exec("PRAGMA cache_size = -16384; PRAGMA cell_size_check = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE");
    this.isNew = this.prepare<number>("SELECT count(*) FROM sqlite_schema")() === 0;
  }

  /** Takes the first file in `folder` that no other process holds. One that is damaged is replaced. */
  static open(folder: string, onDamaged: (cause: unknown) => void = () => {}): Database {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (let number = 1; number <= filesMax; number++) {
      const path = pathOf(folder, number);
      try {
        const db = new Database(new Sqlite(path, { timeout: 0 }), path);
        const report = statSync(path).size > checkedBytesMax ? "ok" : db.prepare("PRAGMA integrity_check(1)")();
        if (report === "ok") return db;
        throw new Error(String(report));
      } catch (error) {
        if (codeOf(error) === "SQLITE_BUSY") continue;
        if (isDiskProblem(error)) throw error;
        onDamaged(error);
        removeFiles(path);
        return new Database(new Sqlite(path, { timeout: 0 }), path);
      }
    }
    throw new Error(`${filesMax} processes already keep a projection in ${folder}`);
  }

  /** Gone when the process ends. Unless `inMemory`, SQLite moves it to a private file as it grows. */
  static temporary(inMemory = false): Database {
    return new Database(new Sqlite(inMemory ? ":memory:" : ""), undefined);
  }

  get failed(): AbortSignal {
    return this.failure.signal;
  }

  bySeq<Value>(name: string): Table<number, Value> {
    return new Table(this, name, "INTEGER");
  }

  byName<Value>(name: string): Table<string, Value> {
    return new Table(this, name, "TEXT");
  }

  /** Creates tables and indexes in a new file. In an old one they must exist already. */
  define(sql: string): void {
    if (this.isNew) this.guard(() => this.sqlite.exec(sql));
  }

  /** The query answers with the first column of its first row. For several rows, select `json_group_array`. */
  prepare<Value>(sql: string): Query<Value> {
    const statement = this.guard(() => this.sqlite.prepare(sql).raw());
    return (...params) => this.guard(() => (statement.get(params) as [Value] | undefined)?.[0]);
  }

  prepareWrite(sql: string): Query<never> {
    const statement = this.guard(() => this.sqlite.prepare(sql));
    return (...params) => void this.guard(() => statement.run(params));
  }

  /** For a table that buffers its writes. */
  beforeCommit(flush: () => void): void {
    this.flushes.push(flush);
  }

  commit(): void {
    this.guard(() => {
      for (const flush of this.flushes) flush();
      this.sqlite.exec("COMMIT; BEGIN IMMEDIATE");
    });
  }

  /**
   * Commits, and clears away deleted rows: SQLite zeroes them in the file, and this empties the journal. Only a rewrite
   * of the file clears the stray copies that SQLite leaves when it moves rows between pages. It also removes the files
   * of replicas that are not running, which would keep their rows until they next start.
   */
  scrub(): void {
    this.commit();
    const bytes = this.prepare<number>("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")() ?? 0;
    const rewrite = this.holdsContent && bytes <= rewrittenBytesMax ? "VACUUM;" : "";
    this.guard(() => this.sqlite.exec(`COMMIT; ${rewrite} PRAGMA wal_checkpoint(TRUNCATE); BEGIN IMMEDIATE`));
    for (let number = 1; this.path && number <= filesMax; number++) {
      const path = pathOf(dirname(this.path), number);
      if (path !== this.path && existsSync(path)) removeUnlessHeld(path);
    }
  }

  /** Runs a step after whose failure the rows cannot be trusted. */
  guard<Value>(step: () => Value): Value {
    this.failed.throwIfAborted();
    try {
      return step();
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  fail(cause: unknown): void {
    this.failure.abort(cause);
  }

  /** Drops what is not committed. libsql keeps the file locked until its statements are garbage collected. */
  close(): void {
    this.fail(new Error("the projection is closed"));
    this.sqlite.close();
  }

  remove(): void {
    this.close();
    if (this.path) removeFiles(this.path);
  }
}

/** A failure that a new file in the same place would meet too. */
export function isDiskProblem(error: unknown): boolean {
  return /^(SQLITE_(FULL|IOERR|READONLY|CANTOPEN|PERM)|ENOSPC|EROFS|EACCES)/.test(codeOf(error));
}

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

function pathOf(folder: string, number: number): string {
  return join(folder, `projection-${number}.db`);
}

function removeUnlessHeld(path: string): void {
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(path, { timeout: 0 });
    sqlite.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE");
    removeFiles(path);
  } catch (error) {
    if (codeOf(error) !== "SQLITE_BUSY") removeFiles(path);
  } finally {
    sqlite?.close();
  }
}

function removeFiles(path: string): void {
  for (const ending of ["-wal", "-shm", ""]) rmSync(path + ending, { force: true });
}
