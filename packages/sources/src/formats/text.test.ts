import { expect, test } from "vitest";
import { factsOf, parsed } from "../../../../test/support/parsing.ts";

test.each([
  ["a BOM, CRLF and blank rows", "\ufeffModel,Gain\r\n\r\n,\r\nA,4.2\r\n", ["Model: A; Gain: 4.2"]],
  ["semicolons", "Model;Gain, net\nA;4,2\n", ["Model: A; Gain, net: 4.2"]],
  ["a sep line", "sep=;\nModel;Gain\nA;4,2\n", ["Model: A; Gain: 4.2"]],
  ["tabs", "Model\tNote\tGain\nA\t\t4.2\n", ["Model: A; Gain: 4.2"]],
  ["quotes", 'Model, Rows\n"A ""x""", "12,500"\n', ['Model: A "x"; Rows: 12500']],
  ["a padded title", "Trial,\nModel,Gain\nA,4.2\n", ["Trial > Model: A; Gain: 4.2"]],
  ["a title with a comma", "Trial, May\nModel,Gain,Rows\nA,4.2,7\n", ["Trial, May > Model: A; Gain: 4.2; Rows: 7"]],
  ["years for headers", ",2023,2024\nSales,5,6\n", ["Sales; 2023: 5; 2024: 6"]],
  [
    "two rows of headers",
    ",2023,,2024,\nShop,H1,H2,H1,H2\nA,1,2,3,4\n",
    ["Shop: A; 2023/H1: 1; 2023/H2: 2; 2024/H1: 3; 2024/H2: 4"],
  ],
  ["a row of units", "Shop,Load\n,kg\nAsh,4\n", ["Shop: Ash; Load/kg: 4"]],
  [
    "names over some headers",
    "Place,,Counts\nShop,Town,Staff\nAsh,York,4\n",
    ["Place/Shop: Ash; Town: York; Counts/Staff: 4"],
  ],
  ["no header", "A,4.2\nB,5\n", ["A; 4.2", "B; 5"]],
  [
    "a row that lacks its figures",
    "Ward,In\nAsh,4\nElm,\nOak,5\n",
    ["Ward: Ash; In: 4", "Ward: Elm", "Ward: Oak; In: 5"],
  ],
  [
    "groups",
    "Town,Staff\nNorth,\nAsh,4\nSouth,\nOak,5\n",
    ["North > Town: Ash; Staff: 4", "South > Town: Oak; Staff: 5"],
  ],
  ["two tables", "Ward,In\nAsh,4\n\nCosts\nWard,Spent\nAsh,90\n", ["Ward: Ash; In: 4", "Costs > Ward: Ash; Spent: 90"]],
  ["negative amounts", 'A,B,C,D\n"($1,250.50)",−3,12%,5-\n', ["A: -1250.5; B: -3; C: 12; D: -5"]],
  ["grouped digits", "A;B;C\n1.234.567;1 250,5 €;12'000\n", ["A: 1234567; B: 1250.5; C: 12000"]],
  ["a column that settles its doubtful number", "A;B\n1.250;1.250\n3,5;3.5\n", ["A: 1250; B: 1.25", "A: 3.5; B: 3.5"]],
  ["numbers that nothing settles", "A;B\n1.250;2,500\n", ["A: 1.250?; B: 2,500?"]],
  ["codes and magnitudes", "A,B,C\n007,4.2 m,05.03.2021\n", ["A: 007; B: 4.2 m; C: 05.03.2021"]],
  ["an open quote", 'a,b\n"1,2', ["a,b", '"1,2']],
])("CSV with %s", async (_name, source, facts) => expect(await factsOf("a.csv", source)).toEqual(facts));

