// Names and paths inside a compose project.
import { existsSync, realpathSync } from "node:fs";
import { basename, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import type { Swarm } from "@swarmboard/config";
import { BoardError, resourceName } from "@swarmboard/core";

/** How the one image that holds Swarmboard and the swarm's folder is built. */
export interface ImagePlan {
  context: string;
  /** From the context. */
  dockerfile: string;
  args: Record<string, string>;
  /** Where the image has the swarm's folder. */
  folder: string;
  /** True if it needs the files that `writeImageFiles` puts beside the swarm. */
  isOwn: boolean;
}

/** Beside a user's swarm.yaml: the Dockerfile, and the copy of Swarmboard that it installs. */
export const imageFolderName = ".swarmboard-image";

/** A checkout builds its examples from source, so that a fresh clone needs nothing but Docker. */
export function planImage(swarm: Swarm, packageFolder: string): ImagePlan {
  const isCheckout = ["infra/Dockerfile", "pnpm-lock.yaml"].every((file) => existsSync(join(packageFolder, file)));
  if (isCheckout && contains(join(packageFolder, "examples"), swarm.folder)) {
    const path = slashed(relative(packageFolder, swarm.folder));
    const folder = `/app/${path}`;
    return { context: packageFolder, dockerfile: "infra/Dockerfile", args: { SWARM: path }, folder, isOwn: false };
  }
  const dockerfile = `${imageFolderName}/Dockerfile`;
  return { context: swarm.folder, dockerfile, args: {}, folder: "/srv/swarm", isOwn: true };
}

/** Source folders are mounted, so that a new file needs no rebuild; but never one that holds the swarm's keys. */
export function sourceMounts(
  swarm: Swarm,
  image: ImagePlan,
): { source: string; target: string; isAbsolute: boolean }[] {
  const own = realpathSync(swarm.folder);
  return [...new Set(swarm.verifier.sources.folders)].flatMap((given) => {
    const source = resolve(swarm.folder, given);
    const refuse = (why: string): BoardError =>
      new BoardError("bad_config", `The source folder ${JSON.stringify(given)} ${why}`);
    // The engine would make it, as root.
    if (!existsSync(source)) throw refuse("does not exist. Make it, or take it out of swarm.yaml.");
    if (source === swarm.folder) return [];
    const real = realpathSync(source);
    if (contains(real, own) || contains(join(own, ".swarmboard"), real) || existsSync(join(real, ".swarmboard"))) {
      throw refuse("holds a swarm's keys, which every container could then read. Name a narrower one.");
    }
    return [{ source, target: posix.resolve(image.folder, slashed(given)), isAbsolute: isAbsolute(given) }];
  });
}

/** The folder's name is part of it, so that two swarms made from one starter do not share volumes. */
export function projectName(swarm: Swarm, nodes: number): string {
  const slugs = [basename(swarm.folder), swarm.board].map((name) => (isPlain(name) ? name : hashed(name)));
  return ["swarmboard", ...new Set(slugs), ...(nodes > 1 ? ["cluster"] : [])].join("-");
}

export function serviceName(identity: string): string {
  const isTaken = /^(broker(-\d|-maintenance)?|provision|cli|first-post|localhost|agent-.*[0-9a-f]{12})$/.test(
    identity,
  );
  return isPlain(identity) && !isTaken ? identity : `agent-${hashed(identity)}`;
}

/** As a compose file in `from` names a path. */
export function pathFrom(from: string, path: string): string {
  const steps = slashed(relative(from, path));
  if (isAbsolute(steps) || /^\.\.(\/|$)/.test(steps)) return steps;
  return steps === "" ? "." : `./${steps}`;
}

/** Compose would read a `$` as the start of a variable. */
export function literal(text: string): string {
  return text.replaceAll("$", () => "$$");
}

/** Fit for a host's name and for an image's. */
function isPlain(name: string): boolean {
  return name.length <= 40 && /^[a-z0-9]+([_-][a-z0-9]+)*$/.test(name);
}

function hashed(name: string): string {
  return resourceName(name).toLowerCase().split(/[_-]+/).filter(Boolean).join("-");
}

function contains(outer: string, inner: string): boolean {
  const steps = relative(outer, inner);
  return !isAbsolute(steps) && steps.split(sep)[0] !== "..";
}

function slashed(path: string): string {
  return path.split(sep).join("/");
}
