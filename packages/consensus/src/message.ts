// What may stand on the consensus topic, and how a member signs it.
import { createPublicKey, type KeyObject, verify } from "node:crypto";
import { z } from "zod";
import { canonical, digest } from "./digest.ts";
import {
  finalCharsMax,
  membersMax,
  questionCharsMax,
  reasonCharsMax,
  roundsMax,
  rulesSchema,
  textCharsMax,
} from "./rules.ts";

export type Sign = (bytes: Uint8Array) => Uint8Array;
/** Checks a signature against one raw public key. */
export type Verify = (bytes: Uint8Array, signature: Uint8Array, publicKey: Uint8Array) => boolean;

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const name = z.string().min(1).max(200);
const mark = z.int().min(0).max(10);

export const charterSchema = z
  .strictObject({
    kind: z.literal("charter"),
    rules: rulesSchema,
    /** Each member's raw Ed25519 public keys, in hex: two while one is rotated, and none once revoked. */
    members: z
      .array(z.strictObject({ name, keys: z.array(hash) }))
      .min(2)
      .max(membersMax),
  })
  .refine(({ members }) => new Set(members.map((member) => member.name)).size === members.length, "a name repeats")
  .refine(({ members, rules }) => rules.miners < members.length, "there must be more members than miners");
export type Charter = z.infer<typeof charterSchema>;

export const askSchema = z.strictObject({
  kind: z.literal("ask"),
  question: z
    .string()
    .max(questionCharsMax, `a question holds at most ${questionCharsMax} characters`)
    .regex(/\S/, "the question is empty"),
  choices: z.array(z.string().max(finalCharsMax).regex(/\S/, "a choice is empty")).min(2).max(100).optional(),
});
export type Ask = z.infer<typeof askSchema>;

/** `final` is the short answer that is counted, or null to abstain; `text` is the reasoning behind it. */
export const answerSchema = z.strictObject({
  final: z.string().max(finalCharsMax).regex(/\S/).nullable(),
  text: z.string().max(textCharsMax),
});
export interface Answer {
  final: string | null;
  text: string;
}

/** One miner's marks for one proposal. 10 is best on all three, so 10 for `redundancy` means none. */
export const marksSchema = z.object({ consistency: mark, redundancy: mark, relevance: mark });
export interface Marks {
  consistency: number;
  redundancy: number;
  relevance: number;
}

const firstCardSchema = z.strictObject({
  worker: name,
  ...marksSchema.shape,
  /** The miner will not sign for this text, whatever its answer. */
  veto: z.boolean(),
  reason: z.string().max(reasonCharsMax),
});
const cardSchema = firstCardSchema.extend({
  /** What the miner made of the final answer. Absent unless it read the proposal. */
  finding: z.enum(["right", "wrong", "unsure"]).optional(),
});
export type Card = z.infer<typeof cardSchema>;

const signature = z.string().max(128);
const signed = {
  attempt: z.int().min(0).max(10),
  /** 0 while answering; debate rounds count from 1. */
  round: z.int().min(0).max(roundsMax),
  signature,
};

const scores = z.strictObject({
  kind: z.literal("scores"),
  ...signed,
  salt: hash,
  cards: z.array(firstCardSchema).max(membersMax),
});
const seal = z.strictObject({ kind: z.literal("seal"), ...signed, hash });
const inEveryVersion = [
  z.strictObject({ kind: z.literal("commit"), ...signed, digest: hash, note: z.string().max(200_000) }),
  z.strictObject({ kind: z.literal("answer"), ...signed, salt: hash, ...answerSchema.shape }),
  z.strictObject({ kind: z.literal("draft"), ...signed, hash }),
  z.strictObject({
    kind: z.literal("vote"),
    ...signed,
    hash,
    accept: z.boolean(),
    reason: z.string().max(reasonCharsMax),
  }),
  /** Says nothing. Its broker timestamp shows everyone that a deadline has passed. */
  z.strictObject({ kind: z.literal("tick"), ...signed }),
] as const;

/** By version of the rules. */
export const messageSchemas = {
  1: z.discriminatedUnion("kind", [...inEveryVersion, scores, seal]),
  2: z.discriminatedUnion("kind", [
    ...inEveryVersion,
    scores.extend({
      cards: z.array(cardSchema).max(membersMax),
      /** A label for each of `wordingsOf`. Wordings with the same label are one answer. */
      groups: z
        .array(z.int().min(0))
        .max(2 * membersMax)
        .optional(),
    }),
    /** `decision` signs the entry that will announce the block, for readers who do not replay the chain. */
    seal.extend({ decision: signature.optional() }),
  ]),
};
export type Message = z.infer<(typeof messageSchemas)[2]>;

/** What one miner makes of a round's proposals. */
export type Scores = Pick<Extract<Message, { kind: "scores" }>, "cards" | "groups">;

/** The value that a miner commits to. Without groups it is the bare list of cards, as in version 1. */
export function committedScores({ cards, groups }: Scores): Card[] | Scores {
  return groups ? { cards, groups } : cards;
}

export type Unsigned<M = Message> = M extends Message ? Omit<M, "signature"> : never;

/** Where a message belongs. A signature or commitment made for one place is worthless in any other. */
export interface Place {
  board: string;
  task: string;
  member: string;
}

/** What a member signs. It is small, so that a block can hold it as evidence. */
export interface Statement extends Place {
  kind: Message["kind"];
  attempt: number;
  round: number;
  /** Digest of the rest of the message. */
  content: string;
}

export function statementOf(place: Place, message: Unsigned & { signature?: string; decision?: string }): Statement {
  // A seal's `decision` is a signature itself. Leaving it out keeps certificates the same in every version.
  const { kind, attempt, round, signature: _signature, decision: _decision, ...content } = message;
  return { board: place.board, task: place.task, member: place.member, kind, attempt, round, content: digest(content) };
}

export function signMessage(place: Place, message: Unsigned, sign: Sign): Message {
  return { ...message, signature: Buffer.from(sign(bytesOf(statementOf(place, message)))).toString("base64") };
}

export function isSigned(statement: Statement, signature: string, keys: readonly Uint8Array[], check: Verify): boolean {
  const bytes = bytesOf(statement);
  return keys.some((key) => check(bytes, Buffer.from(signature, "base64"), key));
}

/** Binds its maker too, so that copying another member's commitment and then its reveal gains nothing. */
export function commitmentOf(place: Place, attempt: number, round: number, salt: string, value: unknown): string {
  return digest(["commit", place.board, place.task, place.member, attempt, round, salt, value]);
}

function bytesOf(statement: Statement): Uint8Array {
  return Buffer.from(`swarmboard-consensus/1\n${canonical(statement)}`);
}

/** The function that it returns imports each key only once. */
export function ed25519Verifier(): Verify {
  const imported = new WeakMap<Uint8Array, KeyObject>();
  return (bytes, signature, publicKey) => {
    if (publicKey.length !== 32 || signature.length !== 64) return false;
    const x = Buffer.from(publicKey).toString("base64url");
    const key = imported.get(publicKey) ?? createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    imported.set(publicKey, key);
    return verify(null, bytes, key, signature);
  };
}
