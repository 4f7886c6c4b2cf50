import { Tokenize } from "rtf-stream-parser";
import type { DocumentBuilder } from "../layout/builder.ts";
import { type Element, element, type Node } from "../layout/markup.ts";
import { writeMarkup } from "../layout/markup-writer.ts";
import { SourceError } from "../source.ts";
import { decodeAs } from "./charset.ts";

interface Token {
  /** A group's start, a group's end, a control word or text. */
  type: 0 | 1 | 2 | 3;
  word?: string;
  param?: number;
  data?: Buffer;
}

/** What a group's control words have set. It ends with the group. */
interface State {
  skipped: boolean;
  inFonts: boolean;
  /** The control words in force, such as `b` or `strike`. */
  on: Record<string, boolean>;
  font: number;
  /** How many characters after a Unicode one are its stand-in. */
  standIns: number;
  note?: Element;
}

const depthMax = 1000;
const skippedGroup =
  /^(?:\*|colortbl|stylesheet|info|pict|object|fldinst|listtext|pntext|nonshppict|(?:header|footer)[lrf]?)$/;
const characters: Record<string, string> = {
  "\\": "\\",
  "{": "{",
  "}": "}",
  "~": " ",
  _: "-",
  tab: " ",
  emdash: "—",
  endash: "–",
  bullet: "•",
  lquote: "‘",
  rquote: "’",
  ldblquote: "“",
  rdblquote: "”",
  emspace: " ",
  enspace: " ",
  nestcell: " ",
};
const codePagesByCharset: Record<number, number> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};
const encodingsByCodePage: Record<number, string> = {
  932: "shift_jis",
  936: "gbk",
  949: "euc-kr",
  950: "big5",
  10000: "macintosh",
  65001: "utf-8",
};

export function readRtf(bytes: Uint8Array, builder: DocumentBuilder): void {
  const reader = new RtfReader();
  const tokenizer = new Tokenize();
  // The tokenizer is a stream. Taking its tokens as it pushes them keeps the parse synchronous, and so under the time limit.
  tokenizer.push = (token: Token): boolean => {
    reader.take(token);
    return true;
  };
  tokenizer.__transform(Buffer.from(bytes), undefined);
  writeMarkup(reader.finish(), builder);
}

class RtfReader {
  readonly #blocks: Node[] = [];
  readonly #outer: State[] = [];
  readonly #codePages = new Map<number, number>();
  #state: State = { skipped: false, inFonts: false, on: {}, font: 0, standIns: 1 };
  #codePage = 1252;
  #bytes: number[] = [];
  #toSkip = 0;
  #line: Node[] = [];
  #paragraph = { tag: "p", level: 1, inTable: false };
  #cell: Node[] = [];
  #row: Element[] = [];
  /** The right edge of each cell of the row, and whether it is merged into a neighbour. */
  #edges: { right: number; merge: string }[] = [];
  #merge = "";
  #rows: { cells: Element[]; edges: { right: number; merge: string }[] }[] = [];

