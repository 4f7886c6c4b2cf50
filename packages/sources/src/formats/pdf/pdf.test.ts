import { expect, test } from "vitest";
import { pdf, show, showRows } from "../../../../../test/support/documents.ts";
import { factsOf, linesOf, parsed } from "../../../../../test/support/parsing.ts";

const picture = "q 500 0 0 600 50 100 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";

test("prose is read by column and across pages, without what is struck out", async () => {
  const columns = [
    ["The north dam was raised in the spring and", "The south plant was built in the autumn and"],
    ["now holds 48 million litres for the towns that", "cleans 12 million litres for the farms and vil-"],
    ["lie below it in the valley.", "lages along the coast, where they planted"],
  ];
  const first = show(60, 700, "Water", "B 16") + showRows(670, [60, 320], columns) + show(300, 30, "17");
  const second = `${show(60, 765, "County report") + show(60, 720, "2,600 trees.") + show(60, 690, "Pay within 60 30 days.")}
    108 693 m 120 693 l S 60 688.5 m 170 688.5 l S ${show(60, 660, "It covers 5 km") + show(123, 664, "2", "F 6")}`;
  expect(await factsOf("download", pdf([first, second, picture]))).toEqual([
    "Water > The north dam was raised in the spring and now holds 48 million litres for the towns that lie below it in the valley.",
    "Water > The south plant was built in the autumn and cleans 12 million litres for the farms and villages along the coast, where they planted 2,600 trees.",
    "Water > Pay within 30 days.",
    "Water > It covers 5 km^2",
    "Water > County report",
    "Not read: page 3 is a scanned image",
  ]);
});

test("one struck digit of a number is left out", async () => {
  expect(await linesOf("a.pdf", pdf([`${show(60, 700, "$97")} 65.6 703 m 71.1 703 l S`]))).toEqual(["$7"]);
});

test.each([
  [
    "a sentence and another table after it",
    [
      showRows(
        700,
        [60, 260],
        [["Ward", "Beds"], ["Ash", "4"], ["Costs were as follows."], ["Ward", "Cost"], ["Ash", "400"]],
      ),
    ],
    ["Ward: Ash; Beds: 4", "Costs were as follows.", "Ward: Ash; Cost: 400"],
  ],
  [
    "empty cells and a wrapped label",
    [showRows(700, [60, 160, 260], [["Ward", "In", "Out"], ["Ash and", "40", "31"], ["annex"], ["Elm", "", "17"]])],
    ["Ward: Ash and annex; In: 40; Out: 31", "Ward: Elm; Out: 17"],
  ],
  [
    "headers to the left of their figures",
    [
      showRows(700, [60, 160, 260], [["Ward", "In", "Out"]]) +
        showRows(
          685,
          [60, 230, 330],
          [
            ["Ash", "40", "31"],
            ["Elm", "9", ""],
          ],
        ),
    ],
    ["Ward: Ash; In: 40; Out: 31", "Ward: Elm; In: 9"],
  ],
  [
    "years over quarters",
    [
      showRows(700, [180, 280], [["2023", "2024"]]) +
        showRows(
          685,
          [60, 160, 210, 260, 310],
          [
            ["Shop", "Q1", "Q2", "Q1", "Q2"],
            ["Ash", "1", "2", "3", "4"],
          ],
        ),
    ],
    ["Shop: Ash; 2023/Q1: 1; 2023/Q2: 2; 2024/Q1: 3; 2024/Q2: 4"],
  ],
  [
    "row groups",
    [
      showRows(
        700,
        [60, 160, 260],
        [["Town", "In", "Out"], ["North"], ["Ash", "1", "2"], ["South"], ["Elm", "3", "4"]],
      ),
    ],
    ["North > Town: Ash; In: 1; Out: 2", "South > Town: Elm; In: 3; Out: 4"],
  ],
  [
    "rows on the next page",
    [
      showRows(
        200,
        [60, 160, 260],
        [
          ["Ward", "In", "Out"],
          ["Ash", "1", "2"],
        ],
      ),
      showRows(
        700,
        [60, 160, 260],
        [
          ["Elm", "3", "4"],
          ["Oak", "5", "6"],
        ],
      ),
    ],
    ["Ward: Ash; In: 1; Out: 2", "Ward: Elm; In: 3; Out: 4", "Ward: Oak; In: 5; Out: 6"],
  ],
  [
    "two headers that run together",
    [
      showRows(700, [60, 160], [["Lake", "Greatest depth Visitors"]]) +
        showRows(685, [60, 170, 230], [["Ash", "42", "910"]]),
    ],
    [expect.stringMatching(/^uncertain/)],
  ],
  [
    "a receipt's lines",
    [
      showRows(
        700,
        [60],
        [["Overtime pay for the nine hours worked 210.00"], ["Travel allowance for the month of May 45.00"]],
      ),
    ],
    ["Overtime pay for the nine hours worked 210.00", "Travel allowance for the month of May 45.00"],
  ],
])("a table with %s", async (_name, pages, facts) => expect(await factsOf("a.pdf", pdf(pages))).toEqual(facts));

test("a form's values are read with their labels", async () => {
  const annotations = `<</Subtype/Widget/FT/Tx/T(f1)/V(18,500)/Rect[150 695 250 712]>>
    <</Subtype/Widget/FT/Btn/T(f2)/V/Off/AS/Off/AP<</N<</Yes 3 0 R>>>>/Rect[60 668 70 678]>>`;
  const file = pdf([show(60, 700, "Amount") + show(75, 670, "Renewal")], { annotations });
  expect(await factsOf("a.pdf", file)).toEqual(["Amount: 18,500", "☐ Renewal"]);
});

test("a scan, a damaged file and each limit fail with their cause", async () => {
  const plain = pdf([show(72, 700, "Up 4.2%.")]);
  await expect(parsed("a.pdf", pdf([picture]))).rejects.toMatchObject({ code: "no_text" });
  await expect(parsed("a.pdf", "%PDF-1.4\nnothing")).rejects.toThrow("damaged");
  await expect(parsed("a.pdf", plain, { textCharsMax: 3 })).rejects.toThrow("3 characters");
  await expect(parsed("a.pdf", plain, { pdfMsMax: 1 })).rejects.toThrow("took over");
});

test("a small file that inflates past the memory limit ends only its parser", async () => {
  const limits = { pdfMemoryBytesMax: 200 * 2 ** 20 };
  expect(await linesOf("a.pdf", pdf([show(72, 700, "Fits.")]), limits)).toEqual(["Fits."]);
  await expect(parsed("a.pdf", pdf([Buffer.alloc(200 * 2 ** 20, " ")]), limits)).rejects.toThrow("200 MiB");
});

test("a font that cannot be decoded fails the document instead of dropping its text", async () => {
  const font = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[
    <</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor<</FontName/STSong-Light/Flags 6>>
    /CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 0>>>>]>>`;
  await expect(parsed("a.pdf", pdf(["BT /F 12 Tf 72 700 Td <51C6786E> Tj ET"], { font }))).rejects.toThrow(
    "pdfjs-dist",
  );
});
