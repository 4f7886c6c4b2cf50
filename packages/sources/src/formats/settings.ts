import { parseAllDocuments } from "yaml";
import type { DocumentBuilder } from "../layout/builder.ts";
import { type Value, writeValue } from "../layout/values.ts";
import { readPlainText } from "./plain-text.ts";

/** Comments are left out, since they often hold values that no longer apply. */
export function readYaml(source: string, builder: DocumentBuilder): void {
  // The failsafe schema keeps every scalar as it was spelled.
  const documents = parseAllDocuments(source, {
    schema: "failsafe",
    merge: true,
    uniqueKeys: false,
    logLevel: "silent",
  });
  if (documents.some(({ errors }) => errors.length > 0)) readPlainText(source.replace(/(?:^|\s)#.*/g, ""), builder);
  else
    for (const document of documents)
      writeValue(toValue(document.toJS({ mapAsMap: true })), builder, documents.length > 1);
}

function toValue(data: unknown): Value {
  if (data instanceof Map) return new Map([...data].map(([key, value]) => [String(key), toValue(value)]));
  return Array.isArray(data) ? data.map(toValue) : String(data ?? "");
}

/** INI, TOML and properties files, line by line: each setting under its section, without comments. */
export function readIni(source: string, builder: DocumentBuilder): void {
  let end: (() => void) | undefined;
  let record = builder.newRecord();
  for (const line of source.split("\n").map((text) => text.replace(/^\s*[#;].*|\s#[^"']*$/, "").trim())) {
    const section = /^\[+([^\]"=,]+)\]+$/.exec(line)?.[1];
    const [, name, value] = /^([^=]+)=(.*)$/.exec(line) ?? [];
    if (section) {
      end?.();
      [end, record] = [builder.section(section), builder.newRecord()];
    } else if (name && value) builder.field(name.trim(), value.trim().replace(/^"(.*)"$/, "$1"), record);
    else builder.paragraph(line);
  }
  end?.();
}
