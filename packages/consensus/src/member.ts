// Which message is due from a member next, and how it is built. A member needs no state but its key.
import { createCipheriv, createHash } from "node:crypto";
import { isCertified } from "./chain.ts";
import { entryStatementOf } from "./decision.ts";
import { canonical } from "./digest.ts";
import {
  type Answer,
  type Card,
  commitmentOf,
  committedScores,
  type Message,
  type Place,
  type Scores,
  type Sign,
  signMessage,
  type Unsigned,
} from "./message.ts";
import { attemptOf, roundOf, type Task } from "./state.ts";
import { kindDue } from "./steps.ts";

/** The choices that the protocol leaves to a member. Each reads the task before it first awaits, since tasks move on. */
export interface Conduct {
  answer(task: Task, signal?: AbortSignal): Promise<Answer>;
  score(task: Task, signal?: AbortSignal): Promise<Scores>;
  vote(task: Task): { accept: boolean; reason: string };
}

export interface Member {
  name: string;
  sign: Sign;
  conduct: Conduct;
}

export interface Duty {
  kind: Message["kind"];
  attempt: number;
  round: number;
}

/** Hides the length of a short answer. */
const notePaddingBytes = 256;

export function dutyOf(task: Task, member: string): Duty | undefined {
  if (task.result) {
    const sealed = task.result.seals.some((seal) => seal.member === member);
    // The entry's seals must hold under the keys in force when it lands, so spare ones are of use.
    const isWanted = task.entrySeals !== undefined || !isCertified(task.result);
    const owed = task.members.includes(member) && !sealed && isWanted;
    return owed ? { kind: "seal", attempt: 0, round: 0 } : undefined;
  }
  if (!task.awaited.has(member)) return undefined;
  return { kind: kindDue(task), attempt: attemptOf(task).number, round: roundOf(task)?.number ?? 0 };
}

/**
 * The signed message for a duty, or undefined if the member cannot open its own commitment because its key has
 * changed. Only a commit takes time, and only a commit can differ when repeated: send at most one.
 */
export async function perform(
  task: Task,
  duty: Duty,
  member: Member,
  signal?: AbortSignal,
): Promise<Message | undefined> {
  const place = { board: task.board, task: task.name, member: member.name };
  const message =
    duty.kind === "commit" ? await commit(task, duty, member, place, signal) : reply(task, duty, member, place);
  return message && signMessage(place, message, member.sign);
}

/** The commitment carries its value encrypted to the member itself, so a restart before the reveal loses nothing. */
async function commit(task: Task, duty: Duty, member: Member, place: Place, signal?: AbortSignal): Promise<Unsigned> {
  const { attempt, round } = duty;
  const { conduct } = member;
  const value = round === 0 ? await conduct.answer(task, signal) : committedScores(await conduct.score(task, signal));
  const { salt, key } = secretsOf(place, duty, member.sign);
  const digest = commitmentOf(place, attempt, round, salt, value);
  const json = Buffer.from(JSON.stringify(value));
  const padded = Buffer.alloc(Math.ceil(json.length / notePaddingBytes) * notePaddingBytes, " ");
  json.copy(padded);
  return { kind: "commit", attempt, round, digest, note: crypt(key, digest, padded).toString("base64") };
}

function reply(task: Task, duty: Duty, member: Member, place: Place): Unsigned | undefined {
  const { kind, attempt, round } = duty;
  if (kind === "tick") return { kind, attempt, round };
  if (kind === "seal") {
    if (!task.result) return undefined;
    const decision = task.entrySeals && Buffer.from(member.sign(entryStatementOf(task.result))).toString("base64");
    return { kind, attempt, round, hash: task.result.hash, ...(decision && { decision }) };
  }
  if (kind === "answer" || kind === "scores") return reveal(task, duty, member, place);
  const hash = roundOf(task)?.draft;
  if (!hash) return undefined;
  if (kind === "draft") return { kind, attempt, round, hash };
  return { kind: "vote", attempt, round, hash, ...member.conduct.vote(task) };
}

function reveal(task: Task, duty: Duty, member: Member, place: Place): Unsigned | undefined {
  const { attempt, round } = duty;
  const committed = task.commits.get(member.name);
  if (!committed) return undefined;
  const { salt, key } = secretsOf(place, duty, member.sign);
  let value: unknown;
  try {
    value = JSON.parse(crypt(key, committed.digest, Buffer.from(committed.note, "base64")).toString());
  } catch {
    return undefined;
  }
  if (round === 0) return { kind: "answer", attempt, round, salt, ...(value as Answer) };
  const scores = value as Card[] | Scores;
  return { kind: "scores", attempt, round, salt, ...(Array.isArray(scores) ? { cards: scores } : scores) };
}

/** Ed25519 is deterministic, so a signature that is never published is a secret the key can always make again. */
function secretsOf(place: Place, duty: Duty, sign: Sign): { salt: string; key: Buffer } {
  const secret = sign(Buffer.from(`swarmboard-consensus-secret/1\n${canonical([place, duty.attempt, duty.round])}`));
  const bytes = createHash("sha512").update(secret).digest();
  return { salt: bytes.toString("hex", 0, 32), key: bytes.subarray(32) };
}

/** AES-CTR is its own inverse. The commitment serves as both the nonce and the integrity check. */
function crypt(key: Buffer, digest: string, bytes: Buffer): Buffer {
  return createCipheriv("aes-256-ctr", key, Buffer.from(digest.slice(0, 32), "hex")).update(bytes);
}
