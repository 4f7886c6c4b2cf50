import { parseHtml } from "../formats/html-tree.ts";
import { SourceError } from "../source.ts";
import type { Reply } from "./request.ts";

export const redirectStatuses = new Set([301, 302, 303, 307, 308]);

const stubPageBytesMax = 4096;

/** Where a reply sends its reader next, or nothing if the reply is the source itself. */
export function redirectTarget(from: URL, reply: Reply): URL | undefined {
  if (redirectStatuses.has(reply.status)) return resolve(from, reply.headers.location);
  const refresh = metaRefresh(reply);
  const url = refresh === undefined ? undefined : resolve(from, refresh);
  return url?.href === from.href ? undefined : url;
}

function resolve(from: URL, latin1: string | undefined): URL {
  // The bytes were read as Latin-1. Escaping them keeps a path that was sent as raw UTF-8 intact.
  const location = latin1?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = location && URL.canParse(location, from.href) ? new URL(location, from) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password) {
    throw new SourceError("bad_redirect", `${from.host} redirected to something other than a plain http(s) URL.`);
  }
  url.hash = "";
  return url;
}

/** Static sites cannot send a status, so they leave a small page that refreshes to the new address. */
function metaRefresh({ headers, bytes }: Reply): string | undefined {
  if (bytes.length > stubPageBytesMax || !/html/i.test(headers["content-type"] ?? "")) return undefined;
  const html = Buffer.from(bytes).toString("latin1");
  if (!/refresh/i.test(html)) return undefined;
  const meta = parseHtml(html).elements.find(({ attribs }) => attribs["http-equiv"]?.toLowerCase() === "refresh");
  return /^\s*[0-5]\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(meta?.attribs.content ?? "")?.[1];
}
