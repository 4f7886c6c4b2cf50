import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { extractText } from "./extract.ts";
import { defaultLimits } from "./limits.ts";

async function read(name, body, { contentType = undefined, ...limits } = {}) {
  const content = { finalUri: name, name, bytes: Buffer.from(body), contentType };
  const { text } = await extractText(content, { ...defaultLimits, ...limits }, new AbortController().signal);
  return text.split("\n");
}

describe("HTML", () => {
  test("paragraphs are lines, and what a visitor does not read is left out", async () => {
    const page = `<!doctype html><title>Trial</title><style>p{}</style><script>a("<p>99%")</script>
      <nav><a>Top 10</a></nav><div role=navigation>Page 2</div><p hidden>98%</p><p style="display: none">97%</p>
      <h1>Results</h1><p>Accuracy <b>rose</b> by
      <del>42</del>4.2&nbsp;%<sup class=reference>[1]</sup> on 10<sup>6</sup> R&amp;D rows.<!-- 96% --><ul><li>One<li>Two</ul>
      <dl><dt>Size</dt> <dd><p>12,500</dd><dt>Alone</dt></dl><pre>a  1\nb  2</pre>`;
    expect(await read("page", page)).toEqual([
      "Trial",
      "Results",
      "Accuracy rose by 4.2 % on 10^6 R&D rows.",
      "One",
      "Two",
      "Size: 12,500",
      "Alone",
      "a 1",
      "b 2",
    ]);
  });

  test.each([
    [
      "headers",
      "<caption>Scores</caption><tr><th>Model<th>F1<th>Size<tr><td>A<td>4.2<td><tr><td>B<td><td>7",
      ["Scores", "Model: A; F1: 4.2", "Model: B; Size: 7"],
    ],
    [
      "spans",
      "<tr><th rowspan=2>Team<th colspan=2>2024<tr><th>Q1<th>Q2<tr><td rowspan=2>A<td>1<td>2<tr><td>3<td>4",
      ["Team: A; 2024 Q1: 1; 2024 Q2: 2", "Team: A; 2024 Q1: 3; 2024 Q2: 4"],
    ],
    [
      "row headers, a section and a total",
      "<tr><td><th>2023<th>2024<tr><th colspan=3>Europe<tr><th>Sales<td>5<td>6<tr><th>Total<th>7<th>8",
      ["Europe", "Sales; 2023: 5; 2024: 6", "Total; 2023: 7; 2024: 8"],
    ],
    [
      "a head of plain cells, with end tags left out",
      "<thead><tr><td>Name<td>Role<tbody><tr><td>Ada<td>Lead<tr><td>Bo<td>Tester",
      ["Name: Ada; Role: Lead", "Name: Bo; Role: Tester"],
    ],
    ["paragraphs left open in its cells", "<tr><th><p>A<th><p>B<tr><td><p>x<th>y", ["A: x; B: y"]],
    ["names beside values", "<tr><th>Born<td>1815<tr><th>Died:<td>1852", ["Born: 1815", "Died: 1852"]],
    ["unmarked headers", "<tr><td>Model<td>F1<tr><td>A<td>1<tr><td>B<td>2", ["Model: A; F1: 1", "Model: B; F1: 2"]],
    [
      "no headers",
      "<tr><td>Name<td>Ada<tr><td>Born<td>1815<tr><td>Field<td>Logic",
      ["Name; Ada", "Born; 1815", "Field; Logic"],
    ],
    ["only headers", "<tr><th>A<th>B", ["A; B"]],
    [
      "a page laid out in it",
      "<tr><td><p>One<p>Two<td><table><tr><th>A<th>B<tr><td>1<td>2</table>",
      ["One", "Two", "A: 1; B: 2"],
    ],
  ])("a table with %s", async (_name, rows, lines) =>
    expect(await read("a.html", `<table>${rows}</table>`)).toEqual(lines),
  );
});

test("Markdown loses its marks and keeps its tables", async () => {
  const source =
    "---\r\nyear: 2024\r\n---\r\n# Trial\r\n\r\nUp **4.2%**\r\n[here](http://a.test/99).\r\n\r\n|Model|F1|\r\n|-|-|\r\n|A|7|";
  expect(await read("a.md", source)).toEqual(["year: 2024", "Trial", "Up 4.2% here.", "Model: A; F1: 7"]);
});

