import { ExportLog, type Heading } from "@swarmboard/board";
import { auditConsensus, type ConsensusAudit, consensusTopics, restartsChain } from "@swarmboard/consensus";
import {
  type BoardRecord,
  builtIn,
  decodeRecord,
  decryptRecord,
  entryHash,
  Fold,
  type Junk,
  type RulingTarget,
  runSteps,
  type StoredMessage,
  Subjects,
  withoutContent,
} from "@swarmboard/core";
import { align, type FoundMessage } from "./alignment.ts";
import { Authority } from "./authority.ts";
import { type CheckpointKind, leafOf, missingLeaf, type OpenedCheckpoint, openCheckpoint } from "./checkpoint.ts";
import { EncryptionAudit, type EncryptionReport } from "./encryption-audit.ts";
import type { History, HistoryItem } from "./export-format.ts";
import type { Finding } from "./finding.ts";
import { Tree } from "./tree.ts";

/** What the auditor knows from outside the history. */
export interface Pins {
  /** Raw Ed25519 public keys in hex. */
  adminKeys?: readonly string[] | undefined;
  /** From an earlier audit. The history must begin with that one. */
  root?: { size: number; hash: string } | undefined;
}

export interface HistoryReport extends Heading {
  ok: boolean;
  /** Those that name a message first, in board order. */
  findings: Finding[];
  /** What writers stored and readers skip. It is no tampering. */
  junk: Junk[];
  junkCount: number;
  messages: number;
  /** The root of the messages as they were found. */
  root: string;
  /** The verifier's checkpoints cover the board through this position. */
  checkpointed: number;
  /** The key that signed the first charter. Unless it was pinned, it is only the history's own word. */
  adminKey: string | undefined;
  pinned: boolean;
  /**
   * The replayed chain, if a charter declares one and its messages can be read, which in an erasable board's export they
   * cannot. A member's misconduct is no tampering either.
   */
  consensus: ConsensusAudit | undefined;
  /** Set on an erasable board. */
  encryption?: EncryptionReport;
}

const listedMax = 100;
const replayedTopics = new Set<string>(Object.values(consensusTopics));

/** A board as its broker gives it. */
export async function auditHistory({ heading, items }: History, pins: Pins = {}): Promise<HistoryReport> {
  const audit = new Audit(heading, pins, false);
  for await (const item of items) audit.take(item, undefined);
  return audit.finish();
}

/** The lines of a file. Throws only if the first does not start an export. */
export async function auditExport(
  lines: AsyncIterable<string> | Iterable<string>,
  pins: Pins = {},
): Promise<HistoryReport> {
  const audit = await ExportLog.read(lines, (heading) => new Audit(heading, pins, true));
  return audit.finish();
}

interface Proof {
  kind: CheckpointKind;
  opened: OpenedCheckpoint | string;
  line: number | undefined;
}

/** One pass over a history. Checkpoints are judged at the end, when the charters that name their keys are known. */
class Audit {
  private readonly heading: Heading;
  private readonly pins: Pins;
  private readonly subjects: Subjects;
  private readonly authority: Authority;
  private readonly isExport: boolean;
  private readonly encryption: EncryptionAudit;
  private readonly tree = new Tree();
  private readonly found: FoundMessage[] = [];
  private readonly proofs: Proof[] = [];
  private readonly fold = new Fold(true);
  /** Well-formed entries that do not count. A later entry may still name one. */
  private readonly rejected = new Map<number, BoardRecord>();
  private readonly entryHashes = new Map<number, string>();
  private readonly junk: Junk[] = [];
  private readonly toReplay: BoardRecord[] = [];
  private junkCount = 0;
  private rootAtPin: string | undefined;

  constructor(heading: Heading, pins: Pins, isExport: boolean) {
    this.isExport = isExport;
    this.encryption = new EncryptionAudit(!isExport);
    this.heading = heading;
    this.pins = pins;
    this.subjects = new Subjects(heading.board);
    this.authority = new Authority(pins.adminKeys ?? []);
  }

  take(item: HistoryItem | undefined, line: number | undefined): void {
    if (!item) {
      this.found.push({ seq: undefined, leaf: undefined, line, isSigned: false });
    } else if ("message" in item) {
      this.takeMessage(item.message, item.key, line);
    } else {
      const [kind, data] =
        "trailer" in item ? (["export", item.trailer] as const) : (["checkpoint", item.checkpoint] as const);
      this.proofs.push({ kind, opened: openCheckpoint(data, kind, this.heading.boardId), line });
    }
  }

  finish(): HistoryReport {
    const { heading, found, authority, isExport } = this;
    const { leaves, checkpointed, exported, faults } = this.judgeProofs();
    if (isExport && !this.proofs.some(({ kind }) => kind === "export")) {
      faults.push({ kind: "bad_export", reason: "it does not end with its seal, so it may have been cut short" });
      // A file that was cut ends inside a line.
      if (found.at(-1)?.leaf === undefined) found.pop();
    }
    if (exported !== undefined && exported !== heading.position) {
      faults.push({ kind: "bad_export", reason: `it states position ${heading.position}, and its seal ${exported}` });
    }
    if (!authority.charter) faults.push({ kind: "bad_export", reason: "it has no charter that can be trusted" });
    const findings: Finding[] = [];
    for (const finding of align(found, { leaves, size: Math.max(exported ?? heading.position, checkpointed) })) {
      (finding.seq === undefined ? faults : findings).push(finding);
      if (findings.length === listedMax) break;
    }
    findings.push(...this.encryption.findings().slice(0, listedMax - findings.length));
    findings.sort((a, b) => (a.seq ?? 0) - (b.seq ?? 0));
    const encryption = this.encryption.report();
    const canReplay = !(isExport && encryption) && authority.charters.some(({ charter }) => charter.consensus);
    findings.push(...this.rootFault(), ...faults.slice(0, listedMax));
    return {
      ok: findings.length === 0,
      ...heading,
      findings,
      junk: this.junk,
      junkCount: this.junkCount,
      messages: found.length,
      root: this.tree.root,
      checkpointed,
      adminKey: authority.adminKey,
      pinned: Boolean(this.pins.adminKeys?.length),
      consensus: canReplay ? auditConsensus(heading.boardId, this.toReplay) : undefined,
      ...(encryption && { encryption }),
    };
  }

