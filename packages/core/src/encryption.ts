// AES-256-GCM, as `docs/reference/wire-format.md` specifies it. The caller supplies keys and nonces.
import { createCipheriv, createDecipheriv } from "node:crypto";
import { sha256 } from "./signing.ts";

export const keyBytes = 32;
export const nonceBytes = 12;
const tagBytes = 16;

/** Where a content key is stored. The broker lets only `writer` store it, and only the topic's readers fetch it. */
export interface KeyName {
  topic: string;
  writer: string;
  id: string;
}

export const keyIdPattern = /^[0-9a-f]{32}$/;

/** The id is a hash of the key, so a signed header fits one key only, whatever is stored under its name later. */
export function keyIdOf(key: Uint8Array): string {
  return sha256(key).slice(0, 32);
}

/** The nonce, the ciphertext and the tag. Never use a nonce twice with one key. */
export function encrypt(key: Uint8Array, nonce: Uint8Array, plain: Uint8Array, associated?: Uint8Array): Uint8Array {
  const cipher = createCipheriv("aes-256-gcm", key, nonce);
  if (associated) cipher.setAAD(associated);
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Undefined unless `encrypt` made these bytes with this key and associated data. */
export function decrypt(key: Uint8Array, bytes: Uint8Array, associated?: Uint8Array): Uint8Array | undefined {
  if (key.length !== keyBytes || bytes.length < nonceBytes + tagBytes) return undefined;
  const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, nonceBytes));
  decipher.setAuthTag(bytes.subarray(-tagBytes));
  if (associated) decipher.setAAD(associated);
  const plain = decipher.update(bytes.subarray(nonceBytes, -tagBytes));
  try {
    decipher.final();
    return plain;
  } catch {
    return undefined;
  }
}
