// A board in memory with a virtual clock, on which the real state machine and real members run.
import { createHash, createPrivateKey, createPublicKey, sign } from "node:crypto";
import {
  type Ask,
  applyEntry,
  type Chain,
  dutyOf,
  emptyChain,
  type LogEntry,
  type Member,
  perform,
  type Rules,
  type SealedBlock,
  type Sign,
  type Verify,
} from "@swarmboard/consensus";

export interface KeyPair {
  publicKey: Uint8Array;
  sign: Sign;
}

export interface Signatures {
  keyPair(secret: string): KeyPair;
  verify?: Verify;
}

const pkcs8Prefix = Buffer.from("302e020100300506032b657004220420", "hex");

/** Real Ed25519, with keys that follow from a string. For simulations only: anyone who knows the string has the key. */
export const seededEd25519: Signatures = {
  keyPair(secret) {
    const seed = createHash("sha256").update(secret).digest();
    const key = createPrivateKey({ key: Buffer.concat([pkcs8Prefix, seed]), format: "der", type: "pkcs8" });
    const publicKey = createPublicKey(key).export({ format: "der", type: "spki" }).subarray(-32);
    return { publicKey, sign: (bytes) => sign(null, bytes, key) };
  },
};

export interface Simulation {
  chain: Chain;
  append(writer: string, task: string, body: unknown): LogEntry;
  /** Moves the clock, which no member notices until the next entry lands. */
  waitUntil(timeMs: number): void;
}

export function startSimulation(
  board: string,
  rules: Rules,
  members: readonly { name: string; publicKey: Uint8Array }[],
  options: { verify?: Verify | undefined; log?: LogEntry[] } = {},
): Simulation {
  const chain = emptyChain({ board, operator: "operator", verify: options.verify });
  let nowMs = 0;
  const append = (writer: string, task: string, body: unknown): LogEntry => {
    const entry = { position: chain.position + 1, timeMs: nowMs, writer, task, body };
    options.log?.push(entry);
    applyEntry(chain, entry);
    return entry;
  };
  const seats = members.map(({ name, publicKey }) => ({ name, keys: [Buffer.from(publicKey).toString("hex")] }));
  append("operator", "charter", { kind: "charter", rules, members: seats });
  return {
    chain,
    append,
    waitUntil(timeMs) {
      nowMs = Math.max(nowMs, timeMs);
    },
  };
}

/** Asks one question and lets the members act in the order given, until nobody owes anything. */
export async function simulateTask(
  simulation: Simulation,
  name: string,
  ask: Ask,
  members: readonly Member[],
): Promise<SealedBlock> {
  simulation.append("operator", name, ask);
  const task = simulation.chain.tasks.get(name);
  const [first] = members;
  if (!task || !first) throw new Error(`the question of task ${name} was refused`);
  // A message that the machine refuses leaves its duty open, and must not be sent for ever.
  const done = new Set<string>();
  for (;;) {
    const before = simulation.chain.position;
    const phase = task.awaited;
    for (const member of members) {
      // Each step starts again from the first member, so that the order given is the order of finishing.
      if (task.awaited !== phase) break;
      const duty = dutyOf(task, member.name);
      const step = `${member.name}/${duty?.attempt}/${duty?.round}/${duty?.kind}`;
      if (!duty || done.has(step)) continue;
      done.add(step);
      const message = await perform(task, duty, member);
      if (message) simulation.append(member.name, name, message);
    }
    if (simulation.chain.position > before) continue;
    if (task.result) return task.result;
    simulation.waitUntil(task.deadlineMs);
    simulation.append(first.name, name, await perform(task, { kind: "tick", attempt: 0, round: 0 }, first));
  }
}
