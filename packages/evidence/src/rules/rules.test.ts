import { parseText } from "@swarmboard/sources";
import { expect, test } from "vitest";
import { missingFigures } from "./missing-figures.ts";
import { judgeByRules } from "./rules.ts";

const source = (text, more = {}) => ({ id: "page", kind: "source", document: parseText(text), ...more });
const loans = "The library lent 52,000 books last year.";
const pool = "The pool opened in 1998. Its loans of towels rose.";

test("a contradiction names both figures and points at them", () => {
  const evidence = [source("The method improved accuracy by 4.2% over the baseline.")];
  const { reason, parts, judge } = judgeByRules("It improved accuracy by 42%.", evidence);
  const [{ text, passage, claimSpan, passageSpan, evidenceId }] = parts;
  expect([reason, judge, evidenceId]).toEqual(["the claim says 42%, the source says 4.2%", "rules/2", "page"]);
  expect(text.slice(claimSpan.start, claimSpan.end)).toBe("42%");
  expect(passage.slice(passageSpan.start, passageSpan.end)).toBe("4.2%");
});

test.each([
  ["[1]", "supported"],
  ["[1, 2]", "supported"],
  ["[7]", "supported"],
  ["[2]", "unsupported"],
  ["[doc2]", "unsupported"],
])("a fact of source 1 under the marker %s is %s", (marker, verdict) => {
  const evidence = [source(loans, { id: "a", citation: 1 }), source(pool, { id: "b", citation: 2 })];
  const finding = judgeByRules(`The library lent 52,000 books last year ${marker}.`, evidence);
  expect(finding).toMatchObject({ verdict, parts: [{ evidenceId: "a" }] });
  if (finding.suspect) expect(finding.reason).toBe("it cites the wrong source: [1] has this, and [2] does not");
});

test("a cited source that may say it in other words, or was not all read, is not called wrong", () => {
  const unread = { blocks: [], unread: [{ reason: "page 1 is a scanned image" }] };
  for (const cited of [source("Last year 52,000 books left the library on loan."), source("", { document: unread })]) {
    const evidence = [source(loans, { id: "a", citation: 1 }), { ...cited, citation: 2 }];
    expect(judgeByRules("The library lent 52,000 books last year [2].", evidence).verdict).toBe("unverifiable");
  }
});

test("a source decides before a tool result, and that before an entry", () => {
  const entry = source(loans.replace("52", "25"), { id: "#1", kind: "entry" });
  const tool = source(loans, { id: "call", kind: "tool" });
  const decided = (claim, ...evidence) => judgeByRules(claim, evidence).parts.map((p) => [p.verdict, p.evidenceId]);
  expect(decided(loans, entry, tool, source(loans))).toEqual([["supported", "page"]]);
  expect(decided(loans, entry, tool, source(pool))).toEqual([["supported", "call"]]);
  expect(decided(loans.replace("52", "25"), entry, source(loans))).toEqual([["contradicted", "page"]]);
  expect(decided(loans.replace("52", "25"), entry, source(pool))).toEqual([["supported", "#1"]]);
});

test("an absence proves nothing when a part was not read, and the part is named", () => {
  const document = { ...parseText(loans), unread: [{ reason: "page 3 is a scanned image" }] };
  for (const claim of ["The roof cost $7,300.", 'The mayor called it "a fine year for reading".']) {
    expect(judgeByRules(claim, [source(loans)]).verdict).toBe("unsupported");
    expect(judgeByRules(claim, [source("", { document })])).toMatchObject({
      verdict: "unverifiable",
      reason: expect.stringContaining("page 3 is a scanned image"),
    });
  }
});

test("an uncertain table and an ambiguous number settle nothing", () => {
  const verdicts = (table, cell) => {
    const rows = [{ groups: [], cells: [{ text: "Alder" }, { text: "1.250", ...cell }] }];
    const blocks = [{ kind: "table", scope: [], columns: [["Town"], ["Residents"]], rows, ...table }];
    const evidence = [source("", { document: { blocks, unread: [] } })];
    return ["1,250", "1.25"].map((count) => judgeByRules(`Alder has ${count} residents.`, evidence).verdict);
  };
  expect(verdicts({}, { value: 1250 })).toEqual(["supported", "contradicted"]);
  expect(verdicts({}, { ambiguous: true })).toEqual(["unverifiable", "unverifiable"]);
  expect(verdicts({ uncertain: true }, { value: 1250 })[0]).toBe("unverifiable");
});

test("risk rises from support, through paraphrase and invention, to a changed figure", () => {
  const claims = [
    loans,
    "Last year the library had 52,000 books lent.",
    "Mayor Okafor shut the library.",
    loans.replace("52", "25"),
  ];
  const risks = claims.map((claim) => judgeByRules(claim, [source(loans)]).risk);
  expect(risks).toEqual([...new Set(risks)].sort());
  expect(risks.map((risk) => [risk > 0.3, risk >= 0.7].filter(Boolean).length)).toEqual([0, 1, 1, 2]);
});

test("missing figures are those that the evidence has in no form", () => {
  const evidence = [
    "Sales were $11,980,000. Doors open at 21:00. It weighs 1.5 kg and needs Node >= 16.0.0. Twelve came.",
  ];
  const sentence = "For two reasons, 12 came at 9 pm for $12M, 1,500 g, Node 16 and a 20% cut on 3 May 2021 [4].";
  expect(missingFigures(sentence, evidence)).toMatchObject([{ text: "20%", value: 20 }, { text: "3 May 2021" }]);
});