  take({ type, word = "", param, data }: Token): void {
    if (data && word !== "bin") {
      if (!this.#state.skipped) for (const byte of data.subarray(this.#toSkip)) this.#bytes.push(byte);
      this.#toSkip = Math.max(this.#toSkip - data.length, 0);
      return;
    }
    if (this.#bytes.length > 0) {
      const page = this.#codePages.get(this.#state.font) ?? this.#codePage;
      this.#write(decodeAs(Buffer.from(this.#bytes.splice(0)), encodingsByCodePage[page] ?? `windows-${page}`));
    }
    this.#toSkip = 0;
    if (type === 0) {
      if (this.#outer.push(this.#state) > depthMax)
        throw new SourceError("unreadable", `The RTF is nested more than ${depthMax} deep.`);
      this.#state = { ...this.#state, on: { ...this.#state.on } };
    } else if (type === 1) this.#state = this.#outer.pop() ?? this.#state;
    else this.#control(word, param);
  }

  finish(): Node[] {
    this.#paragraph.inTable = false;
    this.#endParagraph();
    return this.#blocks;
  }

  #control(word: string, param: number | undefined): void {
    const state = this.#state;
    if (word === "f") state.font = param ?? 0;
    else if (word === "fonttbl") state.skipped = state.inFonts = true;
    else if (word === "fcharset" && state.inFonts)
      this.#codePages.set(state.font, codePagesByCharset[param ?? 0] ?? 1252);
    else if (skippedGroup.test(word)) state.skipped = true;
    if (word === "object" || (word === "pichgoal" && (param ?? 0) > 2880)) {
      this.#line.push(element("unread", [], { reason: "a picture or an embedded file" }));
    }
    if (state.skipped) return;
    if (Object.hasOwn(characters, word)) this.#write(characters[word] ?? "");
    else if (word === "u") {
      this.#write(String.fromCharCode(param ?? 32));
      this.#toSkip = state.standIns;
    } else if (word === "uc") state.standIns = param ?? 1;
    else if (word === "ansicpg") this.#codePage = param ?? 1252;
    else if (/^(?:b|v|strike|striked|deleted|super)$/.test(word)) state.on[word] = param !== 0;
    else if (word === "nosupersub") state.on.super = false;
    else if (word === "plain") state.on = {};
    else if (word === "footnote") {
      state.note = element("note");
      this.#line.push(state.note);
    } else if (word === "line" || word === "nestrow" || (word === "par" && state.note))
      (state.note?.children ?? this.#line).push(element("br"));
    else if (!state.note) this.#structure(word, param ?? 0);
  }

  #structure(word: string, param: number): void {
    if (/^(?:par|sect|page|\r|\n)$/.test(word)) this.#endParagraph();
    else if (word === "pard") this.#paragraph = { tag: "p", level: 1, inTable: false };
    else if (word === "intbl") this.#paragraph.inTable = true;
    else if (word === "outlinelevel" && param < 9) this.#paragraph.tag = `h${Math.min(param + 1, 6)}`;
    else if (word === "ls" && this.#paragraph.tag === "p") this.#paragraph.tag = "li";
    else if (word === "ilvl") this.#paragraph.level = param + 1;
    else if (word === "trowd") this.#edges = [];
    else if (word === "clmrg" || word === "clvmrg") this.#merge = word;
    else if (word === "cellx") {
      this.#edges.push({ right: param, merge: this.#merge });
      this.#merge = "";
    } else if (word === "cell")
      this.#row.push(element("td", [...this.#cell.splice(0), element("p", this.#line.splice(0))]));
    else if (word === "row") this.#rows.push({ cells: this.#row.splice(0), edges: this.#edges });
  }

  #write(text: string): void {
    const { on, note } = this.#state;
    if (on.v || on.strike || on.striked || on.deleted) return;
    (note?.children ?? this.#line).push(on.super ? element("sup", [text]) : on.b ? element("b", [text]) : text);
  }

  #endParagraph(): void {
    const { tag, level, inTable } = this.#paragraph;
    if (!inTable && this.#rows.length > 0) this.#blocks.push(this.#table());
    (inTable ? this.#cell : this.#blocks).push(element(tag, this.#line.splice(0), { level: String(level) }));
  }

  /** A cell spans the columns whose edges it covers. */
  #table(): Element {
    const rows = this.#rows.splice(0);
    const columns = [...new Set(rows.flatMap(({ edges }) => edges.map(({ right }) => right)))].sort((a, b) => a - b);
    const above: Element[] = [];
    const rowMarkup = rows.map(({ cells, edges }) => {
      let left = 0;
      const placed = cells.map((source, index) => {
        const { right, merge } = edges[index] ?? {};
        const width = Math.max(columns.indexOf(right ?? Number.NaN) + 1 - left, 1);
        // A merged cell is repeated, which gives it the same text in each place.
        const from = merge === "clvmrg" ? above[left] : merge === "clmrg" ? above[left - 1] : undefined;
        const cell = element("td", (from ?? source).children, { colspan: String(width) });
        for (const end = left + width; left < end; left++) above[left] = cell;
        return cell;
      });
      return element("tr", placed);
    });
    return element("table", rowMarkup);
  }
}
