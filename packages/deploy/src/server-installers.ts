// Ways to get a nats-server. Each works inside a scratch folder and changes nothing else on the machine,
// but for the package managers' own download caches.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { messageOf, sha256 } from "@swarmboard/core";
import { unzipSync } from "fflate";

export interface Installer {
  name: string;
  /** Returns the path of the program. */
  install(scratch: string): Promise<string>;
}

const version = "v2.15.1";
export const serverFileName = process.platform === "win32" ? "nats-server.exe" : "nats-server";
const debianKeyring = "/usr/share/keyrings/debian-archive-keyring.gpg";

export const installers: readonly Installer[] = [
  releaseInstaller(`https://github.com/nats-io/nats-server/releases/download/${version}`),
  { name: "apt", install: fromApt },
  { name: "Homebrew", install: fromHomebrew },
  { name: "go install", install: fromGo },
];

/** The makers' archive for this platform, checked against the checksums that they publish with it. */
export function releaseInstaller(releaseUrl: string, platform: string = process.platform): Installer {
  const system = platform === "win32" ? "windows" : platform;
  const architecture = process.arch === "x64" ? "amd64" : process.arch;
  const archive = `nats-server-${version}-${system}-${architecture}.${system === "windows" ? "zip" : "tar.gz"}`;
  return {
    name: `the makers' release ${version}`,
    async install(scratch) {
      const sums = (await download(`${releaseUrl}/SHA256SUMS`, 15_000)).toString().split("\n");
      const expected = sums.map((line) => line.trim().split(/\s+/)).find(([, file]) => file === archive)?.[0];
      if (!expected) throw new Error(`it has no ${archive}`);
      const bytes = await download(`${releaseUrl}/${archive}`, 300_000);
      if (sha256(bytes) !== expected) throw new Error(`${archive} does not match its checksum`);
      if (system === "windows") return unzipProgram(bytes, scratch);
      await writeFile(join(scratch, archive), bytes);
      await runTool("tar", ["-xf", archive], { cwd: scratch });
      return findProgram(scratch);
    },
  };
}

/** Not with `tar`: the GNU tar that Git for Windows puts on PATH cannot read a zip archive. */
async function unzipProgram(archive: Uint8Array, scratch: string): Promise<string> {
  const [program] = Object.values(unzipSync(archive, { filter: ({ name }) => basename(name) === "nats-server.exe" }));
  if (!program) throw new Error("its archive holds no nats-server.exe");
  await writeFile(join(scratch, serverFileName), program);
  return join(scratch, serverFileName);
}

/** Debian's stable releases ship a server that is too old, so there it comes from unstable, whose build runs on them. */
async function fromApt(scratch: string): Promise<string> {
  const state = join(scratch, "apt");
  for (const folder of ["lists", "archives"]) await mkdir(join(state, folder, "partial"), { recursive: true });
  const settings = [`Dir::State::Lists=${join(state, "lists")}`, `Dir::Cache=${state}`, "APT::Sandbox::User=root"];
  const archives = await runTool("apt-get", ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"]);
  const mirror = archives.split("\n").find((uri) => /\/debian\/?$|\/debian\.list\/?$/.test(uri));
  if (mirror && existsSync(debianKeyring)) {
    await writeFile(join(state, "unstable.list"), `deb [signed-by=${debianKeyring}] ${mirror} unstable main\n`);
    settings.push(
      `Dir::Etc::SourceList=${join(state, "unstable.list")}`,
      `Dir::Etc::SourceParts=${join(state, "archives")}`,
    );
  }
  const options = ["-qq", ...[...settings, "Acquire::Languages=none"].flatMap((setting) => ["-o", setting])];
  await runTool("apt-get", [...options, "update"]);
  await runTool("apt-get", [...options, "download", "nats-server"], { cwd: scratch });
  const deb = (await readdir(scratch)).find((file) => file.endsWith(".deb")) ?? "nats-server.deb";
  await runTool("dpkg-deb", ["--extract", deb, "unpacked"], { cwd: scratch });
  return findProgram(join(scratch, "unpacked", "usr"));
}

async function fromHomebrew(scratch: string): Promise<string> {
  await runTool("brew", ["fetch", "--force-bottle", "nats-server"]);
  const bottle = await runTool("brew", ["--cache", "--force-bottle", "nats-server"]);
  await runTool("tar", ["-xf", bottle.trim()], { cwd: scratch });
  return findProgram(scratch);
}

async function fromGo(scratch: string): Promise<string> {
  const env = { ...process.env, GOBIN: scratch, CGO_ENABLED: "0" };
  await runTool("go", ["install", `github.com/nats-io/nats-server/v2@${version}`], { env, cwd: scratch });
  return join(scratch, serverFileName);
}

async function findProgram(folder: string): Promise<string> {
  const items = await readdir(folder, { recursive: true, withFileTypes: true });
  const found = items.find(
    (item) =>
      item.isFile() && item.name === serverFileName && !item.parentPath.slice(folder.length).includes("/share/"),
  );
  if (!found) throw new Error(`its package holds no ${serverFileName}`);
  return join(found.parentPath, found.name);
}

async function download(url: string, timeoutMs: number): Promise<Buffer> {
  const { proxyFetch } = await import("@swarmboard/model");
  const response = await proxyFetch(url, { signal: AbortSignal.timeout(timeoutMs) }).catch((error: Error) => {
    throw new Error(`it cannot be reached (${messageOf(error.cause ?? error)})`);
  });
  if (!response.ok) throw new Error(`${basename(url)} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** Resolves with the program's output. */
export function runTool(
  file: string,
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(file, args, { ...options, timeout: 600_000 }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else
        reject(
          new Error(error.code === "ENOENT" ? `${file} is not there` : stderr.trim().slice(-400) || error.message),
        );
    });
  });
}
