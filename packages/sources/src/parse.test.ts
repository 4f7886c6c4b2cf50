import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { office, zip } from "../../../test/support/documents.ts";
import { linesOf, parsed } from "../../../test/support/parsing.ts";
import { parseText } from "./parse.ts";
import { renderDocument } from "./render.ts";

test.each([
  [
    "prose",
    "Sales rose over the whole of the\r\nyear by 4%.\r\nCosts fell.",
    "Sales rose over the whole of the year by 4%.\nCosts fell.",
  ],
  ["a record a line", "name: Ada\nborn: 1815", "name: Ada\nborn: 1815"],
  [
    "numbered passages",
    "[1] The mill opened in 1822\n[2] It closed in 1974",
    "[1] The mill opened in 1822\n[2] It closed in 1974",
  ],
  ["arithmetic", "2 * 3 * 4 < 30 and a_b_c > 1", "2 * 3 * 4 < 30 and a_b_c > 1"],
  ["JSON", '{"north": {"staff": 14}, "gain": 4.20}', "gain: 4.20\nnorth:\n  staff: 14"],
  ["HTML", "<p>Up <s>5</s>4%.</p>", "Up 4%."],
  ["Markdown", "# Plans\n**Basic**\n- [x] Email\n- [ ] Phone", "# Plans\n###### Basic\n- [x] Email\n- [ ] Phone"],
  [
    "CSV in a tool's result",
    'Two rows.\nShop,Sales\nAsh,"1,410"\nDone.',
    "Two rows.\n| Shop | Sales |\n|-|-|\n| Ash | 1,410 |\nDone.",
  ],
  ["CSV with spaces", "Shop, Sales\nAsh, 410\nElm, 95", "| Shop | Sales |\n|-|-|\n| Ash | 410 |\n| Elm | 95 |"],
  ["TSV of words", "City\tMayor\tParty\nOslo\tAnn\tGreen", "| City | Mayor | Party |\n|-|-|-|\n| Oslo | Ann | Green |"],
  ["lines with commas", "Oslo, Norway\nUlm, Germany\nPau, France", "Oslo, Norway\nUlm, Germany\nPau, France"],
  [
    "labels, the first with a year",
    "Founded\t1998\nStaff\t40\nShops\t7",
    "| Founded | 1998 |\n| Staff | 40 |\n| Shops | 7 |",
  ],
  [
    "labels, the first with a word",
    "Colour\tRed\nWeight\t5 kg\nPrice\t$20\nTax\t8%",
    "| Colour | Red |\n| Weight | 5 kg |\n| Price | $20 |\n| Tax | 8% |",
  ],
  ["figures with commas", "Rent 1,200\nFuel 2,300", "Rent 1,200\nFuel 2,300"],
  ["nothing", "", ""],
])("parseText reads %s", (_name, text, rendered) => expect(renderDocument(parseText(text))).toBe(rendered));

test("parseText names what passes a limit, and does not throw", () => {
  expect(parseText("<div>".repeat(1500))).toEqual({
    blocks: [],
    unread: [{ reason: expect.stringContaining("nested") }],
  });
});

const legacy = (stream) => Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);

test.each([
  ["a PNG image", Buffer.from("89504e470d0a1a0a", "hex")],
  ["a gzip archive", gzipSync("Up 4%.")],
  ["a ZIP archive", zip({ "a.txt": "Up 4%." })],
  ["a Word 97-2003 document (DOC)", legacy("WordDocument")],
  ["an Office file with a password", legacy("EncryptedPackage")],
  ["binary data", Buffer.from(Array.from({ length: 999 }, (_, n) => (n * 7) % 256))],
])("%s is refused by name, whatever the file is called", async (name, bytes) => {
  await expect(parsed("a.txt", bytes)).rejects.toMatchObject({
    code: "unsupported_type",
    message: expect.stringContaining(name),
  });
});

test.each([
  ["nothing but space", "a.txt", " \n", "no_text"],
  ["bottomless HTML", "a.html", "<div>".repeat(100_000), "unreadable"],
  ["bottomless JSON", "a.json", "[".repeat(100_000), "unreadable"],
  ["bottomless XML", "a.xml", "<a>".repeat(100_000), "unreadable"],
  ["bottomless RTF", "a.rtf", `{\\rtf1${"{".repeat(100_000)}`, "unreadable"],
  ["an archive that was cut short", "a.docx", zip({ "a.xml": "<a/>" }).subarray(0, 40), "unreadable"],
  ["huge spans", "a.html", `<table>${"<tr><td colspan=999 rowspan=999>x<td>y".repeat(999)}`, "too_large"],
  [
    "a header that multiplies",
    "a.html",
    `<table><tr><th>${"h".repeat(100_000)}<th>b${"<tr><td>x<td>y".repeat(5000)}`,
    "too_large",
  ],
  ["a key that multiplies", "a.json", `{"${"k".repeat(100_000)}": [${'{"a":1},'.repeat(10_000)}1]}`, "too_large"],
])("%s is a failure", async (_name, name, body, code) => {
  await expect(parsed(name, body)).rejects.toMatchObject({ code });
});

test("an archive is held to its unpacked size and its number of entries", async () => {
  const file = office(
    "word/document.xml",
    `<document><body><p><r><t>Fits.</t></r></p>${" ".repeat(2 ** 21)}</body></document>`,
  );
  expect(await linesOf("a.docx", file)).toEqual(["Fits."]);
  await expect(parsed("a.docx", file, { unpackedBytesMax: 2 ** 20 })).rejects.toThrow("unpacks to over 1 MiB");
  await expect(parsed("a.docx", file, { archiveEntriesMax: 2 })).rejects.toThrow("over 2 entries");
});

test("a parser that runs too long is interrupted, and the next document is read", async () => {
  expect(await linesOf("a.md", "*Fine.*")).toEqual(["Fine."]);
  await expect(parsed("a.md", "*a* [b](".repeat(100_000), { parseMsMax: 1 })).rejects.toThrow("took over");
  expect(await linesOf("a.md", "*Fine.*")).toEqual(["Fine."]);
});
