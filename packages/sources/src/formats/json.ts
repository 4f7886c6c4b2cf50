import { visit } from "jsonc-parser";
import { SourceError } from "../source.ts";
import { field, Lines, oneLine } from "./lines.ts";

/** Scalars are kept as they were spelled: JSON.parse would round a long id and turn 4.20 into 4.2. */
type Value = string | Container;
type Container = { names: string[] | undefined; values: Value[] };

const depthMax = 200;
const containersMax = 1_000_000;
const labelNames = /^(name|title|label|model|id)$/i;

/** Writes each object as "path: name: value; name: value". Reads JSON Lines too. Returns nothing for other text. */
export function jsonText(source: string, charsMax: number): string | undefined {
  const lines = new Lines(charsMax);
  const whole = parse(source);
  for (const part of whole === undefined ? source.split("\n") : [source]) {
    if (part.trim() === "") continue;
    const value = whole ?? parse(part);
    if (value === undefined) return undefined;
    write(value, "", lines);
  }
  return lines.toString();
}

function parse(source: string): Value | undefined {
  const root: Container = { names: undefined, values: [] };
  const open = [root];
  let containers = 0;
  const begin = (names: string[] | undefined): void => {
    if (open.length > depthMax) throw new SourceError("unreadable", `The JSON is nested more than ${depthMax} deep.`);
    if (++containers > containersMax) {
      throw new SourceError("too_large", `The JSON has over ${containersMax} objects and arrays.`);
    }
    const container = { names, values: [] };
    open.at(-1)?.values.push(container);
    open.push(container);
  };
  try {
    visit(
      source,
      {
        onObjectBegin: () => begin([]),
        onArrayBegin: () => begin(undefined),
        onObjectEnd: () => open.pop(),
        onArrayEnd: () => open.pop(),
        onObjectProperty: (name) => open.at(-1)?.names?.push(oneLine(name)),
        onLiteralValue: (value, offset, length) =>
          open.at(-1)?.values.push(typeof value === "string" ? oneLine(value) : source.slice(offset, offset + length)),
        onError: () => {
          throw new SyntaxError("not JSON");
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  return root.values[0];
}

function write(value: Value, path: string, lines: Lines): void {
  const flat = inline(value);
  if (typeof value === "string" || flat !== undefined) {
    if (flat) lines.add(field(path, flat));
    return;
  }
  const { names, values } = value;
  if (names === undefined) {
    // Positions are left out of paths, since they would pass for figures that the source states.
    for (const item of values) write(item, path, lines);
    return;
  }
  const inlined = values.map(inline);
  lines.addFields(
    inlined.flatMap((text, index) => (text ? [field(names[index], text)] : [])),
    path && `${path}: `,
  );
  // What is nested in a record carries the record's name along.
  const label = inlined.find((text, index) => text && text.length <= 80 && labelNames.test(names[index] ?? ""));
  const parent = [path, label && `(${label})`].filter(Boolean).join(" ");
  values.forEach((child, index) => {
    if (inlined[index] === undefined) write(child, `${parent && `${parent} > `}${names[index]}`, lines);
  });
}

/** The text of a scalar, or of a list of short scalars. */
function inline(value: Value): string | undefined {
  if (typeof value === "string") return value;
  const short = !value.names && value.values.every((item) => typeof item === "string" && item.length <= 80);
  return short ? value.values.join(", ") : undefined;
}
