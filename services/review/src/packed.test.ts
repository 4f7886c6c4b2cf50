import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedLinks } from "./packed.ts";

test("packed links read back as they were given", () => {
  const seq = fc.integer({ min: 1, max: 300_000 });
  const name = fc.string({ unit: "binary", minLength: 1 });
  const optional = (value) => fc.option(value, { nil: undefined });
  const link = fc.record({
    ...{ seq, kind: fc.constantFrom("entry", "tombstone", "receipt"), topic: name, writer: name },
    ...{ task: fc.option(name), key: fc.option(name), reliesOn: fc.array(seq), saw: fc.array(seq) },
    supersedes: optional(fc.record({ seq, reason: fc.constantFrom("update", "correction", "repair") })),
    run: optional(fc.record({ trigger: seq, origin: fc.nat(), cause: seq, entries: seq })),
  });
  fc.assert(
    fc.property(fc.uniqueArray(link, { selector: (item) => item.seq }), (links) => {
      const packed = new PackedLinks();
      for (const item of links) packed.set(item.seq, item);
      expect(links.map((item) => packed.get(item.seq))).toEqual(links);
      expect(packed.get(300_001)).toBeUndefined();
    }),
    { seed: 4, numRuns: 50 },
  );
});
