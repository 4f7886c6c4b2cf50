// A route is declared once, and both the server and the OpenAPI description are made from the declaration.
import type { Readable } from "node:stream";
import { BoardError, describeIssues } from "@swarmboard/core";
import type { z } from "zod";

/** Who made a request. */
export interface Client {
  name: string;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
}

export interface TextAnswer {
  type: string;
  body: string | Readable;
}

interface Spec<Input extends z.ZodObject = z.ZodObject> {
  method: "GET" | "POST";
  /** `:name` marks a parameter. */
  path: string;
  operation: string;
  summary: string;
  /** The path's parameters, with the query for GET and the JSON body for POST. */
  input: Input;
  /** The fields of `input` that are request headers, in lower case. */
  headers?: readonly string[];
}

export interface Route extends Spec {
  /** The schema of a JSON answer, or the media types of a `TextAnswer`. */
  output: z.ZodType | string[];
  answer(input: unknown, client: Client): Promise<unknown>;
}

export function route<Input extends z.ZodObject, Output extends z.ZodType>(
  spec: Spec<Input> & { output: Output },
  answer: (input: z.output<Input>, client: Client) => Promise<z.output<Output>>,
): Route {
  // Parsing the answer drops what the description leaves out, which callers would otherwise come to depend on.
  return { ...spec, answer: async (given, client) => spec.output.parse(await answer(parse(spec, given), client)) };
}

/** A route whose answer is a document or a stream. */
export function textRoute<Input extends z.ZodObject>(
  spec: Spec<Input> & { output: string[] },
  answer: (input: z.output<Input>, client: Client) => Promise<TextAnswer>,
): Route {
  return { ...spec, answer: async (given, client) => answer(parse(spec, given), client) };
}

function parse<Input extends z.ZodObject>({ input }: Spec<Input>, given: unknown): z.output<Input> {
  const parsed = input.safeParse(given);
  if (!parsed.success) throw new BoardError("bad_argument", `${describeIssues(parsed.error)}.`);
  return parsed.data;
}
