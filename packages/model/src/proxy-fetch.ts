import { BoardError } from "@swarmboard/core";
import type { Dispatcher } from "undici";

/** A proxy would take these names to mean its own machine. */
const thisMachine = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal)$/;

const dispatchers = new Map<string, Dispatcher>();

/**
 * `fetch` through the proxy that `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` name, in either case. This machine is
 * always reached directly. It has no timeout of its own, as a model on a CPU can need many minutes: pass a signal.
 */
export async function proxyFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const isDirect = thisMachine.test(new URL(url).hostname);
  const proxies = {
    httpProxy: isDirect ? "" : proxyIn("HTTP_PROXY"),
    httpsProxy: isDirect ? "" : proxyIn("HTTPS_PROXY"),
    noProxy: variable("NO_PROXY"),
  };
  const key = JSON.stringify(proxies);
  // Proxies commonly allow a tunnel only to port 443, so plain HTTP is forwarded instead.
  const dispatcher =
    dispatchers.get(key) ??
    new EnvHttpProxyAgent({ ...proxies, proxyTunnel: false }).compose(
      (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
    );
  dispatchers.set(key, dispatcher);
  return fetch(url, { ...(init as object), dispatcher }) as Promise<Response>;
}

function variable(name: string): string {
  return (process.env[name.toLowerCase()] || process.env[name] || "").trim();
}

function proxyIn(name: string): string {
  const given = variable(name);
  if (!given) return "";
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  if (url && /^https?:$/.test(url.protocol)) return new URL("/", url).href;
  // Not quoted, as it may hold a password.
  throw new BoardError("bad_config", `${name} must be an http or https URL, such as http://proxy.example:3128.`);
}