  private takeMessage(message: StoredMessage, key: HistoryItem["key"], line: number | undefined): void {
    const leaf = leafOf(message);
    this.tree.append(leaf);
    if (this.tree.size === this.pins.root?.size) this.rootAtPin = this.tree.root;
    let decoded = decodeRecord(message, this.subjects, this.heading.boardId, this.encryption.erasableFrom);
    const topic = "address" in decoded ? decoded.address?.topic : undefined;
    if (decoded.type === "entry" && decoded.keyName && !this.isExport && replayedTopics.has(decoded.entry.topic)) {
      const erased = { ...decoded, entry: withoutContent(decoded.entry, "erased") };
      decoded = typeof key === "object" ? decryptRecord(decoded, key) : key === "missing" ? decoded : erased;
    }
    if (decoded.type === "charter" || restartsChain(decoded) || replayedTopics.has(topic ?? ""))
      this.toReplay.push(decoded);
    const record = this.admit(decoded);
    const found: FoundMessage = { seq: message.seq, leaf, line, isSigned: false };
    this.found.push(found);
    if (record.type !== "junk") {
      found.forgery = this.authority.take(record);
      found.isSigned = found.forgery === undefined;
      if (found.isSigned) this.encryption.take(record, key);
      if (record.type === "entry") this.entryHashes.set(record.seq, entryHash(record));
      if (record.type === "standing") found.misapplied = this.wrongTarget(record.seq, record.ruling.targets);
      return;
    }
    if (this.junkCount++ < listedMax) this.junk.push(record.junk);
    // Agents write entries only, and only once there is a charter.
    if (!this.authority.charter || !message.subject.startsWith("entry.")) found.damage = record.junk.reason;
  }

  /**
   * Readers apply a ruling by number. That goes wrong only if the board loses an entry while a ruling on it is on its
   * way, and gives the number to another. A position that holds no entry is harmless, or is reported as dropped.
   */
  private wrongTarget(ruling: number, targets: readonly RulingTarget[]): string | undefined {
    for (const { seq, entryHash: meant } of targets) {
      if (seq > ruling) return `it rules on #${seq}, which was not on the board yet`;
      const stored = this.entryHashes.get(seq);
      if (meant && stored && meant !== stored)
        return `it rules on #${seq}, and was made for another entry of that number`;
    }
    return undefined;
  }

  private admit(decoded: BoardRecord): BoardRecord {
    const record = runSteps(this.fold.take(decoded), (lookup) =>
      "seq" in lookup ? this.rejected.get(lookup.seq) : undefined,
    );
    if (record !== decoded) this.rejected.set(decoded.seq, decoded);
    return record;
  }

  private judgeProofs(): { leaves: Map<number, string>; checkpointed: number; exported?: number; faults: Finding[] } {
    const leaves = new Map<number, string>();
    const faults: Finding[] = [];
    const sizes: { checkpointed: number; exported?: number } = { checkpointed: 0 };
    let last: Tree | undefined = new Tree();
    // Where two disagree the earlier counts, and the verifier before the exporter.
    const inOrder = this.proofs.toSorted((a, b) => Number(a.kind === "export") - Number(b.kind === "export"));
    for (const { kind, opened, line } of inOrder) {
      const name = kind === "export" ? "the seal" : "a checkpoint";
      const fault = (reason: string): number =>
        faults.push({ kind: kind === "export" ? "bad_export" : "bad_checkpoint", line, reason });
      if (typeof opened === "string" || !this.isAuthentic(kind, opened)) {
        const signer = kind === "export" ? "operator" : "verifier";
        fault(`${name} does not count: ${typeof opened === "string" ? opened : `no key of the ${signer}'s signed it`}`);
        last = undefined;
        continue;
      }
      if (last && (last.size !== opened.base || String(last.peaks) !== String(opened.peaks))) {
        fault(
          `${name} from #${opened.base + 1} does not continue the checkpoints before it, which end at #${last.size}`,
        );
      }
      last = opened.tree;
      for (const [offset, leaf] of opened.leaves.entries()) {
        const seq = opened.base + offset + 1;
        if ((leaves.get(seq) ?? missingLeaf) === missingLeaf) leaves.set(seq, leaf);
      }
      if (kind === "export") sizes.exported = opened.size;
      else sizes.checkpointed = Math.max(sizes.checkpointed, opened.size);
    }
    return { leaves, ...sizes, faults };
  }

  private isAuthentic(kind: CheckpointKind, { size, writer, envelope }: OpenedCheckpoint): boolean {
    const signers: string[] =
      kind === "export" ? [builtIn.operator, builtIn.review, builtIn.admin] : [builtIn.verifier];
    return signers.includes(writer) && this.authority.isSignedSince(size, writer, envelope);
  }

  private rootFault(): Finding[] {
    const { root } = this.pins;
    if (!root || root.hash === this.rootAtPin) return [];
    if (this.rootAtPin) {
      return [{ kind: "wrong_root", reason: `its first ${root.size} messages are not those of the pinned root` }];
    }
    return [
      { kind: "wrong_root", reason: `it has ${this.tree.size} messages, and the pinned root covers ${root.size}` },
    ];
  }
}
