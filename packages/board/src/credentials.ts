import { readFile } from "node:fs/promises";
import { nkeys } from "@nats-io/transport-node";
import { BoardError, messageOf, type Signer } from "@swarmboard/core";
import { z } from "zod";
import { createFastSigner } from "./fast-signing.ts";

/** One identity's secret. The same Ed25519 key logs in to the broker and signs what the identity writes. */
export interface Credentials {
  board: string;
  boardId: string;
  identity: string;
  /** A NATS user seed, `SU…`. */
  seed: string;
}

const credentialsSchema = z.object({
  board: z.string(),
  boardId: z.string(),
  identity: z.string(),
  seed: z.string().regex(/^SU[A-Z2-7]{56}$/),
});

export async function readCredentials(path: string): Promise<Credentials> {
  let text: string;
  try {
    text = await readFile(path, "utf8");
  } catch (cause) {
    throw new BoardError("bad_credentials", `Cannot read the credentials: ${messageOf(cause)}.`, { cause });
  }
  try {
    const credentials = credentialsSchema.parse(JSON.parse(text.trim()));
    brokerKeyOf(credentials.seed);
    return credentials;
  } catch {
    // The parser's own message could quote the seed.
    throw new BoardError("bad_credentials", `${path} is not a credentials file. Use one from .swarmboard/keys.`);
  }
}

export function createSeed(): string {
  return new TextDecoder().decode(nkeys.createUser().getSeed());
}

/** The public key as the broker's configuration names it, `U…`. */
export function brokerKeyOf(seed: string): string {
  return nkeys.fromSeed(new TextEncoder().encode(seed)).getPublicKey();
}

/** It signs hundreds of times faster than the nkeys package. */
export function signerOf(seed: string): Signer {
  // A seed is base32 of two prefix bytes, the 32 key bytes and a checksum.
  const bits = [...seed].map((digit) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(digit).toString(2).padStart(5, "0"));
  const bytes = (bits.join("").match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));
  return createFastSigner(Uint8Array.from(bytes.slice(2, 34)));
}
