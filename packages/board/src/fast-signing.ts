// libsodium signs and verifies Ed25519 in under half the time that `node:crypto` takes, with the same results.
import { createRequire } from "node:module";
import { createSigner, isSignedBy, type Signer } from "@swarmboard/core";

interface Sodium {
  crypto_sign_detached(signature: Uint8Array, message: Uint8Array, secretKey: Uint8Array): void;
  crypto_sign_verify_detached(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

/** Loading the library takes about as long as it saves on this many calls, so a quiet process never does. */
export const callsBeforeLoading = 300;
const signatureBytes = 64;
const publicKeyBytes = 32;

let calls = 0;
let loaded: Sodium | undefined;

export function createFastSigner(seed: Uint8Array): Signer {
  const { publicKey, sign } = createSigner(seed);
  const secretKey = new Uint8Array([...seed, ...Buffer.from(publicKey, "hex")]);
  return {
    publicKey,
    sign(bytes) {
      const sodium = sodiumIfBusy();
      if (!sodium) return sign(bytes);
      const signature = Buffer.allocUnsafe(signatureBytes);
      sodium.crypto_sign_detached(signature, bytes, secretKey);
      return signature;
    },
  };
}

/** libsodium refuses a few degenerate signatures that `isSignedBy` accepts, so that has the last word on a refusal. */
export function isSignedByFast(publicKey: string, bytes: Uint8Array, signature: Uint8Array): boolean {
  const key = Buffer.from(publicKey, "hex");
  const hasRightSizes = key.length === publicKeyBytes && signature.length === signatureBytes;
  const isAccepted = hasRightSizes && sodiumIfBusy()?.crypto_sign_verify_detached(signature, bytes, key);
  return isAccepted || isSignedBy(publicKey, bytes, signature);
}

function sodiumIfBusy(): Sodium | undefined {
  if (++calls !== callsBeforeLoading) return loaded;
  try {
    loaded = createRequire(import.meta.url)("sodium-native") as Sodium;
  } catch {
    // It has no build for this platform, or the program was bundled without it.
  }
  return loaded;
}
