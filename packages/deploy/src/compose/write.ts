import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, normalize } from "node:path";
import type { Swarm } from "@swarmboard/config";
import { topicsOf } from "@swarmboard/config";
import { BoardError, builtIn, messageOf } from "@swarmboard/core";
import { packageFolder, servicesOf } from "../programs.ts";
import { writeImageFiles } from "./image-files.ts";
import { imageTagOf } from "./image-tag.ts";
import { imageFolderName, planImage, serviceName } from "./layout.ts";
import { type ProjectOptions, projectOf } from "./project.ts";
import { composeText, generatedMark } from "./text.ts";

export interface ComposeOptions {
  /** The compose file's absolute path. */
  path: string;
  /** The default is `broker.replicas`. */
  nodes?: number | undefined;
  /** `TOPIC=JSON`. */
  post?: string | undefined;
}

export function composeFileOf(swarm: Swarm, { path, nodes = swarm.broker.replicas, post }: ComposeOptions): string {
  const image = planImage(swarm, packageFolder());
  // A checkout's files are committed, so they cannot follow each change of its source.
  const tag = image.isOwn ? imageTagOf(swarm, packageFolder(), path) : "latest";
  return composeText(
    projectOf(swarm, { path, image, tag, nodes, post: post === undefined ? post : postOf(swarm, post) }),
  );
}

/** Writes the compose file and what its build needs. Returns what the user should know. */
export async function writeCompose(swarm: Swarm, options: ComposeOptions): Promise<string[]> {
  const text = composeFileOf(swarm, options);
  const existing = await readFile(options.path, "utf8").catch(() => "");
  if (existing.trim() !== "" && !existing.includes(generatedMark)) {
    const advice = "Move it, or name another file with --out.";
    throw new BoardError("bad_argument", `${options.path} was not written by this command, so it is kept. ${advice}`);
  }
  const { isOwn } = planImage(swarm, packageFolder());
  await mkdir(dirname(options.path), { recursive: true });
  await writeFile(options.path, text);
  if (isOwn) await writeImageFiles(swarm.folder, packageFolder());
  const files = `The image is built from ${imageFolderName} and the swarm's folder, less what .dockerignore lists.`;
  return [...(isOwn ? [files] : []), ...notesOn(swarm)];
}

function notesOn(swarm: Swarm): string[] {
  const services = servicesOf(swarm);
  const renamed = services
    .filter(({ identity }) => serviceName(identity) !== identity)
    .map(({ identity }) => `The agent ${JSON.stringify(identity)} is the service ${serviceName(identity)}.`);
  const local = [...new Set(services.map(({ env }) => env.SWARMBOARD_MODEL_URL ?? ""))]
    .filter((url) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(URL.parse(url)?.hostname ?? ""))
    .map((url) => `In a container, ${new URL(url).host} is the container itself. The host is host.docker.internal.`);
  const runtime = [
    swarm.verifier.judge === "nli" && 'The "nli" judge',
    swarm.search.localModel && '"search.localModel"',
  ]
    .filter(Boolean)
    .map((user) => `${user} needs @huggingface/transformers in a package.json beside swarm.yaml.`);
  const isOutside = isAbsolute(swarm.verifier.judge) || normalize(swarm.verifier.judge).startsWith("..");
  const module = "The image holds only the swarm's folder. Move the judge's module into it, and give a relative path.";
  return [...renamed, ...local, ...(isOutside ? [module] : []), ...runtime];
}

function postOf(swarm: Swarm, given: string): ProjectOptions["post"] {
  const open = topicsOf(swarm).filter(({ writers }) => writers.includes(builtIn.operator));
  // The longest first, since a topic's name may itself hold "=".
  const topic = open
    .map(({ name }) => name)
    .sort((a, b) => b.length - a.length)
    .find((name) => given.startsWith(`${name}=`));
  if (topic === undefined) {
    const names = open.map(({ name }) => JSON.stringify(name)).join(", ");
    throw new BoardError("bad_argument", `--post takes TOPIC=JSON, with a topic that the operator writes: ${names}.`);
  }
  const body = given.slice(topic.length + 1);
  try {
    JSON.parse(body);
  } catch (cause) {
    throw new BoardError("bad_argument", `What --post gives after "=" is not JSON: ${messageOf(cause)}.`, { cause });
  }
  return { topic, body };
}