test.each([
  [
    "a.json",
    '{"id": 12345678901234567890, "gain": 4.20, "tags": ["a", "b"]}',
    ["id: 12345678901234567890", "gain: 4.20", "tags: a, b"],
  ],
  ["a.json", '{"runs": [{"name": "A", "test": {"f1": 7}}]}', ["runs > name: A", "runs > name: A > test > f1: 7"]],
  ["a.jsonl", '{"a": "x", "t": {"f1": 1}}\n\n{"a": "y", "t": {"f1": 2}}\n', ["a: x; t/f1: 1", "a: y; t/f1: 2"]],
  ["a.json", '{"a": 1, cut', ['{"a": 1, cut']],
  [
    "a.yaml",
    "# port: 1\nbase: &b\n  port: 1.10 # was 2\nlive:\n  <<: *b\n",
    ["base > port: 1.10", "live > port: 1.10"],
  ],
  ["a.toml", '# a = 1\n[north]\nname = "Ash" # old\n', ["north > name: Ash"]],
  [
    "a.md",
    "---\nyear: 2024\n---\n# Trial\n\nUp **4.2%**[^1] ~~5%~~\n[here](http://a.test/99).\n\n|Model|F1|\n|-|-|\n|A|7|",
    ["year: 2024", "Trial > Up 4.2% here.", "Trial > Model: A; F1: 7"],
  ],
  [
    "a.txt",
    "Adults\nTake 400 mg.\n\nChildren\n--------\nTake 100 mg.",
    ["Adults > Take 400 mg.", "Children > Take 100 mg."],
  ],
  ["a.txt", "Smoker: ☐ Yes ☒ No", ["Smoker:", "Smoker: > ☐ Yes", "Smoker: > ☑ No"]],
  [
    "a.txt",
    "Ward    In   Out\n----------------\nAsh     40    31\nElm           17",
    ["Ward: Ash; In: 40; Out: 31", "Ward: Elm; Out: 17"],
  ],
  [
    "a.xml",
    '<r><!-- 9 --><town name="Ash"><staff>4</staff></town><town name="R&amp;D"><staff><![CDATA[5]]></staff></town></r>',
    ["town > name: Ash; staff: 4", "town > name: R&D; staff: 5"],
  ],
  [
    "a.xml",
    '<article><sec><title>Mice</title><p>Of 12<xref ref-type="bibr">3</xref> given 10<sup>4</sup>.</p></sec></article>',
    ["Mice > Of 12 given 10^4."],
  ],
  [
    "a.atom",
    '<feed><entry><title>Baths</title><content type="html">&lt;p&gt;It&amp;#8217;s shut.&lt;/p&gt;</content></entry></feed>',
    ["entry > title: Baths", "entry > title: Baths > content > It’s shut."],
  ],
  [
    "a.rtf",
    String.raw`{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset204 B;}}{\*\generator X}Caf\'e9 \u8364?5 {\f1\'e4\'e0}{\deleted  9}{\v  8}{\footnote Net.}.\par}`,
    ["Café €5 да.", "Net."],
  ],
  [
    "a.rtf",
    String.raw`{\rtf1\trowd\cellx1\cellx2\intbl Ward\cell In\cell\row\trowd\cellx1\cellx2 Ash\cell 4\cell\row\pard End.}`,
    ["Ward: Ash; In: 4", "End."],
  ],
])("%s: %j", async (name, source, facts) => expect(await factsOf(name, source)).toEqual(facts));

const email = (...parts) =>
  `MIME-Version: 1.0\r\nSubject: =?utf-8?q?Caf=C3=A9?=\r\nContent-Type: multipart/mixed; boundary=b${parts.join("").length}x\r\n\r\n${parts
    .map((part) => `--b${parts.join("").length}x\r\n${part}\r\n`)
    .join("")}--b${parts.join("").length}x--\r\n`;

test("an email is decoded, with the attachments that can be read", async () => {
  const message = email(
    "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\nIt cost =A34=\r\n50.",
    `Content-Type: text/csv; name=a.csv\r\nContent-Transfer-Encoding: base64\r\n\r\n${btoa("Ward,In\nAsh,4")}`,
    "Content-Type: image/png; name=b.png\r\n\r\nx",
  );
  expect(await factsOf("saved", message)).toEqual([
    "Subject: Café",
    "It cost £450.",
    "Attachment a.csv > Ward: Ash; In: 4",
    expect.stringMatching(/^Not read: the attachment b.png.*image\/png/),
  ]);
});

test("attachments are read only so deep", async () => {
  const forward = (message) => email(`Content-Type: message/rfc822\r\n\r\n${message}`);
  const { blocks, unread } = await parsed("a.eml", forward(forward(email("\r\nDeep."))), { nestingMax: 1 });
  expect(blocks.map(({ text }) => text)).toEqual(["Subject: Café", "Subject: Café"]);
  expect(unread).toEqual([{ reason: expect.stringContaining("nested more than 1 deep") }]);
});
