import { dial, type Session, VerdictLog } from "@swarmboard/board";
import { askReview, readReport, renderReport } from "@swarmboard/operator";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { selectAll } from "css-select";
import { DomUtils, parseDocument } from "htmlparser2";
import MarkdownIt from "markdown-it";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cli } from "../support/cli.ts";

const yaml = `
board: reports
topics: { findings: { claims: text }, reports: { claims: text, output: true }, advice: { output: true } }
broker: { sync: lazy }`;
const [annual, press] = ["https://example.org/annual?a=1&b=2", "file:sources/press.md"];

let swarm: TestBed;
let verifier: Session;

beforeAll(async () => {
  swarm = await startTestBed({ yaml, without: ["verifier"] });
  verifier = await dial(swarm.local.broker.url, swarm.local.keyring.credentials.get("verifier"));
});
afterAll(async () => {
  await verifier?.close();
  await swarm?.stop();
});

const part = (text, verdict, evidenceId, passage, more = {}) => ({
  text,
  verdict,
  reason: `${verdict} reason`,
  evidenceId,
  passage,
  ...more,
});
const right = part("Revenue grew 12%.", "supported", annual, "Revenue rose by 12% in the year.");
const wrong = part("Staff number 450.", "contradicted", press, "We employ 540 people.", {
  claimSpan: { start: 13, end: 16 },
});

async function judged(topic, task, parts) {
  const sources = [...new Set(parts.map(({ evidenceId }) => evidenceId))];
  const { seq } = await swarm.board.append(topic, { text: parts.map(({ text }) => text).join(" ") }, { task, sources });
  const { verdict, reason } = parts.at(-1);
  const found = { verdict, reason, basis: "sources", parts, sources: [], judge: "test" };
  await new VerdictLog(verifier).add({ entry: seq, topic, writer: "operator", task, ...found }, 0);
  await swarm.idle();
  return seq;
}

const rule = (action, seq, reason) =>
  askReview(swarm.operator.session, "decide", { action, selector: { seqs: [seq] }, reviewer: "ada", reason });

/** The report as a browser would have it. Markdown goes through a renderer that allows HTML and links bare addresses. */
async function pageOf(task, format, options = {}) {
  const text = await renderReport(swarm.operator, task, { format, ...options });
  const page = parseDocument(format === "html" ? text : new MarkdownIt({ html: true, linkify: true }).render(text));
  const all = (selector) => selectAll(selector, page);
  return { text, all, words: DomUtils.textContent(page), texts: (selector) => all(selector).map(DomUtils.textContent) };
}

test("each sentence links to its passage under a numbered source, and only the doubted one is marked", async () => {
  await judged("reports", "linked", [right, wrong]);
  const html = await pageOf("linked", "html");
  expect(html.texts(".text")).toEqual([
    "Revenue grew 12%.[1a] Staff number 450.[2a] (contradicted: contradicted reason)",
  ]);
  expect(html.texts("mark")).toEqual([wrong.text]);
  expect(html.all("sup a").map(({ attribs }) => html.texts(`${attribs.href} bdi`))).toEqual([
    [right.passage],
    [wrong.passage],
  ]);
  expect(html.all("#source-1 > a")[0].attribs.href).toBe(annual);
  const { stdout } = await cli(swarm.local.swarm.folder, "report", "linked", "--format", "markdown");
  expect(stdout).toContain("12%. [[1a]](#passage-1a) Staff number 450. [[2a]](#passage-2a) **(contradicted:");
  expect(stdout).toContain("### Source 2\n\nfile:sources/press.md\n\n#### Passage 2a\n\n> We employ 540 people.");
});

test("an unchecked output takes links and doubts from what it relies on", async () => {
  const finding = await judged("findings", "inherited", [right, wrong]);
  const text = "Revenue grew 12%. They have 450 on the payroll. Offer 4500.";
  await swarm.board.append("advice", { text }, { task: "inherited", cites: [finding] });
  const { texts } = await pageOf("inherited", "html");
  expect(texts("mark")).toEqual(["They have 450 on the payroll."]);
  expect(texts("sup")).toEqual(["[1a]", "[2a]"]);
});

test("a withdrawal gives its ruling and the reviewer's reason, and never a dismissed doubt", async () => {
  const seq = await judged("reports", "ruled", [wrong]);
  const withdrawals = async () => (await readReport(swarm.operator, "ruled")).items[0].withdrawals;
  expect(await withdrawals()).toMatchObject([
    { why: ["contradicted: contradicted reason"], ruling: { action: "flag", by: "policy" } },
  ]);
  await rule("dismiss", seq, "a false alarm");
  expect((await pageOf("ruled", "html")).all("mark")).toEqual([]);
  const { written } = await rule("retract", seq, "under embargo");
  expect(await withdrawals()).toMatchObject([
    { cause: "retracted", why: [], ruling: { seq: written, reason: "under embargo" } },
  ]);
  for (const format of ["markdown", "html"]) {
    const { words } = await pageOf("ruled", format);
    expect(words).toContain(`Retracted in ruling #${written} by ada: under embargo`);
    expect(words).not.toMatch(/contradicted|false alarm/);
  }
  expect((await pageOf("ruled", "html", { reviewerNotes: false })).words).not.toMatch(/ada|embargo/);
});

test("what rests on a corrected entry names the correction and its reason", async () => {
  const { seq } = await swarm.board.append("findings", { text: "Old." }, { task: "corrected" });
  await swarm.board.append("advice", "Old. So buy.", { task: "corrected", cites: [seq] });
  const request = { seq, body: { text: "New." }, reviewer: "ada", reason: "out of date" };
  const { written } = await askReview(swarm.operator.session, "correct", request);
  const { words, texts } = await pageOf("corrected", "html");
  expect(words).toContain(`Corrected in #${written} by ada: out of date`);
  expect(texts("mark")).toEqual(["Old."]);
});

test("board, source and reviewer text stays text", async () => {
  const lines = [
    '<script>alert(1)</script><img src=x onerror="alert(1)"> &lt;b&gt;',
    "![a](https://bad.example/a.png) [b](javascript:alert(1)) <https://bad.example> https://bad.example `c` *d* ~~e~~",
    ...[
      "# heading",
      "===",
      "- item",
      "1. item",
      "    code",
      "```",
      "> quote",
      "| a | b |",
      "|---|---|",
      "[f]: /g",
      "\\",
    ],
  ];
  const text = lines.join("\r\n");
  const task = "<i>*task*</i>";
  const seq = await judged("reports", task, [
    part(text, "contradicted", "javascript:alert('<u>')", text, { reason: text }),
  ]);
  await rule("retract", seq, text);
  await judged("reports", "harmless", [part("A.", "contradicted", press, "B.")]);
  for (const format of ["markdown", "html"]) {
    const [hostile, harmless] = [await pageOf(task, format), await pageOf("harmless", format)];
    const tags = (page) => page.all("*:not(br)").map(({ name, attribs }) => [name, attribs.href, Object.keys(attribs)]);
    expect(tags(hostile)).toEqual(tags(harmless));
    for (const line of [task, ...lines]) expect(hostile.words).toContain(line.trim());
  }
});
