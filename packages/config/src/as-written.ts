// YAML reads `1.10`, `007` and `True` as values, and printing those gives other text. Where a setting is text,
// it is what the user wrote.
import { type Document, visit } from "yaml";
import type { z } from "zod";

type Path = readonly PropertyKey[];

/** Changes `data` in place, wherever the schema asked for text. Returns whether it changed anything. */
export function restoreText(data: unknown, document: Document, issues: readonly z.core.$ZodIssue[]): boolean {
  const copy = document.clone();
  visit(copy, {
    Scalar(_, node) {
      if (isValue(node.value)) node.value = node.source;
    },
  });
  const written: unknown = copy.toJS();
  return textPaths(issues, []).filter((path) => copyAt(path, written, data)).length > 0;
}

function textPaths(issues: readonly z.core.$ZodIssue[], above: Path): Path[] {
  return issues.flatMap((issue) => {
    const path = [...above, ...issue.path];
    if (issue.code === "invalid_union") return textPaths(issue.errors.flat(), path);
    return issue.code === "invalid_type" && issue.expected === "string" ? [path] : [];
  });
}

/** The path may go one step too far, since a lone item stands for a list. */
function copyAt([step, ...rest]: Path, from: unknown, to: unknown): boolean {
  if (step === undefined || !isParent(from) || !isParent(to)) return false;
  if (!isValue(to[step])) return copyAt(rest, from[step], to[step]);
  to[step] = from[step];
  return true;
}

function isValue(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean";
}

function isParent(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === "object" && value !== null;
}
