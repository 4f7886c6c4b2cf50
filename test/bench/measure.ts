import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

/** One line of the results: a figure with its spread over the rounds, beside what it is compared with. */
export interface Row {
  work: string;
  unit: string;
  ours: number[];
  peer?: { name: string; values: number[] };
  note?: string;
}

export interface Settings {
  /** A built checkout of the first release, to run beside this one. */
  firstRelease: string | undefined;
  /** Below 1, the large benchmarks do only this share of their work. */
  share: number;
}

export const thisCheckout = fileURLToPath(new URL("../..", import.meta.url));

/** The URL of a checkout's built module. A benchmark that uses only these measures any release alike. */
export const built = (checkout: string, name: string): string => pathToFileURL(resolve(checkout, "dist", name)).href;

/** Every comparison writes the same 1 KB. */
export const payload = { text: "The quick brown fox jumps over the lazy dog. ".repeat(23).slice(0, 1013) };

export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? Number.NaN;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

export async function elapsedMs(step: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await step();
  return performance.now() - start;
}

/** Keeps `inFlight` calls going until `count` are done. */
export async function pump(count: number, inFlight: number, call: (index: number) => Promise<unknown>): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < count) await call(next++);
  };
  await Promise.all(Array.from({ length: inFlight }, lane));
}

/** Runs the contenders in turn, round after round, so that a slow spell hits them alike. The first round only warms up. */
export async function alternate(rounds: number, contenders: (() => Promise<number>)[]): Promise<number[][]> {
  const results = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      const value = await contender();
      if (round > 0) results[index]?.push(value);
    }
  }
  return results;
}

/** Looks four times a second, since looking without a pause would take the processor from the swarm. */
export async function untilIdle(swarm, timeoutMs: number): Promise<void> {
  for (const deadlineMs = Date.now() + timeoutMs; ; await setTimeout(250)) {
    try {
      return await swarm.idle({ timeoutMs: 0 });
    } catch (error) {
      if (error.code !== "timeout" || Date.now() > deadlineMs) throw error;
    }
  }
}

/** The most memory that a process has had resident. Linux only. */
export function peakMegabytes(pid: number | undefined): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

export function formatRow({ work, unit, ours, peer, note }: Row): string {
  const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const spread = (values: number[]): string =>
    `${figure(median(values))} ${unit}${values.length > 1 ? ` (${figure(Math.min(...values))}–${figure(Math.max(...values))})` : ""}`;
  const versus = peer
    ? [`${peer.name}: ${spread(peer.values)}`, `${(median(ours) / median(peer.values)).toFixed(2)}×`]
    : ["", ""];
  return `| ${[note ? `${work}; ${note}` : work, spread(ours), ...versus].join(" | ")} |`;
}
