import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLogger, VerdictLog } from "@swarmboard/board";
import type { StoredMessage } from "@swarmboard/core";
import { Database, Projection, withProjection } from "@swarmboard/projection";
import { reviewModules } from "@swarmboard/review";
import type { TestBed } from "@swarmboard/testing";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Activity } from "../../services/console/src/tables/activity.ts";
import { Outbox } from "../../services/console/src/tables/outbox.ts";
import { RulingHistory } from "../../services/console/src/tables/ruling-history.ts";
import { PendingWork } from "../../services/review/src/pending-work.ts";
import { damages, restartReview, runHistory } from "./history.ts";

const modules = [...reviewModules, Activity, RulingHistory, Outbox];
const root = mkdtempSync(join(tmpdir(), "swarmboard-projection-"));
const newFolder = () => mkdtempSync(join(root, "p"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Recorded messages, of which only those through `end` are stored so far. */
class GrowingLog {
  constructor(messages, end = messages.length) {
    Object.assign(this, { messages, end });
  }
  position = async () => this.end;
  get = async (seq) => (seq <= this.end ? this.messages[seq - 1] : undefined);
  onStored = () => () => {};
  async *scan(_, { from }) {
    if (from <= this.end) yield this.messages.slice(from - 1, this.end);
  }
}

/** Every row of every table. */
function rowsOf(db) {
  const names = JSON.parse(db.prepare("SELECT json_group_array(name) FROM sqlite_schema WHERE type = 'table'")());
  const read = (name) => {
    const columns = name === "edges" ? "parent, child, kind, replaces" : "key, json(value)";
    return JSON.parse(db.prepare(`SELECT json_group_array(json_array(${columns})) FROM ${name}`)());
  };
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

// HISTORY_SEEDS=1,2,3 tries more.
describe.each((process.env.HISTORY_SEEDS ?? "7").split(",").map(Number))("the history of seed %i", (seed) => {
  let swarm: TestBed;
  let idleAt: number[];
  let recorded: Record<"board" | "verdicts", StoredMessage[]>;

  function sourceOf(board = new GrowingLog(recorded.board), log = new GrowingLog(recorded.verdicts)) {
    const { subjects, boardId } = swarm.operator.session;
    const verdicts = Object.assign(new VerdictLog(swarm.operator.session), { log });
    return {
      session: { subjects, boardId, log: createLogger({}), reconnections: 0, requireOpen() {} },
      board,
      verdicts,
    };
  }

  async function freshRows(source = sourceOf()) {
    const db = Database.temporary(true);
    const projection = new Projection(db, source, modules, new AbortController().signal);
    await projection.catchUp();
    projection.commit();
    return rowsOf(db);
  }

  /** Runs a service on a copy of the folder until it has caught up. Returns its rows, and how often it started anew. */
  async function serve(from, source = sourceOf(), used = modules) {
    const folder = newFolder();
    cpSync(from, folder, { recursive: true });
    const done = new AbortController();
    const result = { folder, rebuilds: 0, rows: undefined };
    class Watcher {
      static version = "watcher 1";
      constructor(db) {
        result.rebuilds += Number(db.isNew);
        Watcher.db = db;
      }
    }
    await withProjection(source, { folder, modules: [...used, Watcher], signal: done.signal }, (projection) => [
      projection.follow(async () => {
        projection.commit();
        result.rows = { ...rowsOf(Watcher.db), about: undefined };
        // Leaves nothing in the write-ahead log, as the end of a process does.
        Watcher.db.prepareWrite("COMMIT")();
        Watcher.db.prepare("PRAGMA wal_checkpoint(TRUNCATE)")();
        Watcher.db.prepareWrite("BEGIN")();
        done.abort();
      }),
    ]);
    return result;
  }

  beforeAll(async () => {
    ({ swarm, idleAt } = await runHistory(seed, 60));
    const all = async (log) => {
      const messages = [];
      for await (const batch of log.scan(">")) messages.push(...batch);
      return messages;
    };
    recorded = {
      board: await all(swarm.operator.log),
      verdicts: await all(new VerdictLog(swarm.operator.session).log),
    };
  });
  afterAll(() => swarm?.stop());

  test("a review that starts wherever the swarm was idle finds no work to issue", async () => {
    const board = new GrowingLog(recorded.board);
    let sawWork = false;
    for (const end of [...idleAt, ...idleAt.map((position) => position - 2)]) {
      board.end = end;
      const projection = new Projection(
        Database.temporary(true),
        sourceOf(board),
        reviewModules,
        new AbortController().signal,
      );
      await projection.catchUp();
      const { due } = projection.module(PendingWork).due(100, 100);
      if (idleAt.includes(end)) expect({ end, due }).toEqual({ end, due: [] });
      else sawWork ||= due.length > 0;
    }
    expect(sawWork).toBe(true);
  });

  test("a restart of the idle swarm writes nothing, with its file kept or lost", async () => {
    for (const damage of [damages.kept, damages.deleted]) {
      await restartReview(swarm, damage);
      // Its answer follows a whole round.
      await expect(swarm.rule("restore", 1)).rejects.toMatchObject({ code: "unknown_entry" });
      await swarm.idle();
      expect(await swarm.operator.log.position()).toBe(recorded.board.length);
    }
  });

  test("a projection equals a fresh fold, however its reads, commits and crashes fall", async () => {
    const fresh = await freshRows();
    for (const name of ["edges", "last_rerun", "wrong_entries", "history", "outbox_verdicts"])
      expect(fresh[name]).not.toEqual([]);
    const step = fc.record({ board: fc.nat(25), verdicts: fc.nat(5), commits: fc.boolean(), crashes: fc.boolean() });
    const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
      const source = sourceOf(new GrowingLog(recorded.board, 0), new GrowingLog(recorded.verdicts, 0));
      let folder = newFolder();
      let db = Database.open(folder);
      let projection = new Projection(db, source, modules, new AbortController().signal);
      for (const { board, verdicts, commits, crashes } of [
        ...steps,
        { board: Infinity, verdicts: Infinity, commits: true },
      ]) {
        source.board.end = Math.min(source.board.end + board, recorded.board.length);
        source.verdicts.log.end = Math.min(source.verdicts.log.end + verdicts, recorded.verdicts.length);
        await projection.catchUp();
        // Reads write buffered rows into the open transaction, and must change nothing.
        projection.module(PendingWork).due(5, 5);
        projection.state.cases.candidates("inbox", swarm.local.swarm);
        if (commits) projection.commit();
        if (!crashes) continue;
        const crashed = folder;
        folder = newFolder();
        cpSync(crashed, folder, { recursive: true });
        db = Database.open(folder, (cause) => expect.unreachable(String(cause)));
        projection = new Projection(db, source, modules, new AbortController().signal);
      }
      expect(rowsOf(db)).toEqual(fresh);
    });
    await fc.assert(property, { seed, numRuns: 12 });
  });

  test("a file is rebuilt if it is missing, damaged, of another version or ahead of its log, and only then", async () => {
    const whole = await serve(newFolder());
    for (const [name, damage] of Object.entries(damages)) {
      const folder = newFolder();
      cpSync(whole.folder, folder, { recursive: true });
      for (const file of readdirSync(folder)) if (file.endsWith(".db")) await damage(join(folder, file));
      const { rebuilds, rows } = await serve(folder);
      expect({ name, rebuilds, rows }).toEqual({ name, rebuilds: name === "kept" ? 0 : 1, rows: whole.rows });
    }
    expect(await serve(whole.folder, sourceOf(), reviewModules)).toMatchObject({ rebuilds: 1 });

    const shorter = () => sourceOf(new GrowingLog(recorded.board, recorded.board.length - 5));
    const last = { ...recorded.board.at(-1), data: Buffer.from("another message"), subject: "entry.history.x" };
    const rewritten = () => sourceOf(new GrowingLog([...recorded.board.slice(0, -1), last]));
    const fewerVerdicts = () => sourceOf(undefined, new GrowingLog(recorded.verdicts, 1));
    for (const source of [shorter, rewritten, fewerVerdicts]) {
      const { rebuilds, rows } = await serve(whole.folder, source());
      expect({ rebuilds, rows }).toEqual({ rebuilds: 1, rows: { ...(await freshRows(source())), about: undefined } });
    }
  });

  test("a projection whose folder cannot be made is kept in memory", async () => {
    const file = join(newFolder(), "file");
    writeFileSync(file, "");
    const done = new AbortController();
    let position = 0;
    await withProjection(sourceOf(), { folder: join(file, "folder"), modules, signal: done.signal }, (projection) => [
      projection.follow(async () => {
        position = projection.position;
        done.abort();
      }),
    ]);
    expect(position).toBe(recorded.board.length);
  });
});
