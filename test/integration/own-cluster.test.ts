// Follows "A NATS cluster of your own" in docs/how-to/deploy.md, on three servers on loopback with mutual TLS.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@swarmboard/board";
import { cliCommand, findServer, freePort, keyPath, Supervisor } from "@swarmboard/deploy";
import { expect, onTestFinished, test, vi } from "vitest";

const hasOpenssl = spawnSync("openssl", ["version"]).status === 0;

function makeCertificate(folder: string, name: string) {
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", `${name}.key`];
  const subject = ["-subj", `/CN=${name}`, "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", ...key, ...subject, "-out", `${name}.pem`], { cwd: folder, stdio: "pipe" });
}

test.runIf(hasOpenssl)("a swarm is provisioned, used and changed on a TLS cluster of one's own", async () => {
  const folder = await mkdtemp(join(tmpdir(), "swarmboard-tls-"));
  const servers = new Supervisor((label, line) => process.env.SWARMBOARD_TEST_OUTPUT && console.error(label, line));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await servers.stop();
    await rm(folder, { recursive: true, force: true });
  });
  for (const name of ["server", "client", "stranger"]) makeCertificate(folder, name);
  const ports = (await Promise.all([0, 0, 0, 0, 0, 0].map(freePort))) as number[];
  const urls = ports.slice(0, 3).map((port) => `tls://127.0.0.1:${port}`);
  const trust = (ca: string, client?: string) => {
    vi.stubEnv("SWARMBOARD_TLS_CA", join(folder, `${ca}.pem`));
    vi.stubEnv("SWARMBOARD_TLS_CERT", client && join(folder, `${client}.pem`));
    vi.stubEnv("SWARMBOARD_TLS_KEY", client && join(folder, `${client}.key`));
  };
  const cli = (...args: string[]) => {
    const [node = "", ...rest] = cliCommand(...args);
    const env = { ...process.env, SWARMBOARD_URL: urls.join(",") };
    return new Promise<string>((resolve) =>
      execFile(node, rest, { cwd: folder, env }, (_, stdout, stderr) => resolve(stdout + stderr)),
    );
  };
  const declare = (agents: string) =>
    writeFile(join(folder, "swarm.yaml"), `board: own\ntopics: { a }\nagents: { ${agents} }\nbroker: { replicas: 3 }`);
  const state = join(folder, ".swarmboard");
  const copyAccounts = () => copyFile(join(state, "broker/accounts.conf"), join(folder, "accounts.conf"));
  const as = (identity: string, url = urls[0]) => connect({ url, credentials: keyPath(state, identity) });

  trust("server", "client");
  await declare("");
  expect(await cli("apply")).toMatch(/Cannot reach[\s\S]*accounts\.conf/);
  await copyAccounts();
  const system = /system_account: \S+/.exec(await readFile(join(folder, "accounts.conf"), "utf8"))?.[0];
  for (const index of [0, 1, 2]) {
    const config = `server_name: n${index}
      listen: 127.0.0.1:${ports[index]}
      max_payload: 8MB
      jetstream { store_dir: data${index}, max_file_store: 100GB, sync_interval: always }
      tls { cert_file: server.pem, key_file: server.key, ca_file: client.pem, verify: true, timeout: 10 }
      cluster {
        name: own
        listen: 127.0.0.1:${ports[index + 3]}
        routes: [${ports.slice(3).map((port) => `"nats://127.0.0.1:${port}"`)}]
        tls { cert_file: server.pem, key_file: server.key, ca_file: server.pem, timeout: 10 }
      }
      ${system}
      accounts {
        OTHER: { users: [{ user: other, password: other }] }
        include accounts.conf
      }`;
    await writeFile(join(folder, `n${index}.conf`), config);
    servers.start({ label: `n${index}`, command: [await findServer(), "--config", `n${index}.conf`], cwd: folder });
  }
  expect(await cli("apply", "--wait")).toContain("1 topic, 0 agents");

  // The servers still have the old copy, and that must not pass for success.
  await declare("added: { writes: a }");
  expect(await cli("apply")).toMatch(/not in force[\s\S]*accounts\.conf/);
  await copyAccounts();
  expect(await cli("apply")).toContain("1 topic, 1 agent");
  for (const url of urls) {
    const board = await as("added", url);
    await board.append("a", url);
    await board.close();
  }

  // A rotation that stops halfway is finished by apply, even that of the key which asks for reloads.
  expect(await cli("rotate", "system")).toContain("not in force");
  await copyAccounts();
  expect(await cli("apply")).toContain("1 topic, 1 agent");
  const read = await cli("read", "--json");
  for (const url of urls) expect(read).toContain(url);

  trust("stranger", "client");
  await expect(as("added")).rejects.toThrow(/certificate/);
  trust("server");
  await expect(as("added")).rejects.toMatchObject({ code: "broker_unreachable" });
});
