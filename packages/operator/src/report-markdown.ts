import { type NumberedSource, type Output, type ReportDocument, withoutControls } from "./report-document.ts";

/** CommonMark with no HTML in it. A link leads to its passage's heading, by the anchor that GitHub and most viewers give one. */
export function markdownOf({ title, outputs, sources, footer }: ReportDocument): string {
  const blocks = [
    `# ${line(title)}`,
    ...outputs.flatMap(outputBlocks),
    ...(sources.length > 0 ? ["## Sources", ...sources.flatMap(sourceBlocks)] : []),
    line(footer),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function outputBlocks({ heading, status, warning, fields, sources }: Output): string[] {
  const causes = warning?.causes.flatMap(({ text, details }) => [
    `> - ${line(text)}`,
    ...details.map((detail) => `>   - ${line(detail)}`),
  ]);
  return [
    `## ${line(heading)}`,
    line(status),
    warning ? [`> **${warning.title}**`, ...(causes ?? [])].join("\n") : "",
    ...fields.map(fieldBlock),
    sources.length > 0 ? `Sources: ${sources.map((number) => `[${number}](#source-${number})`).join(", ")}` : "",
  ];
}

function fieldBlock({ name, sentences }: Output["fields"][number]): string {
  const marked = sentences.map(({ text, passages, doubt }) => {
    const links = passages.map((label) => ` [[${label}]](#passage-${label})`).join("");
    const emphasis = doubt?.isSerious ? "**" : "*";
    // A space keeps the text that follows from running into a mark.
    return `${escaped(text)}${links}${doubt ? ` ${emphasis}(${line(doubt.text)})${emphasis} ` : ""}`;
  });
  return paragraphs(`${name ? `**${line(name)}:** ` : ""}${marked.join("")}`);
}

function sourceBlocks({ number, name, url, passages }: NumberedSource): string[] {
  return [
    `### Source ${number}`,
    url ? `[${line(name)}](<${url.replace(/[\\&]/g, "\\$&")}>)` : line(name),
    ...[...passages].flatMap(([text, label]) => [
      `#### Passage ${label}`,
      paragraphs(escaped(text)).replace(/^/gm, "> "),
    ]),
  ];
}

/** Nothing inside a line is markup any more, and no address becomes a link by itself. */
function escaped(text: string): string {
  return withoutControls(text)
    .replace(/[\\`*_[\]|~$@&]|#(?!\d)|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** Keeps the line breaks of escaped text, and lets no line start a list, a rule or a block of code. */
function paragraphs(text: string): string {
  const lines = text.split("\n").map((item) => item.trim().replace(/^(?:\d+(?=[.)](?:\s|$))|(?=[-+=:]))/, "$&\\"));
  return lines
    .join("\n")
    .trim()
    .replace(/\n{3,}/g, "\n\n")
    .replace(/(?<=[^\n])\n(?=[^\n])/g, "  \n");
}

function line(text: string): string {
  return paragraphs(escaped(text).replace(/\s+/g, " "));
}
