import { expect, test } from "vitest";
import { links, office, sheetRow, xlsx, zip } from "../../../../test/support/documents.ts";
import { factsOf, linesOf, parsed } from "../../../../test/support/parsing.ts";

const run = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
const cell = (text, merge = "") => `<w:tc><w:tcPr>${merge}</w:tcPr><w:p>${run(text)}</w:p></w:tc>`;

test("a Word file is read with its changes accepted", async () => {
  const body = `<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr>${run("Lease")}</w:p>
    <w:p>${run("Pay ")}<w:del>${run("60")}</w:del><w:ins>${run("30")}</w:ins>${run("9", "<w:strike/>")}${run("8", "<w:vanish/>")}
      <w:r><w:footnoteReference w:id="2"/></w:r>${run(" a day.", '<w:strike w:val="0"/>')}</w:p>
    <w:tbl><w:tr>${cell("Wing")}${cell("Room")}${cell("Seats")}</w:tr>
      <w:tr>${cell("East", '<w:vMerge w:val="restart"/>')}${cell("Ash")}${cell("8")}</w:tr>
      <w:tr>${cell("", "<w:vMerge/>")}${cell("Yew")}${cell("12")}</w:tr>
      <w:tr><w:trPr><w:del/></w:trPr>${cell("West")}${cell("Fir")}${cell("5")}</w:tr></w:tbl>
    <w:p><w:r><w:drawing><wp:extent cx="5000000" cy="3000000"/><a:blip/></w:drawing></w:r></w:p>`;
  const file = office("word/document.xml", `<w:document><w:body>${body}</w:body></w:document>`, {
    "styles.xml": '<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>',
    "footnotes.xml": `<w:footnotes><w:footnote w:id="2"><w:p>${run("Net of tax.")}</w:p></w:footnote></w:footnotes>`,
  });
  expect(await factsOf("download", file)).toEqual([
    "Lease > Pay 30 a day.",
    "Lease > Net of tax.",
    "Lease > Wing: East; Room: Ash; Seats: 8",
    "Lease > Wing: East; Room: Yew; Seats: 12",
    "Not read: a picture in the document",
  ]);
});

test("a workbook's numbers are read as they are shown, under merged headers", async () => {
  const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0;[Red]#,##0"/></numFmts>
    <cellXfs><xf/><xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`;
  const rows = [
    sheetRow(1, ["Shop", "2024", "", "Opened", "", "Van", "Miles"]),
    sheetRow(2, ["", "Share", "Profit", "", "", "Blue", 70]),
    sheetRow(3, ["Ash", [0.12, 1], [-1250, 3], [45356, 2]]),
    sheetRow(4, ["Elm", 1, 2], 'hidden="1"'),
    sheetRow(5, ["Oak", 0.1 + 0.2, 1.125]),
  ];
  const file = xlsx(rows.join(""), '<mergeCells><mergeCell ref="B1:C1"/><mergeCell ref="A1:A2"/></mergeCells>', {
    "styles.xml": styles,
    "_rels/worksheet.xml.rels": links("comments.xml"),
    "comments.xml": '<comments><comment ref="C3"><text><t>Unaudited.</t></text></comment></comments>',
  });
  expect(await factsOf("a.xlsx", file)).toEqual([
    "Sales > Shop: Ash; 2024/Share: 12; 2024/Profit: -1250; Opened: 2024-03-05",
    "Sales > Shop: Oak; 2024/Share: 0.3; 2024/Profit: 1.125",
    "Sales > Van: Blue; Miles: 70",
    "Sales > Comment on C3: Unaudited.",
    "Not read: hidden rows or columns of the sheet Sales",
  ]);
});

test("slides are read in their order, each under its own title and with its notes", async () => {
  const shape = (type, text) =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const slide = (shapes) => `<p:sld><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
  const order =
    '<p:presentation><p:sldIdLst><p:sldId id="1" r:id="slide2.xml"/><p:sldId id="2" r:id="slide1.xml"/></p:sldIdLst></p:presentation>';
  const file = office("ppt/presentation.xml", order, {
    "slide1.xml": slide(shape("body", "Thanks")),
    "slide2.xml": slide(shape("body", "64 schools") + shape("title", "Pilot")),
    "_rels/slide2.xml.rels": links("notesSlide.xml"),
    "notesSlide.xml": slide(shape("body", "Two left.") + shape("sldNum", "1")),
  });
  expect((await parsed("a.pptx", file)).blocks).toMatchObject([
    { kind: "heading", text: "Pilot" },
    { text: "64 schools", scope: ["Pilot"], place: { slide: 1 } },
    { kind: "note", text: "Two left." },
    { text: "Thanks", scope: [], place: { slide: 2 } },
  ]);
});

