// The program that takes text, lines and form fields out of a PDF, and the types of what it prints.

/** Text as it is drawn: its matrix is [a, b, c, d, x, y], in points from the bottom left. */
export type PdfRun = [text: string, matrix: number[], width: number, bold: boolean];
export type Box = [left: number, bottom: number, right: number, top: number];

export interface PdfAnnotation {
  subtype: string;
  rect: Box;
  text: string;
  /** For a form field: the name that it shows as a hint, and its own. */
  hint?: string;
  name?: string;
  checked?: boolean;
  /** The corners of the text that it marks, eight numbers for each line. */
  corners?: number[];
}

export interface PdfPage {
  box: Box;
  runs: PdfRun[];
  /** Thin horizontal lines, which may strike text out. */
  lines: Box[];
  /** The width of each character on the page, in thousandths of the font size. */
  widths: Record<string, number>;
  /** The area that pictures cover, in square points. */
  pictureArea: number;
  /** How many shapes are drawn. Text that was turned into outlines is many. */
  shapes: number;
  annotations: PdfAnnotation[];
  damaged?: boolean;
}

export interface Pdf {
  pages: PdfPage[];
  /** More than the length of `pages` if time ran short. */
  pageCount: number;
  attachments: string[];
}

// A PDF can inflate to gigabytes outside the JavaScript heap, where a worker thread's limits do not reach, so it is
// parsed in a process of its own. A second thread there watches memory and time while the first is busy, and so
// ends the process even if ours has died. The program is a string so that it survives any bundler.
export const program = `
import { buffer } from "node:stream/consumers";
import { readFileSync, writeSync } from "node:fs";
import { basename, join } from "node:path";
import { Worker } from "node:worker_threads";
const { parser, cmaps, bytesMax, msMax, charsMax } = JSON.parse(process.argv[1]);
new Worker(\`
  const { writeSync } = require("node:fs");
  setInterval(() => {
    const fault = process.memoryUsage.rss() > \${bytesMax} ? "memory" : process.uptime() * 1000 > \${msMax} ? "time" : "";
    if (!fault) return;
    try { writeSync(2, "fault:" + fault); } finally { process.kill(process.pid, "SIGKILL"); }
  }, 20);
\`, { eval: true, execArgv: [] }).unref();
const print = (text) => new Promise((resolve) => process.stdout.write(text, resolve));
// The parser gives up on a damaged page with only a warning.
let gaveUp = false;
console.log = console.info = console.warn = (text) => { gaveUp ||= /ignoring errors during/.test(text); };
// The parser needs this to list what a page draws, and Node 20 lacks it.
ArrayBuffer.prototype.transferToFixedLength ??= function (length = this.byteLength) {
  const copy = new Uint8Array(length);
  copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
  return copy.buffer;
};
let cmapMissing = false;
class BinaryDataFactory {
  async fetch({ kind, filename }) {
    if (kind === "cMapUrl" && cmaps) return new Uint8Array(readFileSync(join(cmaps, basename(filename))));
    cmapMissing ||= kind === "cMapUrl";
    throw new Error("not available");
  }
}
async function readPage(page, { OPS, Util, AnnotationMode }) {
  gaveUp = false;
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const drawn = { lines: [], widths: {}, pictureArea: 0, shapes: 0 };
  const saved = [];
  let matrix = [1, 0, 0, 1, 0, 0];
  let placed = false;
  fnArray.forEach((op, index) => {
    const args = argsArray[index];
    if (op === OPS.save || op === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (op === OPS.paintFormXObjectBegin && args[0]) matrix = Util.transform(matrix, args[0]);
    if (op === OPS.transform) [matrix, placed] = [Util.transform(matrix, args), true];
    if (op === OPS.restore || op === OPS.paintFormXObjectEnd) {
      // Pictures are not decoded, so each shows as a place that was set up and then left empty.
      if (placed) drawn.pictureArea += Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
      [matrix, placed] = [saved.pop() ?? matrix, false];
    }
    if (op === OPS.showText) for (const glyph of args[0]) if (glyph?.width) drawn.widths[glyph.unicode] = glyph.width;
    if (op === OPS.showText || op === OPS.constructPath) placed = false;
    if (op !== OPS.constructPath || args[0] === OPS.endPath) return;
    const path = args[1][0] ?? [];
    const boxes = [];
    for (let at = 0; at < path.length; ) {
      const step = path[at++];
      if (step === 0) boxes.push([Infinity, Infinity, -Infinity, -Infinity]);
      for (let points = [1, 1, 3, 2, 0][step]; points > 0; points--, at += 2) {
        const x = matrix[0] * path[at] + matrix[2] * path[at + 1] + matrix[4];
        const y = matrix[1] * path[at] + matrix[3] * path[at + 1] + matrix[5];
        const box = boxes.at(-1) ?? [];
        box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
      }
    }
    drawn.shapes += boxes.length;
    for (const box of boxes) if (box[3] - box[1] < 2.5 && box[2] - box[0] > 3 && drawn.lines.length < 5000) drawn.lines.push(box);
  });
  const isBold = (font) => page.commonObjs.has(font) && /bold|black|-medi$|bx\\d/i.test(page.commonObjs.get(font)?.name ?? "");
  const items = (await page.getTextContent()).items.filter((item) => item.str?.trim());
  const annotations = (await page.getAnnotations()).filter((one) => !one.hidden && !(one.annotationFlags & 34) && !one.pushButton);
  return {
    ...drawn,
    damaged: gaveUp,
    box: page.view,
    runs: items.map(({ str, transform, width, fontName }) => [str, transform, width, isBold(fontName)]),
    annotations: annotations.map((one) => ({
      subtype: one.subtype,
      rect: one.rect,
      text: one.fieldType
        ? [one.fieldValue ?? []].flat().map((value) => one.options?.find((option) => option.exportValue === value)?.displayValue ?? value).join(", ")
        : (one.contentsObj?.str ?? ""),
      hint: one.alternativeText,
      name: one.fieldName,
      checked: one.checkBox || one.radioButton ? one.fieldValue === (one.exportValue ?? one.buttonValue) && one.fieldValue !== "Off" : undefined,
      corners: one.quadPoints ? [...one.quadPoints] : undefined,
    })),
  };
}
try {
  const { getDocumentProxy, getResolvedPDFJS } = await import(parser);
  const data = new Uint8Array(await buffer(process.stdin));
  const pdf = await getDocumentProxy(data, {
    verbosity: 1, isEvalSupported: false, useWorkerFetch: false, disableFontFace: true, maxImageSize: 0, BinaryDataFactory,
  });
  const damaged = { damaged: true, box: [0, 0, 1, 1], runs: [], lines: [], widths: {}, pictureArea: 0, shapes: 0, annotations: [] };
  let chars = 0;
  await print('{"pages":[');
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number).catch(() => undefined);
    const read = await readPage(page, await getResolvedPDFJS()).catch(() => damaged);
    for (const [text] of read.runs) chars += text.length;
    if (cmapMissing) throw { name: "cmap" };
    if (chars > charsMax) throw { name: "length" };
    await print((number > 1 ? "," : "") + JSON.stringify(read, (_, value) => (typeof value === "number" ? Math.round(value * 100) / 100 : value)));
    page?.cleanup();
    // The rest of the time is for laying out and judging what was read.
    if (process.uptime() * 1000 > 0.6 * msMax) break;
  }
  const attachments = Object.values((await pdf.getAttachments().catch(() => null)) ?? {}).map(({ filename }) => filename);
  await print('],"pageCount":' + pdf.numPages + ',"attachments":' + JSON.stringify(attachments) + "}");
  process.exit(0);
} catch (error) {
  writeSync(2, "fault:" + error?.name);
  process.exit(1);
}
`;
