import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { SourceLimits } from "../limits.ts";
import { Slots, untilAborted } from "../slots.ts";
import {
  type Content,
  errorCode,
  type HostResolver,
  SourceError,
  type SourcePolicy,
  type SourceReaderOptions,
  type Validators,
} from "../source.ts";
import { conditionsFor, validatorsOf } from "./conditional.ts";
import { bareHostname, credentialKey, isPublicAddress, reachOf } from "./hosts.ts";
import { redirectStatuses, redirectTarget } from "./redirect.ts";
import { type Reply, request } from "./request.ts";
import { parseRetryAfter, statusError } from "./status.ts";

/** Fetches http(s) sources. Every hop of a redirect passes the same checks as the first URL. */
export class WebFetcher {
  readonly #policy: SourcePolicy | "unrestricted";
  readonly #resolve: HostResolver;
  readonly #userAgent: string;
  readonly #limits: SourceLimits;
  readonly #slots: Slots;
  readonly #onDownload: SourceReaderOptions["onDownload"];
  /** Until when each origin has asked to be left alone. */
  readonly #quietUntilMs = new LRUCache<string, number>({ max: 4096 });

  constructor(policy: SourcePolicy | "unrestricted", limits: SourceLimits, options: SourceReaderOptions) {
    this.#policy = policy;
    this.#resolve = options.resolve ?? systemResolver;
    this.#userAgent = options.userAgent || process.env.SWARMBOARD_USER_AGENT?.trim() || "Swarmboard (source reader)";
    this.#limits = limits;
    this.#onDownload = options.onDownload;
    this.#slots = new Slots(limits.requestsPerHostMax);
  }

  async fetch(url: URL, signal: AbortSignal, validators?: Validators): Promise<Content> {
    const { attemptsMax, retryDelayMs, retryAfterWaitMsMax } = this.#limits;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#follow(url, signal, validators);
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof SourceError) || !error.retryable || attempt >= attemptsMax) throw error;
        // A timeout has used the caller's patience already, and so would a long Retry-After.
        if (error.code === "timeout" || error.code === "aborted" || (error.retryAfterMs ?? 0) > retryAfterWaitMsMax)
          throw error;
        await sleep(retryDelayMs * 2 ** (attempt - 1), undefined, { signal });
      }
    }
  }

  async #follow(first: URL, signal: AbortSignal, known: Validators | undefined): Promise<Content> {
    const credited = new Map<string, URL>();
    let url = first;
    for (let hop = 0; hop <= this.#limits.redirectsMax; hop++) {
      const reply = await this.#visit(url, credited, conditionsFor(url, known), signal).catch((error: unknown) => {
        if (hop > 0 && error instanceof SourceError && !signal.aborted) {
          error.message = `After a redirect to ${url.origin}: ${error.message}`;
        }
        throw error;
      });
      const next = redirectTarget(url, reply);
      if (next === undefined) {
        const contentType = reply.headers["content-type"];
        const redirectedToPath = url.pathname !== first.pathname ? url.pathname : undefined;
        const validators = validatorsOf(url, reply);
        return {
          finalUri: url.href,
          bytes: reply.bytes,
          contentType,
          name: url.pathname,
          redirectedToPath,
          validators,
        };
      }
      url = next;
    }
    throw new SourceError("bad_redirect", `${first.host} redirected more than ${this.#limits.redirectsMax} times.`);
  }

  async #visit(
    url: URL,
    credited: Map<string, URL>,
    conditions: Record<string, string> | undefined,
    signal: AbortSignal,
  ): Promise<Reply> {
    const addresses = await this.#permittedAddresses(url, signal);
    const headers = { ...this.#credentials(url, addresses, credited), ...conditions };
    return this.#slots.run(url.host, signal, async () => {
      await this.#waitOutRetryAfter(url, signal);
      const target = { url, addresses, headers, userAgent: this.#userAgent };
      const reply = await request(target, this.#limits, signal, this.#onDownload);
      if ((reply.status >= 200 && reply.status <= 299) || redirectStatuses.has(reply.status)) return reply;
      if (reply.status === 304 && conditions) throw new SourceError("not_modified", "The page has not changed.");
      const error = statusError(url.host, reply.status, parseRetryAfter(reply.headers["retry-after"], Date.now()));
      if (error.retryAfterMs) {
        const untilMs = Math.max(Date.now() + error.retryAfterMs, this.#quietUntilMs.get(url.origin) ?? 0);
        this.#quietUntilMs.set(url.origin, untilMs);
      }
      throw error;
    });
  }

  async #waitOutRetryAfter(url: URL, signal: AbortSignal): Promise<void> {
    for (;;) {
      const afterMs = (this.#quietUntilMs.get(url.origin) ?? 0) - Date.now();
      if (afterMs <= 0) return;
      if (afterMs > this.#limits.retryAfterWaitMsMax) {
        const reason = `${url.host} has asked for no requests for another ${Math.ceil(afterMs / 1000)} s.`;
        throw new SourceError("rate_limited", reason, { retryable: true, afterMs });
      }
      await sleep(afterMs, undefined, { signal });
    }
  }

  /** The host list is applied before the name is looked up, so a refused name is not even sent to DNS. */
  async #permittedAddresses(url: URL, signal: AbortSignal): Promise<string[]> {
    const reach = this.#policy === "unrestricted" ? "any" : reachOf(this.#policy.hosts, url);
    const remedy = `To permit it, add "${url.host}" to verifier.sources.hosts in swarm.yaml.`;
    if (reach === "none") throw new SourceError("host_not_permitted", `${url.host} is not a permitted host. ${remedy}`);
    const hostname = bareHostname(url);
    const addresses = isIP(hostname) ? [hostname] : await untilAborted(this.#lookUp(url.hostname), signal);
    if (reach === "public" && !addresses.every(isPublicAddress)) {
      const verb = isIP(hostname) ? "is" : "resolves to";
      const reason = `${url.hostname} ${verb} a private, loopback or reserved address. ${remedy}`;
      throw new SourceError("address_not_permitted", reason);
    }
    return addresses;
  }

  async #lookUp(hostname: string): Promise<string[]> {
    let cause = "no address";
    try {
      const addresses = await this.#resolve(hostname);
      if (addresses.length > 0) return addresses;
    } catch (error) {
      cause = errorCode(error) || "the lookup failed";
    }
    // A machine that is offline reports every name as unknown, so this too may pass.
    throw new SourceError("unreachable", `The name ${hostname} could not be resolved (${cause}).`, { retryable: true });
  }

  /** Within one chain of redirects, a credential goes to the origin that first got it, or to its HTTPS twin. */
  #credentials(url: URL, addresses: string[], credited: Map<string, URL>): Record<string, string> {
    const credentials = this.#policy === "unrestricted" ? {} : (this.#policy.credentials ?? {});
    const key = credentialKey(Object.keys(credentials), url, addresses);
    if (key === undefined) return {};
    const earlier = credited.get(key) ?? url;
    if (url.origin !== earlier.origin && url.origin !== `https://${earlier.host}`) return {};
    credited.set(key, url);
    return credentials[key] ?? {};
  }
}

async function systemResolver(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}
