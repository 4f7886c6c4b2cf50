// Runs tasks in two worker processes: one for quick tasks, and one for those that turn out slow, so that an
// ordinary claim never waits for a costly one. They are processes because a thread that runs out of memory can
// take its whole process with it.
import { join } from "node:path";
import { packageFolder } from "@swarmboard/config";
import { messageOf } from "@swarmboard/core";
import workerpool, { type Pool } from "workerpool";
import { FairQueue, type Release } from "./fair-queue.ts";
import { OverCap } from "./interruptions.ts";
import type { Check, Shares } from "./shares.ts";
import type { Tasks } from "./tasks.ts";

export interface Caps {
  entryMsMax: number;
  entryMemoryMax: number;
}

/** A task must leave the quick worker after the first time if a smaller one is waiting, and after the second in any case. */
const quickMsMax = { contended: 400, alone: 1500 };
const largeSourceBytes = 512 * 1024;
const tickMs = 50;
const idleMsMax = 60_000;
const evicted = Symbol("evicted");

export class Workers {
  private readonly caps: Caps;
  private readonly shares: Shares;
  private readonly quick = new FairQueue(1);
  private readonly slow = new FairQueue(1);
  /** Each has one process, so that a large task never takes the one that is ready for quick tasks. */
  private pools: { quick?: Pool | undefined; slow?: Pool | undefined } = {};
  private closeTimer: NodeJS.Timeout | undefined;
  private readonly idleTimer = setTimeout(() => {
    if (this.quick.isIdle && this.slow.isIdle) void this.close();
  }, idleMsMax).unref();

  constructor(caps: Caps, shares: Shares) {
    this.caps = caps;
    this.shares = shares;
  }

  /** Charges the task to `check`. Rejects with `OverCap`, `Deferred` or the signal's reason. */
  async run<Name extends keyof Tasks>(
    check: Check,
    name: Name,
    args: Parameters<Tasks[Name]>,
    signal: AbortSignal = check.signal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const isLarge = name === "parseContent" ? check.bytes > largeSourceBytes : !check.isSmall;
    // Evicting a task costs a new process, so a large one tries the quick worker only if another writer has the slow one.
    const isSlow = (): boolean =>
      check.isSlow || (isLarge && (this.slow.isIdle || this.shares.hasSlowTasks(check.writer)));
    if (!isSlow()) {
      const release = await this.quick.acquire(check.writer, check.bytes, signal);
      try {
        const result = isSlow() ? evicted : await this.execute(check, [name, args], signal, release);
        if (result !== evicted) return result as never;
      } finally {
        release();
      }
    }
    this.shares.requireSlowShare(check);
    check.slowTasks++;
    let release: Release | undefined;
    try {
      release = await this.slow.acquire(check.writer, check.bytes, signal);
      return (await this.execute(check, [name, args], signal)) as never;
    } finally {
      check.slowTasks--;
      release?.();
    }
  }

  /** Ends the processes, and with them their caches, as soon as no task is running. */
  closeWhenIdle(): void {
    clearTimeout(this.closeTimer);
    if (this.quick.isIdle && this.slow.isIdle) void this.close();
    else this.closeTimer = setTimeout(() => this.closeWhenIdle(), tickMs).unref();
  }

  /** Ends the processes. The next task starts new ones. */
  async close(): Promise<void> {
    const { quick, slow } = this.pools;
    this.pools = {};
    await Promise.all([endPool(quick), endPool(slow)]);
  }

  /** Starts the quick worker's process now, so that the next ordinary claim does not wait for it. */
  private warmUp(): void {
    this.pools.quick ??= createPool(this.caps.entryMemoryMax);
    this.pools.quick.exec("methods").catch(() => {});
  }

  /** A task that outstays the quick worker goes on as the slow task if there is none, and is evicted otherwise. */
  private async execute(
    check: Check,
    [name, args]: [keyof Tasks, unknown[]],
    signal: AbortSignal,
    leaveQuick?: Release,
  ): Promise<unknown> {
    signal.throwIfAborted();
    let startedMs: number | undefined;
    let chargedMs = 0;
    let leaveSlow: Release | undefined;
    let errors = "";
    const on = (event: "started" | { stderr?: string }): void => {
      if (event === "started") startedMs = performance.now();
      else errors = (errors + (event.stderr ?? "")).slice(0, 4000);
    };
    const charge = (): void => {
      const ranMs = startedMs === undefined ? 0 : performance.now() - startedMs;
      check.workerMs += ranMs - chargedMs;
      chargedMs = ranMs;
    };
    let lane: "quick" | "slow" = leaveQuick ? "quick" : "slow";
    const pool = this.pools[lane] ?? createPool(this.caps.entryMemoryMax);
    this.pools[lane] = pool;
    // Documents travel as JSON, which Node reads several times faster than its own format. Only bytes cannot.
    const isParse = name === "parseContent";
    const running = pool.exec("run", [name, isParse ? args : JSON.stringify(args)], { on });
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        running.then(
          (result) => resolve(isParse ? JSON.parse(result) : result),
          (error: unknown) => {
            const isOutOfMemory = /out of memory|SIGABRT|SIGTRAP|SIGKILL/.test(errors + messageOf(error));
            reject(isOutOfMemory ? OverCap.memory(this.caps.entryMemoryMax) : error);
          },
        );
        timer = setInterval(() => {
          charge();
          if (signal.aborted) return reject(signal.reason);
          if (check.workerMs > this.caps.entryMsMax) return reject(OverCap.time(this.caps.entryMsMax));
          if (!leaveQuick || leaveSlow) return;
          if (chargedMs < (this.quick.hasWaiterBelow(check.bytes) ? quickMsMax.contended : quickMsMax.alone)) return;
          check.isSlow = true;
          leaveSlow = this.slow.tryAcquire();
          if (!leaveSlow) return resolve(evicted);
          check.slowTasks++;
          lane = "slow";
          this.pools = { quick: this.pools.slow, slow: pool };
          this.warmUp();
          leaveQuick();
        }, tickMs);
      });
    } finally {
      clearInterval(timer);
      charge();
      if (running.pending) {
        if (this.pools[lane] === pool) this.pools[lane] = undefined;
        void endPool(pool);
        if (lane === "quick" && !signal.aborted) this.warmUp();
      }
      if (leaveSlow) check.slowTasks--;
      leaveSlow?.();
      this.idleTimer.refresh();
    }
  }
}

async function endPool(pool: Pool | undefined): Promise<void> {
  await pool?.terminate(true, 2000).catch(() => {});
}

function createPool(heapBytesMax: number): Pool {
  return workerpool.pool(join(packageFolder(), "dist", "verifier-worker.js"), {
    workerType: "process",
    maxWorkers: 1,
    workerTerminateTimeout: 10,
    emitStdStreams: true,
    forkOpts: {
      execArgv: [
        `--max-old-space-size=${Math.ceil(heapBytesMax / 1024 ** 2)}`,
        "--max-semi-space-size=4",
        "--expose-gc",
      ],
      serialization: "advanced",
      // Parsers get none of our secrets. The image sets OPENSSL_CONF because some builds of Node need it to start.
      env: { OPENSSL_CONF: process.env.OPENSSL_CONF },
    },
  });
}
