// Fits evidence into requests: whole if it fits, and otherwise by retrieval or in consecutive parts.
import { estimateTokens } from "@swarmboard/core";
import { type Block, renderBlock, renderDocument } from "@swarmboard/sources";
import type { Evidence } from "../finding.ts";
import { EvidenceIndex, type Hit } from "../reading/evidence-index.ts";
import { sentences } from "../reading/sentences.ts";
import type { Excerpt } from "./prompt.ts";

/** A short block, one row of a table, or a few sentences of a long block. */
interface Piece {
  evidence: Evidence;
  block: Block;
  /** The block that it was cut from. */
  whole: Block;
  tokens: number;
}

const pieceCharactersMax = 800;
const hitsPerSentence = 12;
/** Marks where text was left out, so that no quotation can run across the gap. */
const omission: Block = { kind: "paragraph", text: "[text left out]", scope: [] };

export class ExcerptChooser {
  readonly tokens: number;
  private readonly evidence: Evidence[];
  private readonly pieces: Piece[] = [];
  /** Where each block's pieces start. */
  private readonly firstPiece = new Map<Block, number>();

  constructor(evidence: Evidence[]) {
    this.evidence = evidence;
    for (const item of evidence) {
      for (const whole of item.document.blocks) {
        this.firstPiece.set(whole, this.pieces.length);
        for (const block of cut(whole)) this.pieces.push({ evidence: item, block, whole, tokens: tokensOf(block) });
      }
    }
    this.tokens = this.pieces.reduce((sum, { tokens }) => sum + tokens, 0);
  }

  whole(): Excerpt[] {
    return this.evidence.map((item) => excerptOf(item, renderDocument(item.document), true));
  }

  /** Each sentence's best passages in turn, then what surrounds them, then the start of each document. */
  retrieve(claim: string[], tokensMax: number): Excerpt[] {
    const index = new EvidenceIndex(this.evidence);
    const hits = claim.map((sentence) => index.search(sentence, hitsPerSentence).map((hit) => this.pieceOf(hit)));
    const ranked = Array.from({ length: hitsPerSentence }, (_, rank) => hits.flatMap((found) => found[rank] ?? []));
    const around = (places: number[]): number[] => places.flatMap((at) => [at, at - 1, at + 1]);
    const starts = this.evidence.flatMap(({ document: { blocks } }) => this.firstPiece.get(blocks[0] as Block) ?? []);
    const openings = Array.from({ length: hitsPerSentence }, (_, offset) => starts.map((start) => start + offset));
    const chosen = new Set<number>();
    let room = tokensMax;
    for (const at of [...ranked.slice(0, 2).flat(), ...around(ranked.flat()), ...openings.flat()]) {
      const piece = this.pieces[at];
      if (!piece || chosen.has(at) || piece.tokens + contextTokens(piece.block) > room) continue;
      chosen.add(at);
      room -= piece.tokens + contextTokens(piece.block);
    }
    return this.render([...chosen].sort((a, b) => a - b));
  }

  /** All of the evidence, in order, in parts of about `tokensMax`. */
  split(tokensMax: number): Excerpt[][] {
    const parts: number[][] = [];
    let room = 0;
    for (const [at, { tokens }] of this.pieces.entries()) {
      if (tokens > room) {
        parts.push([]);
        room = tokensMax;
      }
      parts.at(-1)?.push(at);
      room -= tokens;
    }
    return parts.map((places) => this.render(places));
  }

  private pieceOf({ evidence, block, row = 0, text }: Hit): number {
    const whole = evidence.document.blocks[block] as Block;
    const first = this.firstPiece.get(whole) ?? 0;
    if (whole.kind === "table") return first + row;
    for (let at = first; this.pieces[at]?.whole === whole; at++) {
      if (renderBlock((this.pieces[at] as Piece).block).includes(text)) return at;
    }
    return first;
  }

  private render(places: number[]): Excerpt[] {
    const shown = new Map<Evidence, Block[]>();
    for (const [order, at] of places.entries()) {
      const { evidence, block, whole } = this.pieces[at] as Piece;
      const blocks = shown.get(evidence) ?? [];
      shown.set(evidence, blocks);
      const [last, before] = [blocks.at(-1), places[order - 1] ?? -1];
      if (last?.kind === "table" && block.kind === "table" && this.pieces[before]?.whole === whole) {
        last.rows.push(...block.rows);
        continue;
      }
      if (last && before !== at - 1) blocks.push(omission);
      blocks.push(block.kind === "table" ? { ...block, rows: [...block.rows] } : block);
    }
    return Array.from(shown, ([item, blocks]) => excerptOf(item, renderDocument({ blocks, unread: [] }), false));
  }
}

function excerptOf({ id, kind, citation }: Evidence, text: string, isWhole: boolean): Excerpt {
  return { evidenceId: id, kind, citation, text, isWhole };
}

function cut(block: Block): Block[] {
  if (block.kind === "table") return block.rows.map((row) => ({ ...block, rows: [row] }));
  if (block.text.length <= pieceCharactersMax) return [block];
  const texts: string[] = [];
  let from = 0;
  for (const { start, end } of sentences(block.text)) {
    if (end - from <= pieceCharactersMax || start === from) continue;
    texts.push(block.text.slice(from, start).trim());
    from = start;
  }
  return [...texts, block.text.slice(from)].map((text) => ({ ...block, text }));
}

function tokensOf(block: Block): number {
  const text = block.kind === "table" ? block.rows[0]?.cells.map((cell) => cell.text).join(" | ") : block.text;
  return estimateTokens(text ?? "") + 1;
}

/** A piece that is shown alone brings its headings, and a row its table's headers. */
function contextTokens(block: Block): number {
  return estimateTokens([block.scope, block.kind === "table" ? block.columns : []].flat(2).join(" | ")) + 2;
}