test.each([
  [
    '{"id": 12345678901234567890, "gain": 4.20, "tags": ["a", "b"]}',
    ["id: 12345678901234567890; gain: 4.20; tags: a, b"],
  ],
  ['{"runs": [{"name": "A", "test": {"f1": 7}}]}', ["runs: name: A", "runs (A) > test: f1: 7"]],
  ['{"a": 1}\n\n{"a": null}\n', ["a: 1", "a: null"]],
  ['{"a": 1, cut', ['{"a": 1, cut']],
])("JSON %s", async (source, lines) => expect(await read("a.json", source)).toEqual(lines));

test.each([
  ["commas", "Model,Gain\nA,4.2\n", ["Model: A; Gain: 4.2"]],
  ["a BOM, CRLF and blank rows", "\ufeffModel,Gain\r\n\r\n,\r\nA,4.2\r\n", ["Model: A; Gain: 4.2"]],
  ["semicolons", "Model;Gain, net\nA;4,2\n", ["Model: A; Gain, net: 4,2"]],
  ["a sep line", "sep=;\nModel;Gain\nA;4,2\n", ["Model: A; Gain: 4,2"]],
  ["tabs", "Model\tNote\tGain\nA\t\t4.2\n", ["Model: A; Gain: 4.2"]],
  ["quotes", 'Model, Rows\n"A\n""x""", "12,500"\n', ['Model: A "x"; Rows: 12,500']],
  ["a padded title", "Trial,\nModel,Gain\nA,4.2\n", ["Trial", "Model: A; Gain: 4.2"]],
  ["a title with a comma", "Trial, May\nModel,Gain,Rows\nA,4.2,7\n", ["Trial; May", "Model: A; Gain: 4.2; Rows: 7"]],
  ["years for headers", ",2023,2024\nSales,5,6\n", ["Sales; 2023: 5; 2024: 6"]],
  ["numbers for headers", "Model,10,20\nA,5,6\nB,7,8\n", ["Model; 10; 20", "A; 5; 6", "B; 7; 8"]],
  ["no header", "A,4.2\nB,5\n", ["A; 4.2", "B; 5"]],
  ["an open quote", 'a,b\n"1,2', ["a,b", '"1,2']],
])("CSV with %s", async (_name, source, lines) => expect(await read("a.csv", source)).toEqual(lines));

describe("charsets", () => {
  const chinese = "该模型在测试中的准确率提高了4.2%，这是一个重要的结果。";
  const gbk = encodeGbk(chinese);
  const utf16 = Buffer.from(`\ufeff${chinese}`, "utf16le");

  test.each([
    ["a UTF-8 BOM over a wrong header", `\ufeff${chinese}`, "text/plain; charset=gbk"],
    ["UTF-16LE", utf16, undefined],
    ["UTF-16BE", Buffer.from(utf16).swap16(), undefined],
    ["GBK in the header", gbk, 'text/plain; Charset="GB2312"'],
    ["GBK in a meta tag", Buffer.concat([Buffer.from("<meta charset=gbk>"), gbk]), "text/html"],
    ["GBK in http-equiv", Buffer.concat([Buffer.from('<meta content="text/html; charset=gbk">'), gbk]), "text/html"],
    ["undeclared GBK", gbk, undefined],
    ["UTF-8 labelled Latin-1", chinese, "text/plain; charset=iso-8859-1"],
    ["an unknown label", chinese, "text/plain; charset=nonsense"],
  ])("%s", async (_name, body, contentType) => expect(await read("a", body, { contentType })).toEqual([chinese]));

  test.each(["准确率提高了4.2%", "营收1.25万元"])("the short undeclared GBK text %s", async (text) => {
    expect(await read("a.txt", encodeGbk(text))).toEqual([text]);
  });

  test.each([undefined, "text/plain; charset=iso-8859-1"])("Windows-1252 declared as %s", async (contentType) => {
    const bytes = Buffer.from("The caf\xe9 said \x93sales rose\x94 to \x805 in the year.", "latin1");
    expect(await read("a", bytes, { contentType })).toEqual(["The café said “sales rose” to €5 in the year."]);
  });

  function encodeGbk(text) {
    const decoder = new TextDecoder("gbk");
    const codes = new Map();
    for (let high = 0xa1; high <= 0xf7; high++) {
      for (let low = 0xa1; low <= 0xfe; low++) codes.set(decoder.decode(Uint8Array.of(high, low)), [high, low]);
    }
    return Buffer.from([...text].flatMap((character) => codes.get(character) ?? character.charCodeAt(0)));
  }
});

