import type { DocumentBuilder } from "./builder.ts";
import { type GridRow, requireGridSize } from "./grid.ts";
import { writeTable } from "./table.ts";
import { field, oneLine } from "./words.ts";

/** Data as JSON, YAML and XML hold it. Scalars are kept as they were spelled, since parsing would round a long id and
 *  turn 4.20 into 4.2. A function writes a value that is a document of its own. */
export type Value = string | Value[] | Fields | (() => void);
export type Fields = Map<string, Value>;

const labelName = /^(?:.*[_ -])?(?:name|title|label)$|^(?:model|id|key)$/i;
const shortCharsMax = 80;
const cellCharsMax = 200;

/** Writes objects as fields under their keys, and a list of like objects as a table. */
export function writeValue(value: Value, builder: DocumentBuilder, isListed = false): void {
  if (typeof value === "function") value();
  else if (typeof value === "string") builder.paragraph(value);
  else if (value instanceof Map) writeFields(value, builder, isListed);
  else if (!writeRecords(value, builder)) {
    // Positions are left out of scopes, since they would pass for figures that the source states.
    for (const item of value) {
      const text = inline(item);
      if (text === undefined) writeValue(item, builder, true);
      else builder.item(text, 1);
    }
  }
}

function writeFields(fields: Fields, builder: DocumentBuilder, isListed: boolean): void {
  const record = builder.newRecord();
  const entries = [...fields].map(([name, value]) => ({ name, value, text: inline(value) }));
  for (const { name, text } of entries) if (text !== undefined) builder.field(name, text, record);
  const nested = entries.filter(({ text }) => text === undefined);
  if (nested.length === 0) return;
  // What is nested in a record carries the record's name along, or in a list its first field.
  const short = entries.filter(({ text }) => text && text.length <= cellCharsMax);
  const label = short.find(({ name }) => labelName.test(name)) ?? (isListed ? short[0] : undefined);
  const endRecord = builder.section(label && field(label.name, label.text ?? ""));
  for (const { name, value } of nested) {
    const end = builder.section(name);
    writeValue(value, builder);
    end();
  }
  endRecord();
}

/** The text of a scalar, or of a list of short scalars. */
function inline(value: Value): string | undefined {
  if (typeof value === "string") return oneLine(value);
  const short = Array.isArray(value) && value.every((item) => typeof item === "string" && item.length <= shortCharsMax);
  return short ? oneLine(value.join(", ")) : undefined;
}

/** Writes nothing, and returns false, unless the items are objects with short values and mostly the same keys. */
function writeRecords(items: Value[], builder: DocumentBuilder): boolean {
  const columns = new Map<string, { path: string[]; index: number }>();
  let cells = 0;
  const place = (value: Value, path: string[], row: GridRow): boolean => {
    if (value instanceof Map)
      return path.length < 3 && [...value].every(([name, part]) => place(part, [...path, name], row));
    const text = inline(value);
    if (text === undefined || text.length > cellCharsMax || path.length === 0) return false;
    const key = path.join("\n");
    const column = columns.get(key) ?? { path, index: columns.size };
    columns.set(key, column);
    row[column.index] = { text };
    cells++;
    return columns.size <= 200;
  };
  const rows: GridRow[] = items.map(() => []);
  if (items.length < 2 || !items.every((item, index) => place(item, [], rows[index] ?? []))) return false;
  if (columns.size < 2 || cells < (columns.size * rows.length) / 2) return false;
  requireGridSize(columns.size * rows.length);
  const paths = [...columns.values()].map(({ path }) => path);
  const depth = Math.max(...paths.map((path) => path.length));
  const headers = Array.from({ length: depth }, (_, level) =>
    paths.map((path) => ({ text: oneLine(path[level] ?? path.at(-1) ?? "") })),
  );
  writeTable([...headers, ...rows], builder, { headerRows: depth, decimal: "." });
  return true;
}