const openDocument = (body) =>
  zip({
    mimetype: "application/vnd.oasis.opendocument.text",
    "content.xml": `<office:document-content><style:style style:name="S"><style:text-properties style:text-line-through-style="solid"/></style:style>
      <office:body>${body}</office:body></office:document-content>`,
  });

test("an OpenDocument text leaves out what is deleted or struck", async () => {
  const body = `<office:text><text:tracked-changes><text:deletion><text:p>Pay 60.</text:p></text:deletion></text:tracked-changes>
    <text:h text:outline-level="1">Lease</text:h><text:p>Pay<text:s/><text:span text:style-name="S">9</text:span>30<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Net.</text:p></text:note-body></text:note>.</text:p></office:text>`;
  expect(await factsOf("a.odt", openDocument(body))).toEqual(["Lease > Pay 30.", "Lease > Net."]);
});

test("an OpenDocument sheet's numbers are read in any locale, and its padding is ignored", async () => {
  const value = (text, attributes = "") =>
    `<table:table-cell ${attributes}><text:p>${text}</text:p></table:table-cell>`;
  const padding = '<table:table-cell table:number-columns-repeated="16000"/>';
  const body = `<office:spreadsheet><table:table table:name="Orte">
    <table:table-row>${value("Ort")}${value("A")}${value("B")}${padding}</table:table-row>
    <table:table-row>${value("Ulm")}${value("1.250", 'office:value="1250" table:number-columns-repeated="2"')}</table:table-row>
    <table:table-row table:number-rows-repeated="1000000">${padding}</table:table-row></table:table></office:spreadsheet>`;
  expect(await factsOf("a.ods", openDocument(body))).toEqual(["Orte > Ort: Ulm; A: 1250; B: 1250"]);
});

test("an OpenDocument sheet's hidden columns are named, and not read", async () => {
  const row = (...texts) =>
    `<table:table-row>${texts.map((text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`).join("")}</table:table-row>`;
  const body = `<office:spreadsheet><table:table table:name="Pay"><table:table-column/>
    <table:table-column table:visibility="collapse"/><table:table-column table:number-columns-repeated="900"/>
    ${row("Name", "Old", "New")}${row("Ann", "40", "45")}</table:table></office:spreadsheet>`;
  const facts = await factsOf("a.ods", openDocument(body));
  expect(facts[0]).toBe("Pay > Name: Ann; New: 45");
  expect((await linesOf("a.ods", openDocument(body))).at(-1)).toBe("[Not read: hidden columns of a sheet]");
});

test("an EPUB is read in the order of its spine, with its style sheet", async () => {
  const file = zip({
    "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
    "book/a.opf": `<package><manifest><item id="a" href="one%20a.xhtml" media-type="application/xhtml+xml"/><item id="b" href="b.xhtml" media-type="application/xhtml+xml"/>
      <item href="s.css" media-type="text/css"/></manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>`,
    "book/one a.xhtml": '<p>Second.</p><p class="cut">Never.</p>',
    "book/b.xhtml": "<p>First.</p>",
    "book/s.css": ".cut { display: none }",
  });
  expect(await factsOf("a.epub", file)).toEqual(["First.", "Second."]);
});
