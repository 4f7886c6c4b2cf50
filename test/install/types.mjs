import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { blocksOf } from "./markdown.mjs";

/** Fails if a topic's type has decayed to `any`, or if a user's own declarations cannot name ours. */
const typed = `
import { connect, defineAgent, topic } from "swarmboard";
import { startSwarm } from "swarmboard/testing";
import { z } from "zod";

export const findings = topic("findings", z.object({ text: z.string() }));
export const agent = defineAgent({
  on: findings,
  handle(finding, { write }) {
    // @ts-expect-error
    finding.body.missing;
    // @ts-expect-error
    write(findings, { text: 1 });
  },
});
export const board = await connect();
export const swarm = await startSwarm({ path: ".", agents: { agent } });
`;

/** Checks the installed declarations, with no library skipped, and then the docs' snippets against them. */
export async function checkTypes(root, project) {
  const lend = (name) => {
    const path = join(project.folder, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(realpathSync(join(root, "node_modules", name)), path, "junction");
  };
  const compile = (name, files, options) => {
    const compilerOptions = { strict: true, noEmit: true, target: "es2023", types: ["node"], ...options };
    writeFileSync(join(project.folder, `${name}.json`), JSON.stringify({ compilerOptions, files }));
    return project.run(`node "${join(root, "node_modules/typescript/bin/tsc")}" --project ${name}.json`);
  };
  const types = join(project.folder, "node_modules/swarmboard/types");
  for (const file of readdirSync(types)) assert.doesNotMatch(readFileSync(join(types, file), "utf8"), /@swarmboard\//);

  lend("@types/node");
  writeFileSync(join(project.folder, "typed.mts"), typed);
  await compile("nodenext", ["typed.mts"], { module: "nodenext", declaration: true });
  await compile("bundler", ["typed.mts"], { module: "esnext", moduleResolution: "bundler", declaration: true });

  for (const name of ["@langchain/langgraph", "@opentelemetry/sdk-trace-node"]) lend(name);
  await project.run(`node --input-type=module -e 'import { BoardStore } from "swarmboard/langgraph"'`);
  const snippets = [
    "README.md",
    ...["start/guide", "how-to/langgraph", "how-to/search", "how-to/tracing"].map((name) => `docs/${name}.md`),
  ].flatMap((page) =>
    blocksOf(readFileSync(join(root, page), "utf8"))
      .filter(({ language }) => language === "ts" || language === "js")
      .map(({ language, text }, at) => ({ name: `${page.replace(/\W/g, "-")}-${at + 1}.m${language}`, text })),
  );
  for (const { name, text } of snippets) writeFileSync(join(project.folder, name), text);
  const names = snippets.map(({ name }) => name);
  // LangGraph's own declarations are not ours to check.
  await compile("snippets", names, { module: "nodenext", allowJs: true, checkJs: true, skipLibCheck: true });
  console.log(`  ${names.join(", ")}`);
}
