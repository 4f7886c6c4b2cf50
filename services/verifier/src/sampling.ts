import { isSuspect, type Signer, sha256, type Verdict } from "@swarmboard/core";

/** A writer's record is its last so many verdicts. */
const recordLength = 50;
/** With this many suspect ones among them, all that it writes is checked. */
const suspectsForFullRate = 3;

/** Chooses which claims are checked. */
export class Sampler {
  private readonly signer: Signer;
  private readonly records = new Map<string, boolean[]>();

  constructor(signer: Signer) {
    this.signer = signer;
  }

  note({ writer, verdict }: Pick<Verdict, "writer" | "verdict">): void {
    this.records.set(writer, [...(this.records.get(writer) ?? []), isSuspect(verdict)].slice(-recordLength));
  }

  /** `base` is the topic's rate. 0 stays 0: it turns checking off. */
  rate(writer: string, base: number): number {
    const suspects = (this.records.get(writer) ?? []).filter(Boolean).length;
    return base === 0 ? 0 : base + (1 - base) * Math.min(1, suspects / suspectsForFullRate);
  }

  /** The draw comes from the verifier's private key: every replica gets the same one, and no writer can foresee it. */
  chooses(seq: number, writer: string, base: number): boolean {
    const rate = this.rate(writer, base);
    if (rate >= 1) return true;
    const draw = sha256(this.signer.sign(Buffer.from(`swarmboard sample\n${seq}`)));
    return Number.parseInt(draw.slice(0, 12), 16) / 2 ** 48 < rate;
  }
}
