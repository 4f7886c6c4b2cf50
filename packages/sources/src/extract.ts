import { createContext, Script } from "node:vm";
import { decodeText } from "./formats/charset.ts";
import { type Format, identify } from "./formats/media.ts";
import { defaultLimits, type SourceLimits, textTooLarge } from "./limits.ts";
import { type Content, errorCode, SourceError } from "./source.ts";

/** Markdown's parser holds a token for everything in the document. Past this size it is read as plain text. */
const markdownCharsMax = 1024 * 1024;

export async function extractText(
  content: Content,
  limits: SourceLimits,
  signal: AbortSignal,
): Promise<{ mediaType: string; text: string }> {
  const { mediaType, format, charset } = identify(content);
  let text: string;
  if (format === "pdf") {
    text = await (await import("./formats/pdf.ts")).pdfText(content.bytes, limits, signal);
  } else {
    const decoded = await decodeText(content.bytes, charset, format === "html" || format === "xml");
    const parse = await loadParser(format, content, limits.textCharsMax);
    text = withinTime(() => parse(decoded), limits.parseMsMax, mediaType);
  }
  if (text.length > limits.textCharsMax) throw textTooLarge(limits.textCharsMax);
  if (text.trim() !== "") return { mediaType, text };
  if (format === "pdf") throw new SourceError("no_text", "The PDF has no text layer. It may be a scan.");
  if (format === "html") throw new SourceError("no_text", "The page has no text. It may need JavaScript to show any.");
  throw new SourceError("no_text", "The source is empty.");
}

/** For a source that is given as text: what a visitor would read if it is an HTML page, and otherwise itself. */
export async function visibleText(source: string): Promise<string> {
  const content = { finalUri: "", name: "", bytes: Buffer.from(source.slice(0, 1024)) };
  if (identify(content).format !== "html") return source;
  const parse = await loadParser("html", content, defaultLimits.textCharsMax);
  return withinTime(() => parse(source), defaultLimits.parseMsMax, "text/html");
}

async function loadParser(
  format: Exclude<Format, "pdf">,
  content: Content,
  charsMax: number,
): Promise<(text: string) => string> {
  switch (format) {
    case "html": {
      const [{ readHtml }, { refuseLoginPage }] = await Promise.all([
        import("./formats/html.ts"),
        import("./formats/login.ts"),
      ]);
      return (html) => {
        const page = readHtml(html, charsMax);
        if (content.finalUri.startsWith("http")) refuseLoginPage(page, content.redirectedToPath);
        // The shell of a JavaScript application has a title and nothing else.
        return page.text === page.title && /<script/i.test(html) ? "" : page.text;
      };
    }
    case "markdown": {
      const { markdownText } = await import("./formats/markdown.ts");
      return (text) => (text.length > markdownCharsMax ? text.trim() : markdownText(text, charsMax));
    }
    case "json": {
      const { jsonText } = await import("./formats/json.ts");
      return (text) => jsonText(text, charsMax) ?? text.trim();
    }
    case "csv": {
      const { csvText } = await import("./formats/csv.ts");
      return (text) => csvText(text, charsMax) ?? text.trim();
    }
    case "xml":
    case "text":
      return (text) => text.trim();
  }
}

let sandbox: { script: Script; context: { job?: (() => string) | undefined } } | undefined;

/** `node:vm` is here for its watchdog alone: it is the one way to interrupt a synchronous parser. */
function withinTime(job: () => string, timeoutMs: number, mediaType: string): string {
  sandbox ??= { script: new Script("job()"), context: createContext({}) };
  sandbox.context.job = job;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: timeoutMs });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new SourceError("unreadable", `Parsing the source as ${mediaType} took over ${timeoutMs / 1000} s.`);
  } finally {
    sandbox.context.job = undefined;
  }
}
