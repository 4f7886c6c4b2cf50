import { createRequire } from "node:module";
import { createSigner, isSignedBy } from "@swarmboard/core";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { callsBeforeLoading, createFastSigner, isSignedByFast } from "./fast-signing.ts";

const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length });
const hex = (text) => Buffer.from(text, "hex");

beforeAll(() => {
  const signer = createFastSigner(new Uint8Array(32));
  for (let call = 0; call < callsBeforeLoading; call++) signer.sign(new Uint8Array(1));
  expect(Object.keys(createRequire(import.meta.url).cache).join()).toContain("sodium-native");
});

test("both libraries make the same signature, and refuse a changed one", () => {
  const agree = (seed, message, at) => {
    const { publicKey, sign } = createFastSigner(seed);
    const signature = Buffer.from(sign(message));
    expect(signature).toEqual(createSigner(seed).sign(message));
    expect(isSignedByFast(publicKey, message, signature)).toBe(true);
    for (const wrong of [signature.subarray(1), Buffer.concat([signature, hex("00")])])
      expect(isSignedByFast(publicKey, message, wrong)).toBe(false);
    signature[at] ^= 1;
    expect(isSignedByFast(publicKey, message, signature)).toBe(false);
  };
  fc.assert(fc.property(bytes(32), fc.uint8Array(), fc.nat(63), agree), { seed: 1, numRuns: 50 });
});

// Otherwise a writer could make a signature that the verifier accepts and an audit refuses.
test.each([
  [
    "whose point is off by one of order 2, which a check with the cofactor accepts",
    "62244e218f4deae680de9a6832ab808cbda6da6451c5caae6be7eca4d466b5d9",
    "fd15d2412191f27f0407886960be17d5360cbde2cf7c288515ba306c2ec7ab7b5fd04605617367bd7c9f3421f6131e7ba2e504c74bd547e234bed33e6289bc05",
  ],
  ["by the neutral element", "01".padEnd(64, "0"), "01".padEnd(128, "0")],
])("both judge alike a signature %s", (_, key, signature) => {
  const given = [key, Buffer.from("record"), hex(signature)];
  expect(isSignedByFast(...given)).toBe(isSignedBy(...given));
});
