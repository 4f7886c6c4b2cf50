// Compares the messages that were found with the leaves that were signed, and reports each difference.
import { missingLeaf } from "./checkpoint.ts";
import type { Finding } from "./finding.ts";

/** One message as it was found. A line that cannot be read has no leaf and no number. */
export interface FoundMessage {
  seq: number | undefined;
  leaf: string | undefined;
  line: number | undefined;
  /** Whether it is a record with a good signature. */
  isSigned: boolean;
  /** Why it is a forgery, whatever the checkpoints say. */
  forgery?: string | undefined;
  /** Why it must have been damaged, unless a checkpoint has it as it is. */
  damage?: string | undefined;
  /** For a ruling, why it falls on an entry that it was not made for. */
  misapplied?: string | undefined;
}

export interface Expectation {
  /** By position. A position that no good checkpoint covers has none. */
  leaves: ReadonlyMap<number, string>;
  size: number;
}

/** Findings in board order. The first is exact; later ones may only follow from it. */
export function* align(found: readonly FoundMessage[], { leaves, size }: Expectation): Generator<Finding> {
  const index = new MessageIndex(found, leaves);
  const taken = new Set<number>();
  // Whoever drops or inserts a message may renumber the rest, which is no further finding.
  let isShifted = false;
  let at = 0;
  for (let seq = 1; seq <= size || at < found.length; ) {
    if (taken.has(at)) {
      at++;
      continue;
    }
    const message = found[at];
    const wanted = leaves.get(seq);
    if (!message) {
      yield { kind: "dropped", seq, through: size, reason: `the history stops before it, and went on to #${size}` };
      return;
    }
    const { line } = message;
    const isHere = seq <= size && (wanted === undefined ? message.seq === seq : message.leaf === wanted);
    if (isHere) {
      const problem = problemOf(message, seq, wanted !== undefined, isShifted);
      if (problem) yield { ...problem, seq, line };
      seq++;
      at++;
      continue;
    }
    const later = seq > size ? undefined : index.find(seq, at);
    const belongsAt = index.positionOf(message);
    const belongsLater = belongsAt !== undefined && belongsAt > seq && belongsAt <= size;
    if (seq > size || (later !== undefined && !belongsLater)) {
      const reason =
        seq > size ? `it was added after the last message, #${size}` : `it was put in before the real #${seq}`;
      yield message.leaf === undefined
        ? { kind: "bad_export", line, reason: "the line is not one of an export's" }
        : { kind: "forged", seq, line, reason };
      isShifted ||= message.leaf !== undefined;
      at++;
    } else if (later !== undefined) {
      yield { kind: "reordered", seq, line, reason: `#${belongsAt} stands in its place, and it comes later` };
      isShifted = true;
      taken.add(later);
      seq++;
    } else if (belongsLater || wanted === missingLeaf) {
      let through = seq;
      while (through + 1 < (belongsAt ?? 0) && through < size && index.find(through + 1, at) === undefined) {
        // Where nothing says what the run held, it is skipped whole: its stated end may be absurdly far.
        through = leaves.has(through + 1) ? through + 1 : index.endOfGap(through, Math.min(belongsAt ?? 0, size + 1));
      }
      const isEarly = wanted === missingLeaf;
      const reason = isEarly ? "it was gone before it was checkpointed" : `#${belongsAt} stands in its place`;
      yield { kind: "dropped", seq, through, line, reason };
      isShifted = true;
      seq = through + 1;
    } else {
      yield { kind: "changed", seq, line, reason: changeOf(message) };
      seq++;
      at++;
    }
  }
}

function problemOf(message: FoundMessage, seq: number, isProven: boolean, isShifted: boolean): Finding | undefined {
  if (message.seq !== seq && !isShifted) return { kind: "changed", reason: `it is numbered #${message.seq}` };
  if (message.forgery) return { kind: "forged", reason: message.forgery };
  if (message.misapplied && !isShifted) return { kind: "misapplied", reason: message.misapplied };
  return message.damage && !isProven ? { kind: "changed", reason: message.damage } : undefined;
}

function changeOf({ leaf, isSigned }: FoundMessage): string {
  if (leaf === undefined) return "its line cannot be read";
  return isSigned
    ? "it is not what was checkpointed, though its signature is good: its writer signed it anew, or its time was changed"
    : "it is not what was checkpointed";
}

/** Built at the first mismatch, so that a sound history pays nothing for it. */
class MessageIndex {
  private readonly found: readonly FoundMessage[];
  private readonly leaves: Expectation["leaves"];
  private built: { byLeaf: Map<unknown, number>; bySeq: Map<unknown, number>; seqs: Map<unknown, number> } | undefined;

  constructor(found: readonly FoundMessage[], leaves: Expectation["leaves"]) {
    this.found = found;
    this.leaves = leaves;
  }

  /** Where the message of a position stands, if that is after `at`. */
  find(seq: number, at: number): number | undefined {
    const leaf = this.leaves.get(seq);
    const index = leaf === undefined ? this.maps.bySeq.get(seq) : this.maps.byLeaf.get(leaf);
    return index !== undefined && index > at ? index : undefined;
  }

  /** The position that a message really has: by its leaf if that was signed, and else by its own word. */
  positionOf({ seq, leaf }: FoundMessage): number | undefined {
    if (seq !== undefined && this.leaves.get(seq) === leaf) return seq;
    return this.maps.seqs.get(leaf) ?? (seq === undefined || this.leaves.has(seq) ? undefined : seq);
  }

  /** The last position after `seq`, and before `limit`, up to which no message claims a position. */
  endOfGap(seq: number, limit: number): number {
    return this.found.reduce((end, { seq: other = 0 }) => (other > seq + 1 && other < end ? other : end), limit) - 1;
  }

  private get maps(): NonNullable<MessageIndex["built"]> {
    this.built ??= {
      byLeaf: new Map(this.found.map(({ leaf }, index) => [leaf, index])),
      bySeq: new Map(this.found.map(({ seq }, index) => [seq, index])),
      seqs: new Map([...this.leaves].map(([seq, leaf]) => [leaf, seq])),
    };
    return this.built;
  }
}
