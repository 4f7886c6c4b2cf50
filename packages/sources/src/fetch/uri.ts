import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SourceError } from "../source.ts";

export type Location = { kind: "web"; url: URL } | { kind: "file"; path: string };

const uriCharsMax = 8192;

/** Turns what a user typed, a URL or a path, into a URI. A path under `baseFolder` takes the relative form
 *  `file:sources/a.txt`, and any other path becomes an absolute `file:///` URL. */
export function toSourceUri(urlOrPath: string, options: { cwd: string; baseFolder: string }): string {
  if (/^\s*(?:[a-z][a-z0-9+.-]+:\/\/|file:)/i.test(urlOrPath)) return urlOrPath.trim();
  const path = resolve(options.cwd, urlOrPath);
  const base = [options.baseFolder, realFolder(options.baseFolder)].find((folder) => isInside(folder, path));
  if (base === undefined) return pathToFileURL(path).href;
  const segments = relative(base, path).split(sep);
  // Letters of every script stay as they are, since people read these URIs.
  const escaped = segments.map((segment) => segment.replace(/[^\p{L}\p{M}\p{N}\p{Cs}._~-]/gu, encodeURIComponent));
  return `file:${escaped.join("/") || "."}`;
}

export function locate(uri: string, baseFolder: string): Location {
  if (uri.length > uriCharsMax) throw new SourceError("invalid_uri", `The URI is over ${uriCharsMax} characters long.`);
  const trimmed = uri.trim();
  const scheme = /^([a-z][a-z0-9+.-]*):/i.exec(trimmed)?.[1]?.toLowerCase();
  if (scheme === "file") return { kind: "file", path: filePath(trimmed, baseFolder) };
  if (scheme === "http" || scheme === "https") return { kind: "web", url: webUrl(trimmed) };
  if (scheme === undefined) {
    throw new SourceError("invalid_uri", "The source is not a URI. Start it with https://, http:// or file:.");
  }
  throw new SourceError("unsupported_scheme", `Only http, https and file sources can be read, not "${scheme}:".`);
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

function webUrl(uri: string): URL {
  if (!URL.canParse(uri)) throw new SourceError("invalid_uri", "The source is not a valid URL.");
  const url = new URL(uri);
  if (url.username || url.password) {
    throw new SourceError(
      "invalid_uri",
      "The URL holds a user name or password. Put them under verifier.sources.credentials in swarm.yaml instead.",
    );
  }
  url.hash = "";
  return url;
}

function filePath(uri: string, baseFolder: string): string {
  const rest = uri.slice("file:".length).split(/[?#]/, 1)[0] ?? "";
  // A percent sign that starts no escape was typed by hand and means itself.
  const escaped = rest.replace(/%(?![0-9a-f]{2})/gi, "%25");
  try {
    const path = rest.startsWith("/") ? fileURLToPath(`file:${escaped}`) : decodeURIComponent(escaped);
    // A Windows network path would open a connection that no host rule has seen.
    if (path !== "" && !path.includes("\0") && !/^[\\/]{2}/.test(path)) return resolve(baseFolder, path);
  } catch {
    // Reported below, with the other malformed paths.
  }
  throw new SourceError(
    "invalid_uri",
    "The file URI does not name a local path. Write file:sources/a.txt or file:///absolute/path.",
  );
}

function realFolder(folder: string): string {
  try {
    return realpathSync(folder);
  } catch {
    return folder;
  }
}
