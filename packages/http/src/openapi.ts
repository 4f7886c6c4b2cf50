import { z } from "zod";
import type { Route } from "./route.ts";

const errorShape = z.object({ code: z.string(), message: z.string() });

export function describeApi(title: string, routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const template = route.path.replace(/:(\w+)/g, "{$1}");
    paths[template] = { ...paths[template], [route.method.toLowerCase()]: describeRoute(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title, version: "1" },
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths,
  };
}

function describeRoute({ method, path, operation, summary, input, headers, output }: Route): object {
  const json = (schema: object): object => ({ "application/json": { schema } });
  const placeOf = (name: string): string => {
    if (path.split("/").includes(`:${name}`)) return "path";
    if (headers?.includes(name)) return "header";
    return method === "GET" ? "query" : "body";
  };
  const schema = schemaOf(input, "input");
  const fields = Object.entries(schema.properties ?? {});
  const inBody = fields.filter(([name]) => placeOf(name) === "body");
  const parameters = fields
    .filter(([name]) => placeOf(name) !== "body")
    .map(([name, property]) => {
      const required = placeOf(name) === "path" || (schema.required?.includes(name) ?? false);
      return { name, in: placeOf(name), required, schema: property };
    });
  const required = schema.required?.filter((name) => placeOf(name) === "body");
  const body = { ...schema, properties: Object.fromEntries(inBody), required };
  const content = Array.isArray(output)
    ? Object.fromEntries(output.map((type) => [type, { schema: { type: "string" } }]))
    : json(schemaOf(output, "output"));
  return {
    operationId: operation,
    summary,
    ...((method === "GET" || parameters.length > 0) && { parameters }),
    ...(inBody.length > 0 && { requestBody: { required: true, content: json(body) } }),
    responses: {
      200: { description: "Done.", content },
      default: { description: "A refusal or a failure.", content: json(schemaOf(errorShape, "output")) },
    },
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
