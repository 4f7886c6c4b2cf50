import { BoardError, describeIssues, type Json, requireName } from "@swarmboard/core";
import type { z } from "zod";

/** A topic that `swarm.yaml` declares, with the shape that this program expects of its bodies. */
export interface Topic<Body = Json, Input = Body> {
  readonly name: string;
  readonly schema?: z.ZodType<Body, Input> | undefined;
}

export type TopicRef<Body = Json, Input = Body> = string | Topic<Body, Input>;
export type AnyTopic = TopicRef<unknown, unknown>;

/** The schema is checked before a write and again on each read. The body is stored as it was given. */
export function topic<Body = Json, Input = Body>(name: string, schema?: z.ZodType<Body, Input>): Topic<Body, Input> {
  requireName("topic", name);
  return { name, schema };
}

export function nameOf(ref: AnyTopic): string {
  const name = typeof ref === "string" ? ref : ref?.name;
  requireName("topic", name);
  return name;
}

export function parseBody(
  ref: AnyTopic | undefined,
  body: unknown,
): { ok: true; body: unknown } | { ok: false; reason: string } {
  if (typeof ref !== "object" || !ref.schema) return { ok: true, body };
  const parsed = ref.schema.safeParse(body);
  if (parsed.success) return { ok: true, body: parsed.data };
  return { ok: false, reason: `the body does not fit the schema of "${ref.name}" (${describeIssues(parsed.error)})` };
}

export function requireBody(ref: AnyTopic, body: unknown): unknown {
  const parsed = parseBody(ref, body);
  if (!parsed.ok) throw new BoardError("bad_schema", `Refused, because ${parsed.reason}. Fix the body or the schema.`);
  return parsed.body;
}
