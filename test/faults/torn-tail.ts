// A single broker has no other copy to repair a torn tail from, so records are lost for good. This run checks what
// must hold even then: the loss is refused until it is recovered, and no new entry takes a lost one's number or verdict.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { auditHistory, readHistory } from "@swarmboard/audit";
import { boardOf, openConnection, untilIdle, VerdictLog } from "@swarmboard/board";
import { loadSwarm, type Swarm } from "@swarmboard/config";
import { builtIn, hasCode } from "@swarmboard/core";
import { recoverBoard, startLocalSwarm, stateFolderOf } from "@swarmboard/deploy";
import { lastBlockOf, tearTail } from "./nemesis.ts";
import { type Random, seeded } from "./schedule.ts";

/** One start of the swarm. */
export interface Uptime {
  /** The board's length when the last one ended, and whether `up` then refused the torn board. */
  tear?: { reached: number; wasRefused: boolean };
  /** What was acknowledged during it. */
  written: Claim[];
  /** Every entry once the swarm was idle. */
  found: (Claim & { standing: string; verdict: string | undefined })[];
  /** The audit's `misapplied` findings. */
  misapplied: number[];
}

interface Claim {
  seq: number;
  id: string;
  isTrue: boolean;
}

const yaml = `
board: torn
topics: { findings: { claims: text, held: true, policy: { supported: release, contradicted: ignore } } }
verifier: { sources: { folders: sources } }`;
const claimOf = (isTrue: boolean): string => `The plant employs ${isTrue ? 240 : 900} people.`;

export async function runTornTails(seed: number, tears: number): Promise<Uptime[]> {
  const random = seeded(seed);
  const folder = await mkdtemp(join(tmpdir(), "swarmboard-torn-"));
  try {
    await mkdir(join(folder, "sources"));
    await writeFile(join(folder, "sources/plant.txt"), claimOf(true));
    await writeFile(join(folder, "swarm.yaml"), yaml);
    const swarm = await loadSwarm(folder);
    let last = await runOnce(swarm, random, 0);
    const uptimes = [last.uptime];
    while (uptimes.length <= tears) {
      await tear(swarm, random);
      const wasRefused = await isRefused(swarm);
      await recoverBoard(swarm, { stateFolder: stateFolderOf(folder) });
      const { reached } = last;
      last = await runOnce(swarm, random, uptimes.length);
      uptimes.push({ ...last.uptime, tear: { reached, wasRefused } });
    }
    return uptimes;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Returns each violation as a sentence. */
export function checkTornTails(uptimes: Uptime[]): string[] {
  return uptimes.flatMap((uptime, at) =>
    [...violations(uptime, uptimes[at - 1])].map((text) => `start ${at + 1}: ${text}`),
  );
}

function* violations({ tear, written, found, misapplied }: Uptime, before: Uptime | undefined): Generator<string> {
  const isFound = ({ seq, id }: Claim) => found.some((entry) => entry.seq === seq && entry.id === id);
  if (tear && !tear.wasRefused) yield "the torn board was not refused";
  for (const claim of written) {
    if (claim.seq <= (tear?.reached ?? 0)) yield `#${claim.seq} was used twice`;
    if (!isFound(claim)) yield `#${claim.seq} is missing, with no tear since`;
  }
  const lost = before?.found.find((claim) => !isFound(claim));
  const after = before?.found.find((claim) => lost && claim.seq > lost.seq && isFound(claim));
  if (after) yield `#${lost.seq} is lost, and #${after.seq} after it is not`;
  for (const { seq, isTrue, standing, verdict } of found) {
    const wanted = isTrue ? "supported and live" : "contradicted and held";
    if (`${verdict} and ${standing}` !== wanted) yield `#${seq} is ${verdict} and ${standing}, not ${wanted}`;
  }
  for (const seq of misapplied) yield `the ruling #${seq} falls on another entry`;
}

async function runOnce(swarm: Swarm, random: Random, number: number): Promise<{ uptime: Uptime; reached: number }> {
  const local = await startLocalSwarm(swarm, { onLine() {} });
  try {
    const operator = await openConnection({ ...local.access(builtIn.operator), wait: true });
    try {
      const written: Claim[] = [];
      for (let count = 0; count < 8; count++) {
        const [id, isTrue] = [`${number}.${count}`, random() < 0.5];
        const body = { id, isTrue, text: claimOf(isTrue) };
        const { seq } = await boardOf(operator).append("findings", body, { sources: ["file:sources/plant.txt"] });
        written.push({ seq, id, isTrue });
      }
      await untilIdle(operator, () => new Set([builtIn.verifier, builtIn.review]), 120_000);
      const { entries, position } = await operator.read<Omit<Claim, "seq">>();
      const verdicts = new VerdictLog(operator.session);
      const found = await Promise.all(
        entries.map(async ({ seq, body, standing }) => {
          return { seq, id: body.id, isTrue: body.isTrue, standing, verdict: (await verdicts.latest(seq))?.verdict };
        }),
      );
      const { findings } = await auditHistory(await readHistory(operator));
      const misapplied = findings.filter(({ kind }) => kind === "misapplied").map(({ seq }) => seq);
      return { uptime: { written, found, misapplied }, reached: position };
    } finally {
      await operator.session.close();
    }
  } finally {
    await local.stop();
  }
}

/** Cuts anywhere in the latest records. The broker's index, which a crash does not write, goes half the time. */
async function tear(swarm: Swarm, random: Random): Promise<void> {
  const data = join(stateFolderOf(swarm.folder), "data");
  await tearTail(data, 1 + Math.floor(random() * 3000));
  if (random() < 0.5) await rm(join(await lastBlockOf(data), "../index.db"), { force: true });
}

async function isRefused(swarm: Swarm): Promise<boolean> {
  try {
    await (await startLocalSwarm(swarm, { onLine() {}, include: () => false })).stop();
    return false;
  } catch (error) {
    if (hasCode(error, "board_truncated")) return true;
    throw error;
  }
}
