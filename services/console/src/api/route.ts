// A route is declared once, and both the server and the OpenAPI description are made from the declaration.
import { BoardError, describeIssues } from "@swarmboard/core";
import { z } from "zod";
import { errorShape } from "./shapes.ts";

export interface Route {
  method: "GET" | "POST";
  /** `:name` marks a parameter. */
  path: string;
  operation: string;
  summary: string;
  /** For GET, the path's parameters and the query. For POST, the JSON body. */
  input: z.ZodObject;
  output: z.ZodType;
  answer(input: unknown, reviewer: string): Promise<unknown>;
}

export function route<Input extends z.ZodObject, Output extends z.ZodType>(
  spec: Omit<Route, "input" | "output" | "answer"> & { input: Input; output: Output },
  answer: (input: z.output<Input>, reviewer: string) => Promise<z.output<Output>>,
): Route {
  return {
    ...spec,
    async answer(given, reviewer) {
      const parsed = spec.input.safeParse(given);
      if (!parsed.success) throw new BoardError("bad_argument", `${describeIssues(parsed.error)}.`);
      // Drops what the description leaves out, which callers would otherwise come to depend on.
      return spec.output.parse(await answer(parsed.data, reviewer));
    },
  };
}

export function describeApi(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  const json = (schema: object): object => ({ "application/json": { schema } });
  const failure = { description: "A refusal or a failure.", content: json(schemaOf(errorShape, "output")) };
  for (const { method, path, operation, summary, input, output } of routes) {
    const schema = schemaOf(input, "input");
    const parameters = Object.entries(schema.properties ?? {}).map(([name, property]) => {
      const isInPath = path.split("/").includes(`:${name}`);
      const required = isInPath || (schema.required?.includes(name) ?? false);
      return { name, in: isInPath ? "path" : "query", required, schema: property };
    });
    const template = path.replace(/:(\w+)/g, "{$1}");
    paths[template] = {
      ...paths[template],
      [method.toLowerCase()]: {
        operationId: operation,
        summary,
        ...(method === "GET" ? { parameters } : { requestBody: { required: true, content: json(schema) } }),
        responses: { 200: { description: "Done.", content: json(schemaOf(output, "output")) }, default: failure },
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Swarmboard review", version: "1" },
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths,
  };
}

/** Answers may gain fields, so their schemas are left open. */
function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    override: ({ jsonSchema }) => {
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return rest;
}
