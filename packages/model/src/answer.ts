import { describeIssues, wellFormed } from "@swarmboard/core";
import { z } from "zod";

export type Parsed = { ok: true; value: unknown } | { ok: false; problem: string };

export function jsonSchemaOf(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return json;
}

/** What the client adds to the instructions, after a blank line, so that any server can answer in JSON. */
export function schemaInstruction(schema: z.ZodType): string {
  return `Answer with JSON only, fitting this JSON Schema: ${JSON.stringify(jsonSchemaOf(schema))}`;
}

/**
 * Some servers leave a reasoning model's thoughts at the start of its answer. The opening tag is missing when the
 * chat template put it in the prompt. Thoughts that never end are no answer.
 */
export function withoutThoughts(reply: string): string {
  const text = wellFormed(reply.trim());
  const tagged = /^(<think>[\s\S]*?(<\/think>|$)|\[THINK\][\s\S]*?(\[\/THINK\]|$))/.exec(text);
  if (tagged) return text.slice(tagged[0].length).trim();
  // An answer may speak of the tags: in JSON, in quotation marks, or as a pair.
  if (parseJson(text.replace(/^```(json)?|```$/gi, "")) !== undefined) return text;
  const tags = [...text.matchAll(/(["'`])<\/?think>\1|<\/?think>/g)];
  const first = tags.find(([, quote]) => !quote);
  return first?.[0] === "</think>" ? text.slice(first.index + first[0].length).trim() : text;
}

/** Reads JSON that is bare, in a code fence, or has words around it. */
export async function parseAnswer(answer: string, schema: z.ZodType): Promise<Parsed> {
  const fenced = /```(?:json)?([\s\S]*?)```/i.exec(answer)?.[1] ?? "";
  const braced = answer.slice(answer.search(/[[{]/), Math.max(answer.lastIndexOf("}"), answer.lastIndexOf("]")) + 1);
  for (const text of [answer, fenced, braced]) {
    const json = parseJson(text);
    if (json === undefined) continue;
    const checked = await schema.safeParseAsync(json);
    return checked.success ? { ok: true, value: checked.data } : { ok: false, problem: describeIssues(checked.error) };
  }
  return { ok: false, problem: "it is not JSON" };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
