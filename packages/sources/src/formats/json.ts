import type { DocumentBuilder } from "../layout/builder.ts";
import { type Fields, type Value, writeValue } from "../layout/values.ts";
import { SourceError } from "../source.ts";
import { library } from "./libraries.ts";

const depthMax = 200;
const containersMax = 1_000_000;

type TextReader = (text: string, builder: DocumentBuilder) => void;

/** Reads JSON and JSON Lines, and returns false for other text. `readText` reads a string that has several lines. */
export function readJson(source: string, builder: DocumentBuilder, readText: TextReader): boolean {
  const scalar = (text: string): Value => (text.trim().includes("\n") ? () => readText(text, builder) : text);
  let value = parse(source, scalar);
  if (value === undefined) {
    value = [];
    for (const line of source.split("\n").filter((text) => text.trim() !== "")) {
      const record = parse(line, scalar);
      if (record === undefined) return false;
      value.push(record);
    }
  }
  writeValue(value, builder);
  return true;
}

function parse(source: string, scalar: (text: string) => Value): Value | undefined {
  const root: Value[] = [];
  const open: (Value[] | Fields)[] = [root];
  let key = "";
  let containers = 0;
  const add = (value: Value): void => {
    const parent = open.at(-1);
    if (parent instanceof Map) parent.set(key, value);
    else parent?.push(value);
  };
  const begin = (container: Value[] | Fields): void => {
    if (open.length > depthMax) throw new SourceError("unreadable", `The JSON is nested more than ${depthMax} deep.`);
    if (++containers > containersMax) {
      throw new SourceError("too_large", `The JSON has over ${containersMax} objects and arrays.`);
    }
    add(container);
    open.push(container);
  };
  try {
    library("jsonc-parser").visit(
      source,
      {
        onObjectBegin: () => begin(new Map()),
        onArrayBegin: () => begin([]),
        onObjectEnd: () => open.pop(),
        onArrayEnd: () => open.pop(),
        onObjectProperty: (name) => {
          key = name;
        },
        onLiteralValue: (value, offset, length) =>
          add(typeof value === "string" ? scalar(value) : source.slice(offset, offset + length)),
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
  return root[0];
}
