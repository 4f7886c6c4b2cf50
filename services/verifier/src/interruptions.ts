// The two ways in which a check ends without the judge's finding.
import type { VerifierStatus } from "@swarmboard/core";

/** `share` means that its writer, or a host that it cites, has used its share of this replica for now. */
export type DeferralCause = NonNullable<VerifierStatus["deferred"]>["cause"] | "share";

/** The entry goes back to the queue. This never becomes a verdict, however often it happens. */
export class Deferred extends Error {
  override readonly name = "Deferred";
  readonly why: DeferralCause;
  readonly waitMs: number;

  constructor(why: DeferralCause, message: string, waitMs = 0) {
    super(message);
    this.why = why;
    this.waitMs = waitMs;
  }
}

/** The entry costs more than one may. It is `unverifiable`, with this message as the reason. */
export class OverCap extends Error {
  override readonly name = "OverCap";

  static time(msMax: number): OverCap {
    return new OverCap(`Parsing and judging it takes over ${msMax / 1000} s, the cap in "verifier.entryMsMax".`);
  }

  static memory(bytesMax: number): OverCap {
    const cap = `${Math.round(bytesMax / 1024 ** 2)} MiB`;
    return new OverCap(`It and its sources do not fit in ${cap} of memory, the cap in "verifier.entryMemoryMax".`);
  }
}
