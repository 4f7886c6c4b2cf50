import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type SourceLimits, textTooLarge } from "../limits.ts";
import { Slots } from "../slots.ts";
import { SourceError } from "../source.ts";
import { type PdfRun, pdfParagraphs } from "./pdf-layout.ts";

const processes = new Slots(2);

// A PDF can inflate to gigabytes outside the JavaScript heap, where a worker thread's limits do not reach, so it is
// parsed in a process of its own. A second thread there watches memory and time while the first is busy, and so
// ends the process even if ours has died. The program is a string so that it survives any bundler.
const program = `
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
console.log = console.info = console.warn = () => {};
let cmapMissing = false;
class BinaryDataFactory {
  async fetch({ kind, filename }) {
    if (kind === "cMapUrl" && cmaps) return new Uint8Array(readFileSync(join(cmaps, basename(filename))));
    cmapMissing ||= kind === "cMapUrl";
    throw new Error("not available");
  }
}
try {
  const { getDocumentProxy } = await import(parser);
  const data = new Uint8Array(await buffer(process.stdin));
  const pdf = await getDocumentProxy(data, { verbosity: 0, isEvalSupported: false, useWorkerFetch: false, BinaryDataFactory });
  const pages = [];
  let chars = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const items = (await page.getTextContent()).items.filter((item) => item.str);
    for (const item of items) chars += item.str.length;
    if (cmapMissing) throw { name: "cmap" };
    if (chars > charsMax) throw { name: "length" };
    pages.push(items.map(({ str, transform, width, height }) => [str, transform[4], transform[5], width, height]));
    page.cleanup();
  }
  await print(JSON.stringify(pages));
  process.exit(0);
} catch (error) {
  writeSync(2, "fault:" + error?.name);
  process.exit(1);
}
`;

export function pdfText(bytes: Uint8Array, limits: SourceLimits, signal: AbortSignal): Promise<string> {
  return processes.run("", signal, async () => {
    const pages: PdfRun[][] = JSON.parse(await runParser(bytes, limits, signal));
    return pages.flatMap(pdfParagraphs).join("\n");
  });
}

/** The parser is unpdf, held at 1.7 because later versions need Node 22. */
function runParser(bytes: Uint8Array, limits: SourceLimits, signal: AbortSignal): Promise<string> {
  const settings = JSON.stringify({
    parser: pathToFileURL(createRequire(import.meta.url).resolve("unpdf")).href,
    cmaps: cmapFolder(),
    bytesMax: limits.pdfMemoryBytesMax,
    msMax: limits.pdfMsMax,
    charsMax: limits.textCharsMax,
  });
  return new Promise((resolve, reject) => {
    // The empty environment keeps our credentials, and any NODE_OPTIONS, away from the parser.
    const child = spawn(process.execPath, ["--input-type=module", "--eval", program, settings], {
      env: {},
      signal,
      killSignal: "SIGKILL",
    });
    child.on("error", (error) => {
      const reason = `The PDF parser could not be started: ${error.message}.`;
      if (child.pid === undefined) reject(new SourceError("unreadable", reason, { retryable: true }));
    });
    const output: Buffer[] = [];
    let errors = "";
    child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      errors = (errors + chunk).slice(-4096);
    });
    // A parser that stops reading early says why through its exit.
    child.stdin.on("error", () => {}).end(bytes);
    child.on("close", (status) => {
      if (status === 0) resolve(Buffer.concat(output).toString());
      else reject(pdfError(/fault:(\w+)/.exec(errors)?.[1], limits));
    });
  });
}

/** Adobe's character maps come only with the large pdfjs-dist, so they are used if the user has installed it. */
function cmapFolder(): string | undefined {
  try {
    return join(dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")), "cmaps");
  } catch {
    return undefined;
  }
}

function pdfError(fault: string | undefined, limits: SourceLimits): SourceError {
  switch (fault) {
    case "length":
      return textTooLarge(limits.textCharsMax);
    case "memory":
      return new SourceError("too_large", `The PDF needs over ${limits.pdfMemoryBytesMax / 2 ** 20} MiB to parse.`);
    case "time":
      return new SourceError("unreadable", `Parsing the PDF took over ${limits.pdfMsMax / 1000} s.`);
    // The parser would drop that font's text without a word, and true claims would then look unsupported.
    case "cmap":
      return new SourceError(
        "unreadable",
        "The PDF has a Chinese, Japanese or Korean font that needs Adobe's character maps. " +
          "Install them beside Swarmboard with `npm install pdfjs-dist`.",
      );
    case "PasswordException":
      return new SourceError("unreadable", "The PDF is protected by a password.");
    default:
      return new SourceError("unreadable", `The PDF is damaged or could not be parsed (${fault ?? "parser ended"}).`);
  }
}
