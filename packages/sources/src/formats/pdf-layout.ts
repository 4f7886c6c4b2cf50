import { oneLine } from "./lines.ts";

/** A piece of text on a page, in points from the bottom left. */
export type PdfRun = [text: string, x: number, y: number, width: number, height: number];

interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  height: number;
  /** Has gaps as wide as those between a table's columns. */
  tabular: boolean;
}

const unspacedScript = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。、；：]/u;

/** A PDF stores positioned runs, not paragraphs. This joins the lines that were wrapped, so sentences stay whole. */
export function pdfParagraphs(runs: PdfRun[]): string[] {
  const paragraphs: string[][] = [];
  let above: Line | undefined;
  for (const line of linesOf(runs)) {
    const paragraph = paragraphs.at(-1);
    if (above && paragraph && continues(above, line)) {
      const end = above.text.slice(-2);
      // Whether a hyphen belongs to the word cannot be told, and most at a line's end do not.
      if (/\p{Ll}-$/u.test(end) && /^\p{Ll}/u.test(line.text)) paragraph.push(paragraph.pop()?.slice(0, -1) ?? "");
      else if (!/\S-$/.test(end) && !unspacedScript.test(end.slice(-1))) paragraph.push(" ");
      paragraph.push(line.text);
    } else paragraphs.push([line.text]);
    above = line;
  }
  return paragraphs.map((parts) => oneLine(parts.join("")));
}

function linesOf(runs: PdfRun[]): Line[] {
  const lines: Line[] = [];
  let spaced = false;
  for (const [text, x, y, width, height] of runs) {
    if (text.trim() === "") {
      spaced = true;
      continue;
    }
    const line = lines.at(-1);
    if (line && Math.abs(y - line.y) < 0.6 * Math.max(line.height, height)) {
      const gap = x - line.right;
      const raised = y - line.y > 0.2 * line.height && height < 0.9 * line.height && /^[-−+]?\d/.test(text);
      const wide = gap > 1.5 * line.height;
      line.text += (wide ? " | " : spaced || Math.abs(gap) > 0.2 * line.height ? " " : raised ? "^" : "") + text;
      line.tabular ||= wide;
      line.right = x + width;
      if (height > line.height) Object.assign(line, { y, height });
    } else lines.push({ text, left: x, right: x + width, y, height, tabular: false });
    spaced = false;
  }
  return lines;
}

function continues(above: Line, line: Line): boolean {
  if (above.tabular || line.tabular || Math.abs(above.height - line.height) > 0.1 * line.height) return false;
  if (/^([•▪◦●–*-]|\d{1,2}[.)])\s/.test(line.text)) return false;
  if (/\d$/.test(above.text.slice(-1)) && /^\d/.test(line.text)) return false;
  const sentenceEnded = /[.!?:。！？]["”')]?$/.test(above.text.slice(-2));
  const drop = above.y - line.y;
  // Mid-sentence text carries on across double spacing and into the next column.
  if (!sentenceEnded && /^\p{Ll}/u.test(line.text)) return true;
  const aboveIsFull = above.right > line.right - 4 * line.height && above.right - above.left > 12 * line.height;
  return drop > 0 && drop < 1.7 * line.height && aboveIsFull && !sentenceEnded;
}
