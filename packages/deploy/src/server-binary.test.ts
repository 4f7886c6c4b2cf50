import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sha256 } from "@swarmboard/core";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { findServer } from "./server-binary.ts";
import { releaseInstaller } from "./server-installers.ts";

/** A folder with a program that only answers `--version`, which is all that the search asks of it. */
function folderWith(version) {
  const folder = mkdtempSync(join(tmpdir(), "server-binary-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "bin"));
  if (version)
    writeFileSync(join(folder, "bin/nats-server"), `#!/bin/sh\necho nats-server: v${version}\n`, { mode: 0o755 });
  return { folder, env: { PATH: join(folder, "bin"), XDG_CACHE_HOME: folder }, report: () => {}, installers: [] };
}

async function release(corrupt, platform = process.platform) {
  const { folder } = folderWith("2.15.1");
  execFileSync("tar", ["-czf", "a.tgz", "bin"], { cwd: folder });
  const zipped = {
    "nats/README.md": Buffer.from("no"),
    "nats/nats-server.exe": readFileSync(join(folder, "bin/nats-server")),
  };
  const archive = platform === "win32" ? zipSync(zipped) : readFileSync(join(folder, "a.tgz"));
  const [system, type] = platform === "win32" ? ["windows", "zip"] : [platform, "tar.gz"];
  const name = `nats-server-v2.15.1-${system}-${process.arch.replace("x64", "amd64")}.${type}`;
  const sums = `${sha256("other")}  other.zip\n${sha256(corrupt ? "tampered" : archive)}  ${name}\n`;
  const server = createServer(({ url }, response) => response.end(url === "/SHA256SUMS" ? sums : archive));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return releaseInstaller(`http://127.0.0.1:${server.address().port}`, platform);
}

test("a named server that is too old is refused with its version", async () => {
  const search = folderWith("2.9.10");
  const env = { NATS_SERVER_BIN: join(search.folder, "bin/nats-server") };
  await expect(findServer({ ...search, env })).rejects.toMatchObject({
    code: "broker_too_old",
    message: expect.stringContaining("2.9.10"),
  });
});

test("a server on PATH is used if it is new enough, and named if it is not", async () => {
  expect(await findServer(folderWith("2.12.0"))).toBe("nats-server");
  await expect(findServer(folderWith("2.11.9"))).rejects.toThrow(/on PATH is nats-server 2\.11\.9/);
});

test.each(["linux", "win32"])(
  "the release for %s is installed once, and then comes from the cache",
  async (platform) => {
    const search = folderWith();
    const path = await findServer({ ...search, installers: [await release(false, platform)] });
    expect(await findServer(search)).toBe(path);
  },
);

test("a release that fails its checksum is not installed", async () => {
  const search = folderWith();
  await expect(findServer({ ...search, installers: [await release(true)] })).rejects.toThrow(
    /does not match its checksum/,
  );
  expect(readdirSync(join(search.folder, "swarmboard"))).toEqual([]);
});
