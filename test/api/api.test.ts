// Everything in snapshot/ is promised to users. After a deliberate change, run: npm run api:update
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { cliCommand } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { Command } from "commander";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { z } from "zod";
import { buildDeclarations } from "../../infra/declarations.mjs";
import manifest from "../../package.json" with { type: "json" };
import { swarmSchema } from "../../packages/config/src/schema.ts";
import { bed } from "../support/bed.ts";

const matches = (text: string, name: string) =>
  expect
    .soft(text, "The public API changed. If that is meant: npm run api:update")
    .toMatchFileSnapshot(`snapshot/${name}`);

/** Wording may change freely, so it is left out. */
function yamlOf(value: unknown) {
  const isWording = (name: string, item: unknown) =>
    /^(description|summary|\$schema)$/.test(name) && typeof item === "string";
  const isNoBound = (item: unknown) => typeof item === "number" && Math.abs(item) === Number.MAX_SAFE_INTEGER;
  const bare = JSON.stringify(value, (name, item) => (isWording(name, item) || isNoBound(item) ? undefined : item));
  return stringify(JSON.parse(bare));
}

/** A line for each value that a JSON Schema describes, such as `cases[].seq integer`. */
function fieldsOf(schema, path = ""): string[] {
  const { properties, items, anyOf = schema.oneOf, required = [] } = schema;
  if (anyOf) return anyOf.flatMap((choice) => fieldsOf(choice, path));
  if (items) return fieldsOf(items, `${path}[]`);
  if (!properties) return [`${path} ${schema.enum?.join("|") ?? schema.const ?? schema.type ?? "any"}`.trim()];
  return Object.entries(properties).flatMap(([name, field]) =>
    fieldsOf(field, `${path}${path && "."}${name}${required.includes(name) ? "" : "?"}`),
  );
}

test("each entry point's declarations", async () => {
  const files = await buildDeclarations();
  const promised = Object.values(manifest.exports).flatMap((target) => target.types?.replace("./types/", "") ?? []);
  expect([...files.keys()].sort()).toEqual([...promised, "shared.d.ts"].sort());
  for (const [name, text] of files) await matches(text.replace(/^ *\/\*\*[\s\S]*?\*\/\n/gm, ""), `${name}.txt`);
});

test("every command, with its arguments and flags", async () => {
  const program = new Command("swarmboard");
  const folder = new URL("../../packages/cli/src/commands/", import.meta.url);
  for (const file of readdirSync(folder).filter((name) => !name.endsWith(".test.ts"))) {
    const module = await import(new URL(file, folder).href);
    for (const name of Object.keys(module)) if (name.startsWith("register")) module[name](program);
  }
  const [node, ...args] = cliCommand("--help");
  const listed = execFileSync(node, args, { encoding: "utf8" }).match(/(?<=^ {2})(?!help )[a-z][\w-]*/gm);
  expect(program.commands.map((command) => command.name()).sort()).toEqual(listed.sort());

  const describe = (command: Command, path: string): string[] => [
    `${path} ${command.usage()}`,
    ...command.options.map(({ flags, mandatory, argChoices, defaultValue, envVar }) =>
      [
        `  ${flags}`,
        mandatory && "required",
        argChoices && `one of ${argChoices.join(" ")}`,
        defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
        envVar && `or ${envVar}`,
      ]
        .filter(Boolean)
        .join("; "),
    ),
    ...command.commands
      .toSorted((a, b) => (a.name() < b.name() ? -1 : 1))
      .flatMap((child) => describe(child, `${path} ${child.name()}`)),
  ];
  await matches(`${describe(program, "swarmboard").join("\n")}\n`, "cli.txt");
});

test("the keys of swarm.yaml", async () => {
  await matches(yamlOf(z.toJSONSchema(swarmSchema, { io: "input" })), "swarm-schema.yaml");
});

test("the MCP tools and the console's routes, as they are served", async () => {
  const swarm = await bed("{ board: api, topics: { notes: {} }, agents: { host: {} } }", { without: ["verifier"] });
  const { url, credentials } = swarm.local.access("host");
  const [command, ...args] = cliCommand("mcp", "--as", "host");
  const client = new Client({ name: "test", version: "1" });
  const env = { SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials };
  await client.connect(new StdioClientTransport({ command, args, env }));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  await matches(
    yamlOf(Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema]))),
    "mcp-tools.yaml",
  );

  const address = new URL((await askReview(swarm.operator.session, "console", {})).url);
  const headers = { authorization: `Bearer ${address.searchParams.get("token")}` };
  const { paths } = await (await fetch(new URL("/api/openapi.json", address), { headers })).json();
  for (const operation of Object.values(paths).flatMap(Object.values)) {
    operation.responses = [...new Set(fieldsOf(operation.responses[200].content?.["application/json"]?.schema ?? {}))];
  }
  await matches(yamlOf(paths), "console-routes.yaml");
});
