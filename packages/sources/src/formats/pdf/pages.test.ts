import { expect, test } from "vitest";
import { DocumentBuilder } from "../../layout/builder.ts";
import { writePdf } from "./pages.ts";

test("the pages that there was no time for are named as not read", () => {
  const runs = [["The dam opened in 1961.", [10, 0, 0, 10, 50, 700], 120, false]];
  const page = { box: [0, 0, 612, 792], runs, lines: [], widths: {}, pictureArea: 0, shapes: 0, annotations: [] };
  const builder = new DocumentBuilder(1000);
  writePdf({ pages: [page], pageCount: 300, attachments: [] }, builder);
  expect(builder.finish()).toMatchObject({
    blocks: [{ text: "The dam opened in 1961." }],
    unread: [{ reason: "pages 2 to 300, as time ran out" }],
  });
});
