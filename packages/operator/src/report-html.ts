import { type NumberedSource, type Output, type ReportDocument, withoutControls } from "./report-document.ts";

const style = `
:root { color-scheme: light dark; --soft: #8882; --wrong: #e5484d; --unsettled: #d9a000; }
body { font: 1rem/1.6 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; }
h2 { font-size: 1.15rem; margin: 2rem 0 0; padding-top: 1rem; border-top: 1px solid var(--soft); }
.status, footer { font-size: .875rem; opacity: .75; margin-top: .25rem; }
footer { margin-top: 2rem; }
.text, blockquote { white-space: pre-wrap; }
sup { line-height: 0; }
sup a { text-decoration: none; padding-left: .15em; white-space: nowrap; }
mark { color: inherit; background: none; text-decoration: underline dotted var(--unsettled) 2px; text-underline-offset: .25em; }
mark.wrong { background: #e5484d26; text-decoration: underline solid var(--wrong) 2px; }
.doubt { font-size: .8rem; font-style: italic; }
.warning { background: #e5484d1a; border-left: 4px solid var(--wrong); padding: .5rem 1rem; }
.warning ul { margin: .25rem 0; padding-left: 1.25rem; }
ol > li { margin-top: .75rem; }
blockquote { margin: .5rem 0; padding: .25rem .75rem; border-left: 3px solid var(--soft); }
:target { background: #ffd60033; scroll-margin: 30vh; }`;

/** One file that loads nothing and runs no script. */
export function htmlOf({ title, outputs, sources, footer }: ReportDocument): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${style}
</style>
</head>
<body>
<h1>${escaped(title)}</h1>
${outputs.map(outputHtml).join("\n")}
${sources.length > 0 ? `<h2>Sources</h2>\n<ol>\n${sources.map(sourceHtml).join("\n")}\n</ol>` : ""}
<footer>${escaped(footer)}</footer>
</body>
</html>
`;
}

function outputHtml({ heading, status, warning, fields, sources }: Output): string {
  const list = (items: string[]): string =>
    items.length > 0 ? `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>` : "";
  const causes = warning?.causes.map(({ text, details }) => escaped(text) + list(details.map(escaped))) ?? [];
  const links = sources.map((number) => `<a href="#source-${number}">${number}</a>`);
  return `<section>
<h2>${escaped(heading)}</h2>
<p class="status">${escaped(status)}</p>
${warning ? `<div class="warning"><strong>${warning.title}</strong>${list(causes)}</div>` : ""}
${fields.map(fieldHtml).join("\n")}
${links.length > 0 ? `<p class="status">Sources: ${links.join(", ")}</p>` : ""}
</section>`;
}

function fieldHtml({ name, sentences }: Output["fields"][number]): string {
  const marked = sentences.map(({ text, passages, doubt }) => {
    const links = passages.map((label) => `<sup><a href="#passage-${label}">[${label}]</a></sup>`).join("");
    if (!doubt) return escaped(text) + links;
    const note = `<span class="doubt">(${escaped(doubt.text)})</span>`;
    return `<mark class="${doubt.isSerious ? "wrong" : "unsettled"}">${escaped(text)}</mark>${links} ${note}`;
  });
  return `<p class="text" dir="auto">${name ? `<b>${escaped(name)}:</b> ` : ""}${marked.join("")}</p>`;
}

function sourceHtml({ number, name, url, passages }: NumberedSource): string {
  const title = url ? `<a href="${escaped(url)}" rel="noreferrer">${escaped(name)}</a>` : escaped(name);
  const quotes = [...passages].map(
    ([text, label]) => `<blockquote id="passage-${label}"><b>${label}</b> <bdi>${escaped(text)}</bdi></blockquote>`,
  );
  return `<li id="source-${number}">${title}${quotes.join("")}</li>`;
}

function escaped(text: string): string {
  return withoutControls(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
