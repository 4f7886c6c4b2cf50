// What Word, Excel and PowerPoint files share: links between parts, charts, diagrams and pictures.
import { posix } from "node:path";
import { child, childElements, descendants, type Element, element, type Node, textOf } from "../../layout/markup.ts";
import { type Archive, resolvePart } from "../archive.ts";

export interface Link {
  id: string;
  /** Such as `styles` or `slide`. */
  type: string;
  part: string;
}

/** Smaller pictures, in square inches, are taken for logos and ornaments. */
export const pictureAreaMin = 6;
const emuPerInch = 914_400;

/** The parts that a part links to. The package's own links are those of "". */
export function linksOf(archive: Archive, part: string): Link[] {
  const path = posix.join(posix.dirname(part), "_rels", `${posix.basename(part)}.rels`);
  return childElements(archive.has(path) ? archive.xml(path) : undefined)
    .filter(({ attributes }) => attributes.TargetMode !== "External")
    .map(({ attributes: { Id = "", Type = "", Target = "" } }) => ({
      id: Id,
      type: posix.basename(Type),
      part: resolvePart(part, Target),
    }));
}

export function linked(archive: Archive, links: Link[], type: string): Element | undefined {
  const link = links.find((one) => one.type === type);
  return link && archive.has(link.part) ? archive.xml(link.part) : undefined;
}

/** Whether a switch such as `<w:b/>` is present and not turned off. */
export function isOn(property: Element | undefined): boolean {
  return property !== undefined && !["0", "false", "off"].includes(property.attributes.val ?? "");
}

export function unread(reason: string): Element {
  return element("unread", [], { reason });
}

/** A chart as the table of its data, a diagram as a list, and a large picture or an embedded file as not read. */
export function graphicMarkup(frame: Element, archive: Archive, links: Link[], where: string): Node[] {
  const part = (id: string | undefined): Element | undefined => {
    const link = links.find((one) => one.id === id);
    return link && archive.xml(link.part);
  };
  const [chart] = descendants(frame, "chart");
  if (chart) return chartMarkup(part(chart.attributes[":id"])) ?? [unread(`a chart ${where}`)];
  const diagram = part(descendants(frame, "relIds")[0]?.attributes.dm);
  if (diagram) return descendants(diagram, "p").map((line) => element("li", [runText(line)]));
  if (descendants(frame, "oleObj").length > 0) return [unread(`an embedded file ${where}`)];
  const size = [...descendants(frame, "extent"), ...descendants(frame, "ext")].find(
    ({ attributes }) => attributes.cx,
  )?.attributes;
  const isSmall = (Number(size?.cx) * Number(size?.cy)) / emuPerInch ** 2 < pictureAreaMin;
  return descendants(frame, "blip").length > 0 && !isSmall ? [unread(`a picture ${where}`)] : [];
}

function chartMarkup(chart: Element | undefined): Node[] | undefined {
  const points = (source: Element | undefined): Map<string | undefined, string> =>
    new Map(
      descendants(descendants(source, "lvl")[0] ?? source, "pt").map((point) => [
        point.attributes.idx,
        textOf(child(point, "v")),
      ]),
    );
  const series = descendants(chart, "ser").map((one) => ({
    name: textOf(descendants(child(one, "tx"), "v")[0]),
    labels: points(child(one, "cat") ?? child(one, "xVal")),
    values: points(child(one, "val") ?? child(one, "yVal")),
  }));
  const labels = series[0]?.labels ?? new Map();
  const sharesLabels = series.every((one) => [...one.labels].every(([index, label]) => labels.get(index) === label));
  if (labels.size === 0 || !sharesLabels) return undefined;
  const row = (tag: string, texts: string[]): Element =>
    element(
      "tr",
      texts.map((text) => element(tag, [text])),
    );
  // A chart keeps its numbers with all the noise of floating point.
  const tidy = (text = ""): string =>
    text && Number.isFinite(Number(text)) ? String(Number(Number(text).toPrecision(15))) : text;
  const rows = [...labels].map(([index, label]) =>
    row("td", [label, ...series.map(({ values }) => tidy(values.get(index)))]),
  );
  const caption = element("caption", [runText(child(chart, "chart", "title"))]);
  return [element("table", [caption, row("th", ["", ...series.map(({ name }) => name || "Value")]), ...rows])];
}

export function runText(node: Element | undefined): string {
  return descendants(node, "t").map(textOf).join("");
}
