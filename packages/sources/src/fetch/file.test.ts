import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createSourceReader, toSourceUri } from "../index.ts";
import { locate } from "./uri.ts";

const base = mkdtempSync(join(tmpdir(), "sources-"));
const at = (path) => join(base, path);
for (const folder of ["sources/deep", "sources-private"]) mkdirSync(at(folder), { recursive: true });
writeFileSync(at("sources/a.txt"), "Up 4.2%.");
writeFileSync(at("sources/large.txt"), "x".repeat(1001));
writeFileSync(at("sources-private/secret.txt"), "secret");
symlinkSync(at("sources/a.txt"), at("sources/inward"));
symlinkSync(at("sources-private/secret.txt"), at("sources/outward"));
symlinkSync(at("sources-private"), at("sources/outward-folder"));
symlinkSync(at("sources-private/missing.txt"), at("sources/outward-broken"));
symlinkSync(at("sources"), at("alias"));
afterAll(() => rmSync(base, { recursive: true }));

const reader = (folders = ["sources"]) =>
  createSourceReader({ hosts: [], folders: folders.map(at), baseFolder: base }, { limits: { sourceBytesMax: 1000 } });

test.each(["file:sources/a.txt", "file:./sources/deep/../a.txt#top", "file:sources/inward", "file:alias/a.txt"])(
  "%s is read",
  async (uri) =>
    expect(await reader().read(uri)).toMatchObject({ finalUri: uri, mediaType: "text/plain", text: "Up 4.2%." }),
);

test("an absolute URL is read, also when the permitted folder is a link", async () => {
  expect((await reader(["alias"]).read(pathToFileURL(at("sources/a.txt")).href)).text).toBe("Up 4.2%.");
});

test.each([
  "file:sources-private/secret.txt",
  "file:sources-private/missing.txt",
  "file:sources/../sources-private/secret.txt",
  "file:sources/%2e%2e%2fsources-private/secret.txt",
  "file:sources/outward",
  "file:sources/outward-broken",
  "file:sources/outward-folder/secret.txt",
  "file:sources/outward-folder/missing.txt",
])("%s is refused, with the setting to change", async (uri) => {
  const reason = expect.stringContaining("verifier.sources.folders");
  expect(await reader().read(uri)).toMatchObject({ code: "folder_not_permitted", reason, retryable: false });
});

test("the refused file can be read once its folder is permitted, or with no restriction", async () => {
  expect((await reader(["sources-private"]).read("file:sources/outward")).text).toBe("secret");
  expect((await createSourceReader("unrestricted").read(pathToFileURL(at("sources/outward")).href)).text).toBe(
    "secret",
  );
});

test.each([
  ["file:sources/missing.txt", "not_found"],
  ["file:sources/a.txt/below", "not_found"],
  ["file:absent/a.txt", "not_found"],
  ["file:sources/deep", "not_a_file"],
  ["file:sources/large.txt", "too_large"],
  ["file:sources/a%00.txt", "invalid_uri"],
  ["file://elsewhere.test/a.txt", "invalid_uri"],
  ["file:", "invalid_uri"],
  ["sources/a.txt", "invalid_uri"],
  ["http://", "invalid_uri"],
  ["http://user:password@a.test/", "invalid_uri"],
  ["ftp://a.test/", "unsupported_scheme"],
])("%s fails as %s", async (uri, code) => expect((await reader(["sources", "absent"]).read(uri)).code).toBe(code));

test("a named pipe and a socket are refused without waiting on them", async () => {
  execFileSync("mkfifo", [at("sources/pipe")]);
  const server = createServer().listen(at("sources/socket"));
  onTestFinished(() => server.close());
  await once(server, "listening");
  expect((await reader().read("file:sources/pipe")).reason).toContain("named pipe");
  expect((await reader().read("file:sources/socket")).code).toBe("not_a_file");
});

test("an edit shows at the next read", async () => {
  const sources = reader();
  for (const text of ["Up 4.2%.", "Up 5.2%."]) {
    writeFileSync(at("sources/edited.txt"), text);
    expect((await sources.read("file:sources/edited.txt")).text).toBe(text);
  }
});

test.each([
  ["a.txt", "file:sources/a.txt"],
  ["报告 #1 (50%).txt", "file:sources/报告%20%231%20(50%25).txt"],
  ["..a:b", "file:sources/..a%3Ab"],
  ["/elsewhere/a b.txt", "file:///elsewhere/a%20b.txt"],
  [" https://a.test/x?y#z ", "https://a.test/x?y#z"],
  ["file:sources/a.txt", "file:sources/a.txt"],
])("typing %j gives %s", (typed, uri) => {
  expect(toSourceUri(typed, { cwd: "/swarm/sources", baseFolder: "/swarm" })).toBe(uri);
});

test("any path survives the trip through its URI", () => {
  const unit = fc.oneof(fc.constantFrom(..." #%?\\:.\n\t41"), fc.string({ unit: "grapheme", maxLength: 1 }));
  const names = fc.string({ unit }).map((name) => `x${name.replace(/[/\0]/g, "")}`);
  fc.assert(
    fc.property(fc.constantFrom("/swarm", "/elsewhere"), names, (folder, name) => {
      const uri = toSourceUri(name, { cwd: folder, baseFolder: "/swarm" });
      expect(locate(uri, "/swarm")).toEqual({ kind: "file", path: join(folder, name) });
    }),
    { seed: 1, numRuns: 1000 },
  );
});
