import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { promisify } from "node:util";
import zlib from "node:zlib";
import type { SourceLimits } from "../limits.ts";
import { type DownloadObserver, errorCode, errorMessage, SourceError } from "../source.ts";
import { sourceTooLarge } from "../too-large.ts";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  /** Empty unless the status is a success. */
  bytes: Uint8Array;
}

const baseHeaders = {
  accept: "text/html, application/pdf;q=0.9, text/*;q=0.9, application/json;q=0.9, */*;q=0.5",
  "accept-encoding": "gzip, deflate, br",
};

/** Sends one GET on a connection of its own, made to one of `addresses` and to nothing else. TLS still checks the
 *  certificate against the URL's host name. */
export async function request(
  target: { url: URL; addresses: string[]; headers: Record<string, string>; userAgent: string },
  limits: SourceLimits,
  signal: AbortSignal,
  onDownload?: DownloadObserver,
): Promise<Reply> {
  const { url } = target;
  let outgoing: http.ClientRequest | undefined;
  let silent = false;
  try {
    signal.throwIfAborted();
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      outgoing = (url.protocol === "https:" ? https : http).get(url, {
        agent: false,
        ...pinnedTo(target.addresses),
        headers: { ...baseHeaders, "user-agent": target.userAgent, ...target.headers },
        maxHeaderSize: 64 * 1024,
        timeout: limits.silenceMsMax,
        signal,
      });
      outgoing.on("response", resolve).on("error", reject);
      outgoing.on("close", () => reject(new Error("the connection closed without a reply")));
      outgoing.on("timeout", () => {
        silent = true;
        outgoing?.destroy();
      });
    });
    const { statusCode: status = 0, headers } = response;
    if (status < 200 || status > 299) return { status, headers, bytes: new Uint8Array() };
    const body = await readBody(response, limits.sourceBytesMax, (bytes) => onDownload?.(target, bytes) ?? true);
    // A body that is delimited by the connection's end looks complete when we are the ones who ended it.
    if (silent || signal.aborted) throw new Error("cut short");
    return { status, headers, bytes: await decompress(body, headers["content-encoding"], limits.sourceBytesMax) };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof SourceError) throw error;
    if (!silent) throw connectionError(error, url);
    const reason = `${url.host} timed out: it sent nothing for ${limits.silenceMsMax / 1000} s.`;
    throw new SourceError("timeout", reason, { retryable: true });
  } finally {
    outgoing?.destroy();
    onDownload?.(target, 0);
  }
}

function pinnedTo(addresses: string[]): { lookup: LookupFunction; autoSelectFamilyAttemptTimeout: number } {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return {
    lookup(_hostname, options, callback) {
      // A socket expects its lookup to answer later, once its error listeners are in place.
      setImmediate(() => (options.all ? callback(null, all) : callback(null, all[0]?.address ?? "", all[0]?.family)));
    },
    // Node gives up on an address after 250 ms, which is less than a round trip to another continent can take.
    autoSelectFamilyAttemptTimeout: 2000,
  };
}

async function readBody(
  response: IncomingMessage,
  bytesMax: number,
  mayHold: (bytes: number) => boolean,
): Promise<Buffer> {
  if (Number(response.headers["content-length"]) > bytesMax) throw sourceTooLarge(bytesMax);
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of response) {
    length += chunk.length;
    if (length > bytesMax) throw sourceTooLarge(bytesMax);
    if (!mayHold(length)) throw new SourceError("aborted", "The download was cancelled.", { retryable: true });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function decompress(body: Buffer, header: string | undefined, bytesMax: number): Promise<Buffer> {
  const encodings = (header ?? "").toLowerCase().split(",").reverse();
  if (encodings.length > 4) throw new SourceError("unreadable", "The reply has more than 4 content encodings.");
  let bytes = body;
  for (const encoding of encodings.map((name) => name.trim())) {
    const inflate = inflaterFor(encoding, bytes);
    if (inflate === undefined || bytes.length === 0) continue;
    bytes = await inflate(bytes, { maxOutputLength: bytesMax }).catch((error: unknown) => {
      if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") throw sourceTooLarge(bytesMax);
      throw new SourceError("unreadable", `The reply is not valid ${encoding} data: ${errorMessage(error)}.`);
    });
  }
  return bytes;
}

type Inflater = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

/** Servers put all sorts of things in Content-Encoding, charsets included. Those leave the bytes as they are. */
function inflaterFor(encoding: string, bytes: Buffer): Inflater | undefined {
  if (encoding === "gzip" || encoding === "x-gzip") return promisify(zlib.gunzip);
  if (encoding === "br") return promisify(zlib.brotliDecompress);
  if (encoding === "deflate") return promisify(((bytes[0] ?? 0) & 0x0f) === 8 ? zlib.inflate : zlib.inflateRaw);
  if (encoding === "zstd" || encoding === "compress") {
    throw new SourceError("unreadable", `The reply is compressed with ${encoding}, which was not asked for.`);
  }
  return undefined;
}

function connectionError(error: unknown, url: URL): SourceError {
  const code = errorCode(error);
  if (/CERT|SSL|TLS|EPROTO|UNABLE_TO_/.test(code)) {
    return new SourceError("tls_error", `No secure connection to ${url.host} could be made (${code}).`);
  }
  if (code.startsWith("HPE_"))
    return new SourceError("http_error", `${url.host} did not reply in valid HTTP (${code}).`);
  if (code === "ERR_INVALID_CHAR" || code === "ERR_INVALID_HTTP_TOKEN") {
    const reason = `The user agent, or a header for ${url.host} under verifier.sources.credentials in swarm.yaml, has an invalid character.`;
    return new SourceError("access_denied", reason);
  }
  const causes: Record<string, string> = {
    ECONNREFUSED: "the connection was refused",
    ECONNRESET: "the connection closed before the reply was complete",
  };
  const cause = causes[code] ?? (code || errorMessage(error));
  return new SourceError("unreachable", `${url.host} could not be read: ${cause}.`, { retryable: true });
}
