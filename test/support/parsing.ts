import type { Document, SourceLimits } from "../../packages/sources/src/index.ts";
import { defaultLimits } from "../../packages/sources/src/limits.ts";
import { parseContent } from "../../packages/sources/src/parse.ts";

type Options = Partial<SourceLimits> & { contentType?: string };

/** Throws an error with the failure's code. */
export async function parsed(
  name: string,
  body: string | Uint8Array,
  { contentType, ...limits }: Options = {},
): Promise<Document & { lines: string[] }> {
  const result = await parseContent(
    { finalUri: name, name, bytes: Buffer.from(body), contentType },
    { ...defaultLimits, ...limits },
  );
  if (!result.ok) throw Object.assign(new Error(result.reason), { code: result.code });
  return { ...result.document, lines: result.text.split("\n") };
}

export async function linesOf(name: string, body: string | Uint8Array, options?: Options): Promise<string[]> {
  return (await parsed(name, body, options)).lines;
}

/** Each text under its scope, and each row with its headers and values: `Scope > Group > Header: value; …`. */
export async function factsOf(name: string, body: string | Uint8Array): Promise<string[]> {
  const { blocks, unread } = await parsed(name, body);
  const facts = blocks.flatMap((block) => {
    if (block.kind === "heading") return [];
    if (block.kind !== "table") {
      return [
        [...block.scope, (block.checked === undefined ? "" : block.checked ? "☑ " : "☐ ") + block.text].join(" > "),
      ];
    }
    return block.rows.map(({ groups, cells }) => {
      const named = cells.flatMap(({ text, value, ambiguous }, column) => {
        const header = block.columns[column]?.join("/");
        return text ? [`${header ? `${header}: ` : ""}${ambiguous ? `${text}?` : (value ?? text)}`] : [];
      });
      return [block.uncertain && "uncertain", ...block.scope, block.caption, ...groups, named.join("; ")]
        .filter(Boolean)
        .join(" > ");
    });
  });
  return [...facts, ...unread.map(({ reason }) => `Not read: ${reason}`)];
}
