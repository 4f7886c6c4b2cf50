// What the YAML parser and the schema find, in the words of someone who edits swarm.yaml.
import { type Document, isCollection, isScalar, visit, type YAMLError } from "yaml";
import { z } from "zod";

export interface Located {
  offset: number;
  message: string;
}

const colonAdvice = "Write a setting as name: value, with a space after the colon.";

const syntaxMessages: Partial<Record<YAMLError["code"], string>> = {
  BAD_DQ_ESCAPE: "Between double quotes a backslash starts an escape. Use single quotes.",
  BAD_INDENT: "This line is not indented like the others of its section.",
  BLOCK_AS_IMPLICIT_KEY: 'Put quotes around text that holds ": ", and check the indentation of the next line.',
  DUPLICATE_KEY: "This name is given twice.",
  MULTILINE_IMPLICIT_KEY: colonAdvice,
  MULTIPLE_DOCS: 'This "---" starts a second document. Remove it.',
  TAB_AS_INDENT: "YAML allows no tab in indentation. Use spaces.",
};

export function explainSyntax({ code, message, pos: [offset] }: YAMLError, document: Document, text: string): Located {
  const opening = /closing|end with a/.test(message) ? openingBefore(offset, document) : undefined;
  if (opening !== undefined) return { offset: opening, message: `The ${text[opening]} on this line is not closed.` };
  // After a key with no value, the parser places the next key at the end of that line.
  const skipped = code === "DUPLICATE_KEY" ? /^(\s|#.*)*/.exec(text.slice(offset))?.[0].length : 0;
  const plainer = message.startsWith("Implicit map keys") ? colonAdvice : syntaxMessages[code];
  const found = { offset: offset + (skipped ?? 0), message: plainer ?? message };
  return findLookalike(text, offset) ?? (code === "BAD_INDENT" ? findLookalike(text, offset, 2) : undefined) ?? found;
}

/** The parser notices an unclosed quote or bracket only where it gives up, which may be the end of the file. */
function openingBefore(offset: number, document: Document): number | undefined {
  let opening: number | undefined;
  visit(document, {
    Value(_, node) {
      const isEnclosed = (isScalar(node) && node.type?.startsWith("QUOTE")) || (isCollection(node) && node.flow);
      if (isEnclosed && node.range && node.range[0] < offset) opening = node.range[0];
    },
  });
  return opening;
}

/** Web pages and input methods give spaces and colons that look right, and that YAML reads as part of a name. */
export function findLookalike(text: string, offset: number, linesMax = 1): Located | undefined {
  let start = text.slice(0, offset).lastIndexOf("\n") + 1;
  for (const line of text.slice(start).split("\n", linesMax)) {
    const [, sign] = /^(?: *|[^:#]*:)((?! )\p{Zs})/u.exec(line) ?? /^[^:#]*(：)[^:]*$/.exec(line) ?? [];
    if (sign) {
      const code = `U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
      const what = sign === "：" ? "colon" : "space";
      return { offset: start, message: `This line has ${code} where YAML needs a plain ${what}. Type it again.` };
    }
    start += line.length + 1;
  }
  return undefined;
}

const kinds: Record<string, string> = {
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  record: "lines of name: value",
  string: "text",
};

/** For issues that the schema has no words of its own for. */
export const explainIssue: z.core.$ZodErrorMap = (issue) => {
  const settings = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape).join(", ") : "";
  switch (issue.code) {
    case "unrecognized_keys":
      return `There is no such setting. Here there are: ${settings}.`;
    case "invalid_type":
      if (issue.expected === "object")
        return `Expected settings, as lines of name: value. Here there are: ${settings}.`;
      return `Expected ${kinds[issue.expected] ?? issue.expected}${issue.input === null ? ", and it is empty" : ""}.`;
    case "invalid_value":
      return `Expected one of: ${issue.values.join(", ")}.`;
    case "invalid_key":
      return issue.issues[0]?.message;
    case "invalid_format":
      return issue.format === "url" ? "Expected a URL that starts with http:// or https://." : undefined;
    case "too_small":
      if (issue.origin === "string") return "It is empty.";
      return issue.origin === "array"
        ? undefined
        : `Expected ${issue.inclusive ? "at least" : "over"} ${issue.minimum}.`;
    case "too_big":
      return /string|array/.test(issue.origin) ? undefined : `Expected at most ${issue.maximum}.`;
    default:
      return undefined;
  }
};
