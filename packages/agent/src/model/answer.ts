import { describeIssues, wellFormed } from "@swarmboard/core";
import type { z } from "zod";

export type Parsed = { ok: true; value: unknown } | { ok: false; problem: string };

/** Some servers leave a reasoning model's thoughts at the start of its answer. Thoughts that never end are no answer. */
export function withoutThoughts(answer: string): string {
  return wellFormed(answer.replace(/^\s*<think>[\s\S]*?(<\/think>|$)/, "").trim());
}

/** Reads JSON that is bare, in a code fence, or has words around it. */
export async function parseAnswer(answer: string, schema: z.ZodType): Promise<Parsed> {
  const fenced = /```(?:json)?([\s\S]*?)```/i.exec(answer)?.[1] ?? "";
  const braced = answer.slice(answer.search(/[[{]/), Math.max(answer.lastIndexOf("}"), answer.lastIndexOf("]")) + 1);
  for (const text of [answer, fenced, braced]) {
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch {
      continue;
    }
    const checked = await schema.safeParseAsync(json);
    return checked.success ? { ok: true, value: checked.data } : { ok: false, problem: describeIssues(checked.error) };
  }
  return { ok: false, problem: "it is not JSON" };
}
