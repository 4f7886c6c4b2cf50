import { createPrivateKey, createPublicKey, hash, type KeyObject, sign, verify } from "node:crypto";

export interface Signer {
  /** The raw Ed25519 public key, in hex. */
  readonly publicKey: string;
  sign(bytes: Uint8Array): Uint8Array;
}

// The fixed DER framing around a raw Ed25519 key (RFC 8410).
const privatePrefix = Buffer.from("302e020100300506032b657004220420", "hex");
const publicPrefix = Buffer.from("302a300506032b6570032100", "hex");

/** `seed` is the 32 bytes of an Ed25519 private key. */
export function createSigner(seed: Uint8Array): Signer {
  const key = createPrivateKey({ key: Buffer.concat([privatePrefix, seed]), format: "der", type: "pkcs8" });
  const spki = createPublicKey(key).export({ format: "der", type: "spki" });
  return { publicKey: spki.subarray(publicPrefix.length).toString("hex"), sign: (bytes) => sign(null, bytes, key) };
}

const publicKeys = new Map<string, KeyObject>();

export function isSignedBy(publicKey: string, bytes: Uint8Array, signature: Uint8Array): boolean {
  try {
    let key = publicKeys.get(publicKey);
    if (!key) {
      const der = Buffer.concat([publicPrefix, Buffer.from(publicKey, "hex")]);
      key = createPublicKey({ key: der, format: "der", type: "spki" });
      publicKeys.set(publicKey, key);
    }
    return verify(null, bytes, key, signature);
  } catch {
    return false;
  }
}

/** Lowercase hex, as every hash in the format is. Text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data, "hex");
}
