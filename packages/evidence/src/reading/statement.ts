// A passage, read into tokens.
import { LRUCache } from "lru-cache";
import { applyScale } from "./amounts.ts";
import type { Figure } from "./figure.ts";
import { fold } from "./fold.ts";
import { scales } from "./numerals.ts";
import { type Field, fieldText, type Passage } from "./passages.ts";
import { figureTerm, type Token, tokenize } from "./tokens.ts";
import { type Unit, units } from "./units.ts";

export interface Statement extends Passage {
  /** For a record, the tokens of its values. */
  tokens: Token[];
  /** The tokens of its scope. */
  context: Token[];
  /** Those of them that a claim may add to it. "Adults and children" does not say which of the two it is about. */
  subjects: Token[];
  cells?: { header: Token[]; value: Token[] }[];
}

interface Header {
  tokens: Token[];
  unit?: Unit;
  scale?: number;
}

/** Headers and headings repeat for every row and sentence under them. */
const headers = new LRUCache<string, Header>({ max: 2000 });
const headerCharsMax = 300;
const unitNote = /\(([^()]{1,24})\)|[ _](%|pct|percent|ms|usd|eur|kg|km|mg|gb|mb|seconds)$/;

export function readStatement(passage: Passage): Statement {
  const scope = passage.scope.map((text) => readHeader(text).tokens);
  const subjects = scope.filter((tokens) => tokens[0]?.clause === tokens.at(-1)?.clause).flat();
  let offset = 0;
  const cells = passage.fields?.map((field) => {
    const header = readHeader(field.name);
    const end = offset + fieldText(field).length;
    offset = end + "; ".length;
    return { header: header.tokens, value: readValue(field, header, end - field.text.length) };
  });
  const tokens = cells?.flatMap(({ value }) => value) ?? tokenize(passage.text);
  for (const { figure } of passage.scale ? tokens : []) {
    if (figure?.kind === "amount" && !figure.scaled) figure.alternative ??= figure.value * (passage.scale ?? 1);
  }
  return { ...passage, tokens, context: scope.flat(), subjects, cells };
}

/** A header such as "Revenue ($ million)" or "weight_kg" gives its values a unit and a scale. */
function readHeader(whole: string): Header {
  const text = whole.slice(-headerCharsMax);
  let header = headers.get(text);
  if (!header) {
    const note = unitNote.exec(fold(text));
    const words = (note?.[1] ?? note?.[2] ?? "").split(/[ ,]+|(?<=[$€£万亿])(?![万亿])/);
    const isMillions = /[$€£] ?m$/.test(note?.[1] ?? "");
    const unit = words.map((word) => units.get(word)).find(Boolean);
    const scale = isMillions ? 1e6 : words.map((word) => scales.get(word.replace(/s$/, ""))).find(Boolean);
    header = {
      tokens: tokenize(
        note && (unit || scale) ? text.replace(text.slice(note.index, note.index + note[0].length), " ") : text,
      ),
      unit,
      scale,
    };
    headers.set(text, header);
  }
  return header;
}

function readValue({ text, value, ambiguous }: Field, header: Header, offset: number): Token[] {
  const tokens = isPlainNumber(text) ? [plainNumber(text)] : tokenize(text);
  for (const token of tokens) {
    token.start += offset;
    token.end += offset;
    const { figure } = token;
    if (figure?.kind !== "amount") continue;
    // The parser knows the column's convention, and so the sign and the decimal mark.
    if (value !== undefined && tokens.length === 1 && !figure.scaled) {
      Object.assign(figure, { value, ambiguous: undefined, alternative: undefined });
    }
    if (ambiguous) {
      const digits = fold(figure.text).replace(/[^\d.,]/g, "");
      const readings = { value: Number(digits.replace(",", ".")), alternative: Number(digits.replace(/\D/g, "")) };
      Object.assign(figure, readings, { ambiguous: true });
    }
    figure.unit ??= header.unit;
    if (header.scale && !figure.scaled) {
      const shown = figure.value;
      applyScale(figure, header.scale);
      figure.alternative = shown;
    }
    token.term = figureTerm(figure);
  }
  return tokens;
}

/** Most cells of a large sheet are bare numbers, which need none of the readers. A year does. */
function isPlainNumber(text: string): boolean {
  return /^-?\d{1,15}(?:[.,]\d{1,2})?$/.test(text) && !/^(?:1[5-9]|20)\d\d$/.test(text);
}

function plainNumber(text: string): Token {
  const [start, end] = [0, text.length];
  const step = 10 ** -(text.split(/[.,]/)[1]?.length ?? 0);
  const figure: Figure = { kind: "amount", text, value: Number(text.replace(",", ".")), step, start, end };
  return { term: figureTerm(figure), clause: 0, figure, start, end };
}
