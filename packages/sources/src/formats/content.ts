import type { DocumentBuilder } from "../layout/builder.ts";
import type { SourceLimits } from "../limits.ts";
import { asSourceError, type Content, SourceError } from "../source.ts";
import { withinTime } from "../time-limit.ts";
import type { Unpacked } from "./archive.ts";
import { decodeText } from "./charset.ts";
import { readHtml } from "./html.ts";
import { readJson } from "./json.ts";
import { refuseLoginPage } from "./login.ts";
import { readMarkdown } from "./markdown.ts";
import { type Format, identify, looksBinary, refusal } from "./media.ts";
import { readPlainText } from "./plain-text.ts";
import { readText } from "./text.ts";

/** Hands a source to its format's parser, which is loaded only then. Attachments share the source's limits. */
export class ContentReader {
  readonly #builder: DocumentBuilder;
  readonly #limits: SourceLimits;
  readonly #signal: AbortSignal;
  readonly #unpacked: Unpacked = { bytes: 0 };
  #spentMs = 0;
  #attachments = 0;

  constructor(builder: DocumentBuilder, limits: SourceLimits, signal: AbortSignal) {
    this.#builder = builder;
    this.#limits = limits;
    this.#signal = signal;
  }

  /** Returns the media type. */
  async read(content: Content, depth = 0): Promise<string> {
    const { mediaType, format, charset } = identify(content);
    const [builder, { bytes }] = [this.#builder, content];
    if (format === "zip") {
      const [{ Archive }, { readZipped }] = await Promise.all([import("./archive.ts"), import("./zipped.ts")]);
      return this.#timed(() => readZipped(new Archive(bytes, this.#limits, this.#unpacked), builder));
    }
    if (format === "pdf") {
      const [{ parsePdf }, { writePdf }] = await Promise.all([
        import("./pdf/parser-process.ts"),
        import("./pdf/pages.ts"),
      ]);
      const pages = await parsePdf(bytes, this.#limits, this.#signal);
      this.#timed(() => writePdf(pages, builder));
    } else if (format === "rtf") {
      const { readRtf } = await import("./rtf.ts");
      this.#timed(() => readRtf(bytes, builder));
    } else if (format === "email") await this.#readEmail(bytes, depth);
    else {
      const text = decodeText(bytes, charset);
      if (looksBinary(text)) throw refusal("binary data of an unknown format");
      const read = await textReader(format, text, content);
      this.#timed(() => read(text, builder));
    }
    return mediaType;
  }

  async #readEmail(bytes: Uint8Array, depth: number): Promise<void> {
    const { write, attachments } = await (await import("./email.ts")).parseEmail(bytes);
    const endBody = this.#builder.section();
    this.#timed(() => write(this.#builder));
    endBody();
    const { nestingMax, attachmentsMax } = this.#limits;
    for (const attachment of attachments) {
      const end = this.#builder.section(`Attachment ${attachment.name}`);
      try {
        if (depth >= nestingMax) throw new SourceError("too_large", `It is nested more than ${nestingMax} deep.`);
        if (++this.#attachments > attachmentsMax)
          throw new SourceError("too_large", `Only ${attachmentsMax} attachments are read.`);
        await this.read(attachment, depth + 1);
      } catch (thrown) {
        const error = asSourceError(thrown);
        if (error.retryable || this.#signal.aborted) throw error;
        this.#builder.unread(`the attachment ${attachment.name}. ${error.message}`);
      }
      this.#builder.place = undefined;
      end();
    }
  }

  #timed<Result>(job: () => Result): Result {
    const startMs = performance.now();
    try {
      return withinTime(job, this.#limits.parseMsMax, this.#spentMs);
    } finally {
      this.#spentMs += performance.now() - startMs;
    }
  }
}

type TextReader = (text: string, builder: DocumentBuilder) => void;

async function textReader(format: Format, source: string, content: Content): Promise<TextReader> {
  switch (format) {
    case "html":
      return (html, builder) => readPage(html, builder, content);
    case "markdown":
      return readMarkdown;
    case "json":
      return (text, builder) => readJson(text, builder, readText) || readPlainText(text, builder);
    case "csv":
      return (await import("./csv.ts")).readCsv;
    case "yaml":
      return (await import("./settings.ts")).readYaml;
    case "ini":
      return (await import("./settings.ts")).readIni;
    case "xml": {
      if (!/<office:document\s/.test(source.slice(0, 1024))) return (await import("./xml.ts")).readXml;
      const { readOpenDocument } = await import("./office/opendocument.ts");
      return (text, builder) => readOpenDocument([text], builder);
    }
    default:
      return readText;
  }
}

function readPage(html: string, builder: DocumentBuilder, { finalUri, redirectedToPath }: Content): void {
  const page = readHtml(html, builder);
  const headline = builder.blocks.slice(0, page.title ? 2 : 1).map((block) => ("text" in block ? block.text : ""));
  if (finalUri.startsWith("http")) refuseLoginPage(page, headline.join("\n"), redirectedToPath);
  // The shell of a JavaScript application has a title and nothing else.
  if (builder.blocks.length <= (page.title ? 1 : 0) && /<script/i.test(html)) {
    throw new SourceError("no_text", "The page has no text. It may need JavaScript to show any.");
  }
}
