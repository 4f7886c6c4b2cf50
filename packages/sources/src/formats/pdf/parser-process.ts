import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { SourceLimits } from "../../limits.ts";
import { Slots } from "../../slots.ts";
import { SourceError } from "../../source.ts";
import { textTooLarge } from "../../too-large.ts";
import { type Pdf, program } from "./parser-program.ts";

const processes = new Slots(2);

export function parsePdf(bytes: Uint8Array, limits: SourceLimits, signal: AbortSignal): Promise<Pdf> {
  return processes.run("", signal, async () => JSON.parse(await runParser(bytes, limits, signal)));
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
