import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("no other package of ours is loaded before a command runs", async () => {
  const { metafile } = await build({
    entryPoints: [fileURLToPath(new URL("main.ts", import.meta.url))],
    ...{ bundle: true, write: false, metafile: true, format: "esm", platform: "node", packages: "external" },
  });
  const loaded = new Set(["packages/cli/src/main.ts"]);
  for (const file of loaded) {
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind === "import-statement" && !external) loaded.add(path);
  }
  expect(loaded).toContain("packages/cli/src/terminal.ts");
  expect([...loaded].filter((file) => /^(packages\/(?!cli\/)|services\/)/.test(file))).toEqual([]);
});
