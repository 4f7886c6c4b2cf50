import { z } from "zod";
import { digest } from "./digest.ts";
import { ed25519Verifier, isSigned, statementOf } from "./message.ts";
import { majorityOf } from "./rules.ts";

/** The fields of a block that callers may rely on. It has more and the hash covers them all, so store it whole. */
export interface Certificate {
  block: {
    board: string;
    height: number;
    task: string;
    /** The number of the question's entry. */
    asked: number;
    question: string;
    choices: string[] | null;
    /** Null for "no decision". `position` is the number of the proposal's entry, and `support` its answer's votes. */
    winner: { worker: string; position: number; final: string; text: string; support: number } | null;
    /** The votes for each final answer, most first, with the `wordings` that were grouped. Null if too few were cast. */
    count: { answers: { answer: string; support: number; wordings?: string[] }[] } | null;
  };
  hash: string;
  seals: { member: string; signature: string }[];
}

/** Raw Ed25519 public keys in hex, by member name. A member whose key was rotated has several. */
export type MemberKeys = Readonly<Record<string, readonly string[]>>;

type CertificateCheck =
  | { ok: true; block: Certificate["block"]; sealedBy: string[] }
  | { ok: false; code: "malformed" | "wrong_hash" | "too_few_seals"; message: string };

const shape = z.object({
  block: z.looseObject({ board: z.string(), task: z.string() }),
  hash: z.string(),
  seals: z.array(z.object({ member: z.string(), signature: z.string() })),
});

/**
 * Checks a certificate with no board at hand. It holds if more than half of the members in `keys` sealed this very
 * block. The block's own list of members is not trusted. An honest member seals only the one block that the log
 * yields for a task, so a second certificate for that task takes a dishonest majority.
 */
export function verifyCertificate(certificate: unknown, keys: MemberKeys): CertificateCheck {
  const { data } = shape.safeParse(certificate);
  if (!data)
    return { ok: false, code: "malformed", message: "This is not a certificate: expected block, hash, seals." };
  const { block, hash, seals } = data;
  if (digest(block) !== hash) return { ok: false, code: "wrong_hash", message: "The block does not match its hash." };
  const sealedBy = new Set<string>();
  for (const { member, signature } of seals) {
    const place = { board: block.board, task: block.task, member };
    const statement = statementOf(place, { kind: "seal", attempt: 0, round: 0, hash });
    const own = (Object.hasOwn(keys, member) ? (keys[member] ?? []) : []).map((key) => Buffer.from(key, "hex"));
    if (isSigned(statement, signature, own, ed25519Verifier())) sealedBy.add(member);
  }
  const members = Object.keys(keys).length;
  const needed = majorityOf(members);
  if (sealedBy.size < needed) {
    const message = `${sealedBy.size} of ${members} members sealed this block, and ${needed} are needed.`;
    return { ok: false, code: "too_few_seals", message };
  }
  return { ok: true, block: block as unknown as Certificate["block"], sealedBy: [...sealedBy] };
}
