import { createHash } from "node:crypto";
import type { Document } from "@swarmboard/sources";
import { LRUCache } from "lru-cache";
import { QuotableText } from "../quotation.ts";
import type { Figure } from "./figure.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { readStatement, type Statement } from "./statement.ts";

/** Text past this many characters of one document is not read. */
export const documentCharsMax = 16_000_000;
const statementsKeptMax = 512;

const byContent = new LRUCache<string, DocumentIndex>({ max: 1024, maxSize: documentCharsMax });
const byObject = new WeakMap<Document, DocumentIndex>();

/** One document's passages by term, and its figures by size. Only the passages in use stay parsed. */
export class DocumentIndex {
  readonly passages: Passage[] = [];
  /** For each term, the passages that have it, in order. */
  readonly postings = new Map<string, number[]>();
  /** The terms of its headings, lead-ins and row groups. */
  readonly scopeTerms = new Set<string>();
  /** Why what the index lacks may still be in the document. */
  readonly gap: string | undefined;
  private readonly figures = new Map<number, Map<string, Figure>>();
  private readonly statements = new LRUCache<number, Statement>({ max: statementsKeptMax });
  private quotable: QuotableText | undefined;
  private chars = 0;

  /** A document is indexed once, however often it is sent. */
  static of(document: Document): DocumentIndex {
    let index = byObject.get(document);
    if (!index) {
      const key = createHash("sha256").update(JSON.stringify(document)).digest("base64");
      index = byContent.get(key) ?? new DocumentIndex(document);
      byContent.set(key, index, { size: Math.min(index.chars + 1, documentCharsMax) });
      byObject.set(document, index);
    }
    return index;
  }

  private constructor(document: Document) {
    this.gap = document.unread[0]?.reason;
    for (const passage of passagesOf(document)) {
      this.chars += passage.text.length;
      if (this.chars > documentCharsMax) {
        this.gap = "it is too long to read in full";
        break;
      }
      this.add(readStatement(passage), this.passages.push(passage) - 1);
    }
  }

  statement(at: number): Statement | undefined {
    const passage = this.passages[at];
    if (passage && !this.statements.has(at)) this.statements.set(at, readStatement(passage));
    return this.statements.get(at);
  }

  /** Every figure that could be another form of this one, and some that are not. */
  *figuresNear(figure: Figure): Generator<Figure> {
    const sizes = new Set(sizesOf(figure).flatMap((size) => [size, size - 1, size + 1, size + 2]));
    for (const size of sizes) yield* this.figures.get(size)?.values() ?? [];
  }

  quotes(quotation: string): boolean {
    this.quotable ??= new QuotableText(this.passages.map(({ text }) => text).join(" "));
    return this.quotable.find(quotation) !== undefined;
  }

  private add({ tokens, context, cells = [] }: Statement, at: number): void {
    for (const { term } of context) this.scopeTerms.add(term);
    for (const { term, figure } of [...tokens, ...context, ...cells.flatMap(({ header }) => header)]) {
      const posting = this.postings.get(term);
      if (!posting) this.postings.set(term, [at]);
      else if (posting.at(-1) !== at) posting.push(at);
      if (figure) this.addFigure(figure);
      if (figure ? figure.kind === "amount" : posting) continue;
      for (const [text] of (figure?.text ?? term).matchAll(/\d+(?:\.\d+)?/g)) {
        this.addFigure({ kind: "amount", text, value: Number(text), incidental: true, start: 0, end: 0 });
      }
    }
  }

  private addFigure(figure: Figure): void {
    const { kind, value, alternative, unit, bound, range, version, incidental, isCount } = figure;
    const key = [
      kind,
      value,
      alternative,
      unit?.dimension,
      unit?.factor,
      bound,
      range,
      version,
      incidental,
      isCount,
    ].join();
    for (const size of sizesOf(figure)) {
      const alike = this.figures.get(size) ?? new Map<string, Figure>();
      if (!alike.has(key)) this.figures.set(size, alike.set(key, figure));
    }
  }
}

/**
 * The sizes of its readings, on a scale where each step is a quarter larger. Dates and versions also share
 * one size with the small bare numbers that may stand for them.
 */
function sizesOf({ kind, value, alternative = value, unit }: Figure): number[] {
  const values = [value, alternative, value * (unit?.factor ?? 1) + (unit?.offset ?? 0)];
  if (unit?.dimension === "percent") values.push(value / 100);
  const sizes = values.map((one) => Math.round(Math.log(Math.abs(one)) / Math.log(1.25)));
  return [...new Set(kind === "amount" && (unit || value > 31) ? sizes : [...sizes, Number.POSITIVE_INFINITY])];
}
