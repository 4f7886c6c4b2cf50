import type { DocumentBuilder } from "../../layout/builder.ts";
import { child, childElements, descendants, type Element, element, type Node, textOf } from "../../layout/markup.ts";
import { writeMarkup } from "../../layout/markup-writer.ts";
import type { Archive } from "../archive.ts";
import { graphicMarkup, linked, linksOf, unread } from "./parts.ts";

/** Reads each slide under its title, with its speaker's notes. */
export function readPptx(archive: Archive, part: string, builder: DocumentBuilder): void {
  const slides = linksOf(archive, part);
  descendants(child(archive.xml(part), "sldIdLst"), "sldId").forEach(({ attributes }, index) => {
    const path = slides.find(({ id }) => id === attributes[":id"])?.part ?? `for slide ${index + 1}`;
    const slide = archive.xml(path);
    const links = linksOf(archive, path);
    builder.place = { slide: index + 1 };
    const shapes = shapesOf(child(slide, "cSld", "spTree"));
    const isTitle = (shape: Element): boolean =>
      /title/i.test(placeholder(shape) ?? "") && placeholder(shape) !== "subTitle";
    const titles = shapes.filter(isTitle).map((shape) => element("h1", paragraphs(shape, false)));
    const bodies = shapes.flatMap((shape): Node[] => {
      if (isTitle(shape) || placeholder(shape) === "sldNum") return [];
      if (shape.name === "sp")
        return [element("aside", paragraphs(shape, ["", "body", "obj"].includes(placeholder(shape) ?? "none")))];
      const [table] = descendants(shape, "tbl");
      return table ? [tableMarkup(table)] : graphicMarkup(shape, archive, links, `on slide ${index + 1}`);
    });
    const notes = descendants(linked(archive, links, "notesSlide"), "sp").filter(
      (shape) => placeholder(shape) === "body",
    );
    const noteLines = notes.flatMap((shape) => paragraphs(shape, false)).map((line) => element("note", [line]));
    const isHidden = slide.attributes.show === "0" || slide.attributes.show === "false";
    const end = builder.section();
    writeMarkup(isHidden ? [unread(`slide ${index + 1} is hidden`)] : [...titles, ...bodies, ...noteLines], builder);
    end();
  });
}

function shapesOf(group: Element | undefined): Element[] {
  return childElements(group).flatMap((shape) => {
    if (child(childElements(shape)[0], "cNvPr")?.attributes.hidden === "1") return [];
    if (["grpSp", "AlternateContent", "Choice"].includes(shape.name)) return shapesOf(shape);
    return ["sp", "graphicFrame", "pic"].includes(shape.name) ? [shape] : [];
  });
}

function placeholder(shape: Element): string | undefined {
  const mark = child(shape, "nvSpPr", "nvPr", "ph");
  return mark && (mark.attributes.type ?? "");
}

function paragraphs(shape: Element, bulleted: boolean): Element[] {
  return childElements(child(shape, "txBody"), "p").map((line) => {
    const settings = child(line, "pPr");
    const level = Number(settings?.attributes.lvl ?? 0) + 1;
    const isItem =
      level > 1 ||
      child(settings, "buChar") ||
      child(settings, "buAutoNum") ||
      (bulleted && !child(settings, "buNone"));
    return element(isItem ? "li" : "p", childElements(line).map(runMarkup), { level: String(level) });
  });
}

function runMarkup(run: Element): Node {
  if (run.name === "br") return element("br");
  if (run.name === "m") return element("math", run.children);
  const { strike = "noStrike", baseline, b } = child(run, "rPr")?.attributes ?? {};
  const text = strike === "noStrike" ? textOf(child(run, "t")) : "";
  return element(Number.parseInt(baseline ?? "", 10) > 0 ? "sup" : b === "1" ? "b" : "span", [text]);
}

function tableMarkup(table: Element): Element {
  const rows = childElements(table, "tr").map((row) =>
    childElements(row, "tc")
      .filter(({ attributes }) => !attributes.hMerge && !attributes.vMerge)
      .map((cell) =>
        element("td", paragraphs(cell, false), { colspan: cell.attributes.gridSpan, rowspan: cell.attributes.rowSpan }),
      ),
  );
  return element(
    "table",
    rows.map((cells) => element("tr", cells)),
  );
}
