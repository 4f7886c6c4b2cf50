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
  ["tabs outside the indentation", clean.replaceAll(": ", ":\t").replaceAll("\n", "\t\n\t\n")],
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

test("UTF-16 without a byte order mark is refused as such", async () => {
  await expect(load(Buffer.from("board: b\n", "utf16le"))).rejects.toThrow(/swarm.yaml:1: This is not UTF-8/);
});

test("where a setting is text, what looks like a number or a boolean stays as it was written", async () => {
  const swarm = await load(`
board: 007
topics: { 1.10: { sample: 0.50 }, true: }
agents:
  a: &a
    reads: [1.10, true]
    writes: 1.10
    version: 2.10
    run: [sleep, 010]
    env: { ID: 12345678901234567890, ON: True }
    view: { where: { price: 1.50 } }
  b: { <<: *a, replicas: 02 }
`);
  const agent = {
    reads: ["1.10", "true"],
    writes: ["1.10"],
    version: "2.10",
    run: ["sleep", "010"],
    env: { ID: "12345678901234567890", ON: "True" },
    view: { where: { price: [1.5] } },
  };
  expect(swarm).toMatchObject({
    board: "007",
    topics: { "1.10": { sample: 0.5 } },
    agents: { a: agent, b: { ...agent, replicas: 2 } },
  });
});

const head = "board: b\ntopics:\n  t:\n";

test.each([
  [`${head}    hold: true`, "4: topics.t.hold: There is no such setting. Here there are: claims, output, held,"],
  [`${head}    held: yes please`, "4: topics.t.held: Expected true or false."],
  [`${head}  t:`, "4: This name is given twice."],
  [`${head}\tu:`, "4: YAML allows no tab in indentation. Use spaces."],
  ["topics:\n  t:", "1: board: This setting is required."],
  ["", "1: board: This setting is required."],
  [`${head}agents:\n  a:\n    reads:\n      - t\n      - u`, '8: agents.a.reads: The topic "u" is not declared'],
  [`${head}agents:\n  verifier:`, '5: agents.verifier: "verifier" is one of Swarmboard\'s own identities'],
  [`${head}    contention: owned`, "4: topics.t.contention: An owned topic needs exactly one agent"],
  [
    `${head}review:\n  policy:\n    unverifiable: release`,
    "6: review.policy.unverifiable: Expected one of: ignore, queue, flag, redo.",
  ],
  [`${head}broker:\n  quota: lots`, "5: broker.quota: Expected a size"],
  [`${head}broker:\n  quota: 4`, "5: broker.quota: This is under 64KiB."],
  [`${head}broker: { port: 4222 }\nreview: { port: 4222 }`, "5: review.port: The broker has this port."],
  [`${head}    claims: text, title`, "4: topics.t.claims: Write several as a list"],
  [`${head}    claims: [甲，乙]`, "4: topics.t.claims: Write several as a list"],
  [`${head}    claims: [“text”]`, "4: topics.t.claims: Use straight quotes"],
  [`${head}agents:\n  a:\n    view: { writers: b }`, '6: agents.a.view.writers: "b" is not declared'],
  [`${head}agents:\n  a:\n    prompt: "Say\n    reads: t\n`, '6: The " on this line is not closed.'],
  [`${head}agents:\n  a:\n    reads: [t\n    writes: [t]\n`, "6: The [ on this line is not closed."],
  [`${head}model:\n  url: http://127.0.0.1/v1\n  name: m\n  keyEnv: sk-1`, "7: model.keyEnv: Expected the name of"],
  [`${head} \u00a0 \u00a0claims: [text]`, "4: This line has U+00A0 where YAML needs a plain space."],
  ["board:\u00a0b\ntopics:\n  t:", "1: This line has U+00A0"],
  [`${head}    claims: [a,\u00a0b]`, "4: topics.t.claims: There is a space"],
  ["board: b\ntopics:\n\u3000t:", "3: This line has U+3000"],
  ["board： b\ntopics:\n  t:", "1: This line has U+FF1A where YAML needs a plain colon."],
  [`${head}    readers: []`, '4: topics.t.readers: A private topic is encrypted. Add "erasable: true"'],
  [`${head}    readers: [b]\nerasable: true`, '"b" is not declared under "agents".'],
  [
    `${head}    readers: []\nerasable: true\nagents:\n  a: { reads: t }`,
    '7: agents.a.reads: The topic "t" is private.',
  ],
  [`${head}---`, '4: This "---" starts a second document.'],
  [`${head}verifier:\n  sources:\n    hosts: [*.example.org]`, "6: "],
  [`${head}  ${"x".repeat(129)}:`, "129 bytes of UTF-8; the limit is 128"],
])("a mistake is reported with its line (%#)", (text, expected) => {
  expect(() => parseSwarm(text, "swarm.yaml")).toThrow(
    expect.objectContaining({ code: "bad_config", message: expect.stringContaining(expected) }),
  );
});
