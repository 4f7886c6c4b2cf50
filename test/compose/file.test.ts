// What `swarmboard compose` writes. stack.test.ts runs it.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadSwarm, parseSwarm } from "@swarmboard/config";
import { composeFileOf, packageFolder, writeCompose } from "@swarmboard/deploy";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";

function scratch(yaml: string) {
  const folder = mkdtempSync(join(tmpdir(), "swarmboard-compose-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, "docker-compose.yml");
  const swarm = (text = yaml) => parseSwarm(`board: b\ntopics: { t }\n${text}`, join(folder, "swarm.yaml"));
  const services = (text?: string) => parse(composeFileOf(swarm(text), { path }), { merge: true }).services;
  return { folder, path, swarm, services };
}

// To renew them: npm test -- test/compose/file.test.ts --update
test.each([
  ["docker-compose.yml", 1],
  ["infra/docker-compose.cluster.yml", 3],
])("%s is what the command writes for the research example", async (file, nodes) => {
  const swarm = await loadSwarm(join(packageFolder(), "examples/research"));
  const path = join(packageFolder(), file);
  const post = 'requests={"url":"file:sources/reranking.html"}';
  await expect(composeFileOf(swarm, { path, nodes, post })).toMatchFileSnapshot(path);
});

test("every name gets a service and a key volume of its own", () => {
  const names = ["Bob", "bob", "broker", "cli", "要約", "резюме", "a b", "a_b", "-x", "$HOME"];
  const { services } = scratch(
    `agents: ${JSON.stringify(Object.fromEntries(names.map((name) => [name, { run: "x" }])))}`,
  );
  const { broker, provision, cli, "broker-maintenance": _, ...workers } = services();
  expect(Object.keys(workers)).toHaveLength(names.length + 2);
  for (const [name, { volumes }] of Object.entries<{ volumes: string[] }>(workers)) {
    expect(name).toMatch(/^[a-z0-9][a-z0-9_-]{0,62}$/);
    expect(volumes.filter((volume) => !volume.startsWith("projection:"))).toEqual([`key-${name}:/run/swarmboard:ro`]);
  }
  expect(new Set(provision.build.args.MOUNTS.split(" ")).size).toBe(provision.volumes.length);
  expect([broker.image, cli.entrypoint]).toEqual(["nats:2.15-alpine", ["swarmboard"]]);
});

test("each replica of review has a console port of its own, and only they and provisioning mount the projection", () => {
  const all = scratch("review: { replicas: 2 }").services();
  expect([all.review.ports, all["review.2"].ports].join()).toMatch(/PORT:-7700}:7700,.*PORT_2:-7701}:7700$/);
  expect(all.review.deploy).toBeUndefined();
  const mounting = Object.keys(all).filter((name) => all[name].volumes.some((volume) => /^projection:/.test(volume)));
  expect(mounting).toEqual(["provision", "review", "review.2"]);
});

test("a new agent, topic or quota leaves the broker's service as it was", () => {
  const { services } = scratch("");
  expect(services("agents: { new: { run: x, reads: t } }\nbroker: { quota: 9GiB }").broker).toEqual(services().broker);
});

test("a secret is passed on by name, and only to the service that uses it", () => {
  const { services } = scratch(`
agents: { one: { run: x, model: { url: "https://m.example/v1", name: m, keyEnv: ONE_KEY } }, two: { run: x } }
verifier: { sources: { credentials: { docs.example: { Authorization: DOCS_TOKEN } } } }
search: { model: { url: "https://e.example/v1", name: e, keyEnv: EMBEDDING_KEY } }`);
  const holders = (variable: string) =>
    Object.entries<{ environment: object }>(services())
      .filter(([, { environment }]) => variable in environment)
      .map(([name]) => name);
  expect([holders("ONE_KEY"), holders("DOCS_TOKEN")]).toEqual([["one"], ["verifier"]]);
  expect(holders("EMBEDDING_KEY")).toEqual(["review"]);
  expect(services().one.environment.ONE_KEY).toBeNull();
});

test("no source folder that holds the keys is mounted", () => {
  const { folder, services } = scratch("");
  const withFolder = (path: string) => services(`verifier: { sources: { folders: ["${path}"] } }`).verifier.volumes;
  mkdirSync(join(folder, ".swarmboard/keys"), { recursive: true });
  symlinkSync(folder, join(folder, "link"));
  expect(withFolder(".")).toHaveLength(1);
  for (const path of ["..", "link", ".swarmboard/keys"]) expect(() => withFolder(path)).toThrow(/holds a swarm's keys/);
  expect(() => withFolder("missing")).toThrow(/does not exist/);
});

test("a user's own files are kept, and a mistake writes nothing", async () => {
  const { folder, path, swarm } = scratch("");
  await expect(writeCompose(swarm(), { path, post: "nowhere={}" })).rejects.toThrow(/TOPIC=JSON/);
  await expect(writeCompose(swarm(), { path, post: "t={" })).rejects.toThrow(/not JSON/);
  writeFileSync(path, "services: {}\n");
  await expect(writeCompose(swarm(), { path })).rejects.toThrow(/is kept/);
  expect(existsSync(join(folder, ".dockerignore"))).toBe(false);

  rmSync(path);
  writeFileSync(join(folder, ".dockerignore"), "mine\r\n**/.env");
  await writeCompose(swarm(), { path });
  const ignored = readFileSync(join(folder, ".dockerignore"), "utf8");
  expect(ignored).toMatch(/^mine\r\n\*\*\/\.env\n\*\*\/\.swarmboard\n/);
  await writeCompose(swarm(), { path });
  expect(readFileSync(join(folder, ".dockerignore"), "utf8")).toBe(ignored);
});

test("the image is built when what goes into it has changed, and not at every start", () => {
  const { folder, services } = scratch("verifier: { sources: { folders: sources } }");
  mkdirSync(join(folder, "sources"));
  const { image, pull_policy } = services().provision;
  expect(pull_policy).toBe("never");
  for (const file of ["sources/new.md", ".env", "docker-compose.yml"]) writeFileSync(join(folder, file), "x");
  expect(services().provision.image).toBe(image);
  writeFileSync(join(folder, "agent.mjs"), "x");
  expect(services().provision.image).not.toBe(image);
});
