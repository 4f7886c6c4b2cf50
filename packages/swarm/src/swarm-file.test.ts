import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadSwarm, parseSwarm } from "./swarm-file.ts";

const clean = "board: 研究\n\ntopics:\n  发现:\n    claims: text\n  2024:\nagents:\n  a.b:\n    reads: [发现, 2024]\n";

async function load(bytes) {
  const folder = await mkdtemp(join(tmpdir(), "swarm-file-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "swarm.yaml"), bytes);
  const { path: _, folder: __, ...settings } = await loadSwarm(folder);
  return settings;
}

test.each([
  ["a byte order mark", `\uFEFF${clean}`],
  ["CRLF", clean.replaceAll("\n", "\r\n")],
  ["blank lines", `\n\n${clean.replaceAll("\n", "\n  \n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le")],
])("a file with %s reads like a clean one", async (_, bytes) => {
  const expected = await load(clean);
  expect(expected.agents["a.b"].reads).toEqual(["发现", "2024"]);
  expect(await load(bytes)).toEqual(expected);
});

test("a file in a legacy encoding is refused with its line", async () => {
  await expect(load(Buffer.from("board: b\ntopics:\n  caf\xe9:\n", "latin1"))).rejects.toThrow(
    /swarm.yaml:3: This is not UTF-8/,
  );
});

const head = "board: b\ntopics:\n  t:\n";

test.each([
  [`${head}    hold: true`, "4: topics.t.hold: There is no such setting."],
  [`${head}    held: yes please`, "4: topics.t.held: Invalid input: expected boolean"],
  [`${head}  t:`, "4: Map keys must be unique"],
  [`${head}\tu:`, "4: Tabs are not allowed as indentation"],
  ["topics:\n  t:", "1: board: This setting is required."],
  ["", "1: board: This setting is required."],
  [`${head}agents:\n  a:\n    reads:\n      - t\n      - u`, '8: agents.a.reads: The topic "u" is not declared'],
  [`${head}agents:\n  verifier:`, '5: agents.verifier: "verifier" is one of Swarmboard\'s own identities'],
  [`${head}    contention: owned`, "4: topics.t.contention: An owned topic needs exactly one agent"],
  [`${head}review:\n  policy:\n    unverifiable: release`, "6: review.policy.unverifiable: Invalid option"],
  [`${head}broker:\n  quota: lots`, "5: broker.quota: "],
  [`${head}verifier:\n  sources:\n    hosts: [*.example.org]`, "6: "],
  [`${head}  ${"x".repeat(129)}:`, "129 bytes of UTF-8; the limit is 128"],
])("a mistake is reported with its line (%#)", (text, expected) => {
  expect(() => parseSwarm(text, "swarm.yaml")).toThrow(
    expect.objectContaining({ code: "bad_config", message: expect.stringContaining(expected) }),
  );
});