describe("PDF", () => {
  const show = (x, y, text) => `BT /F 12 Tf ${x} ${y} Td (${text}) Tj ET\n`;

  test("wrapped lines are joined, and columns and pages kept apart", async () => {
    const first =
      show(72, 700, "Results") +
      show(72, 670, "Across the whole of the held-out set, accuracy im-") +
      show(72, 656, "proved over the baseline from last year by") +
      show(72, 642, "4.2% in total.") +
      show(72, 600, "Model A") +
      show(250, 600, "71.5");
    expect(await read("download", pdf([first, show(72, 700, "Page two.")]))).toEqual([
      "Results",
      "Across the whole of the held-out set, accuracy improved over the baseline from last year by 4.2% in total.",
      "Model A | 71.5",
      "Page two.",
    ]);
  });

  test("a scan, a damaged file and each limit fail with their cause", async () => {
    const plain = pdf([show(72, 700, "Up 4.2%.")]);
    await expect(read("a.pdf", pdf([""]))).rejects.toMatchObject({ code: "no_text" });
    await expect(read("a.pdf", "%PDF-1.4\nnothing")).rejects.toThrow("damaged");
    await expect(read("a.pdf", plain, { textCharsMax: 3 })).rejects.toThrow("3 characters");
    await expect(read("a.pdf", plain, { pdfMsMax: 1 })).rejects.toThrow("took over");
  });

  test("a small file that inflates past the memory limit ends only its parser", async () => {
    const limits = { pdfMemoryBytesMax: 200 * 2 ** 20 };
    expect(await read("a.pdf", pdf([show(72, 700, "Fits.")]), limits)).toEqual(["Fits."]);
    await expect(read("a.pdf", pdf([Buffer.alloc(200 * 2 ** 20, " ")]), limits)).rejects.toThrow("200 MiB");
  });

  test("a font that cannot be decoded fails the document instead of dropping its text", async () => {
    const font = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[
      <</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor<</FontName/STSong-Light/Flags 6>>
      /CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 0>>>>]>>`;
    await expect(read("a.pdf", pdf(["BT /F 12 Tf 72 700 Td <51C6786E> Tj ET"], font))).rejects.toThrow("pdfjs-dist");
  });

  function pdf(pages, font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>") {
    const objects = [
      "<</Type/Catalog/Pages 2 0 R>>",
      `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, n) => `${4 + 2 * n} 0 R`).join(" ")}]>>`,
      font,
      ...pages.flatMap((page, n) => {
        const stream = deflateSync(page, { level: 1 }).toString("latin1");
        return [
          `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * n} 0 R>>`,
          `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream}\nendstream`,
        ];
      }),
    ];
    let file = "%PDF-1.4\n";
    let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
    objects.forEach((object, n) => {
      index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
      file += `${n + 1} 0 obj\n${object}\nendobj\n`;
    });
    const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
    return Buffer.from(file + index + trailer, "latin1");
  }
});

test.each([
  ["binary data", "a.txt", Buffer.from(Array.from({ length: 999 }, (_, n) => (n * 7) % 256)), "unsupported_type"],
  ["nothing but space", "a.txt", " \n", "no_text"],
  ["bottomless HTML", "a.html", "<div>".repeat(100_000), "unreadable"],
  ["bottomless JSON", "a.json", "[".repeat(100_000), "unreadable"],
  ["huge spans", "a.html", `<table>${"<tr><td colspan=999 rowspan=999>x<td>y".repeat(999)}`, "too_large"],
  ["a header that multiplies", "a.csv", `${"h".repeat(100_000)},b\n${"x,y\n".repeat(10_000)}`, "too_large"],
  ["a key that multiplies", "a.json", `{"${"k".repeat(100_000)}": [${'{"a":1},'.repeat(10_000)}1]}`, "too_large"],
])("%s is a failure", async (_name, name, body, code) => {
  await expect(read(name, body)).rejects.toMatchObject({ code });
});

test("a parser that runs too long is interrupted, and the next document is read", async () => {
  await expect(read("a.md", "*a* [b](".repeat(100_000), { parseMsMax: 1 })).rejects.toThrow("took over");
  expect(await read("a.md", "*Fine.*")).toEqual(["Fine."]);
});
