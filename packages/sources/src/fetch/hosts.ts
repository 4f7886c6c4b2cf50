import { BlockList, isIP } from "node:net";

interface HostPattern {
  hostname: string;
  wildcard: boolean;
  port: number | undefined;
}

/** How far a host list lets a URL go: to whatever it resolves to, to public addresses only, or nowhere. */
export type Reach = "any" | "public" | "none";

export function reachOf(patterns: string[], url: URL): Reach {
  let reach: Reach = patterns.includes("public") ? "public" : "none";
  for (const text of patterns) {
    const pattern = text === "public" ? undefined : parsePattern(text);
    if (pattern === undefined || !matches(pattern, url)) continue;
    if (!pattern.wildcard) return "any";
    reach = "public";
  }
  return reach;
}

/** Says what is wrong with an item of `verifier.sources.hosts`, or nothing if it is valid. */
export function hostPatternProblem(pattern: string): string | undefined {
  if (pattern === "public" || parsePattern(pattern)) return undefined;
  const quoted = JSON.stringify(pattern);
  if (pattern === "*") return `${quoted} is not a host. Write "public" to permit every public host.`;
  if (pattern.includes("/"))
    return `${quoted} must be a host alone, with no scheme, path or range, like "example.com".`;
  if (isIP(pattern) === 6) return `${quoted} needs brackets: "[${pattern}]".`;
  if (pattern.includes("*")) return `${quoted} is not a valid wildcard. It has the form "*.example.com".`;
  return `${quoted} is not a host. Write "public", "example.com", "*.example.com" or "127.0.0.1:8080" (ports are 1 to 65535).`;
}

/** The key of `credentials` that applies to a URL. One with a port wins over one without. Only a key with port
 *  80 covers plain HTTP across the internet, or a writer could expose the secret by citing `http://`. */
export function credentialKey(keys: string[], url: URL, addresses: string[]): string | undefined {
  const isExposed = url.protocol !== "https:" && addresses.some(isPublicAddress);
  let portless: string | undefined;
  for (const key of keys) {
    const pattern = parsePattern(key);
    if (pattern === undefined || pattern.wildcard || !matches(pattern, url)) continue;
    if (isExposed && pattern.port !== 80) continue;
    if (pattern.port !== undefined) return key;
    portless = key;
  }
  return portless;
}

export function isPublicAddress(address: string): boolean {
  const family = isIP(address);
  if (family === 4) return !specialV4.check(address, "ipv4");
  return family === 6 && globalV6.check(address, "ipv6") && !specialV6.check(address, "ipv6");
}

// The ranges that IANA sets aside for special purposes, and multicast.
const specialV4 = ranges("ipv4", [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.0.2.0/24",
  "192.88.99.0/24",
  "192.168.0.0/16",
  "198.18.0.0/15",
  "198.51.100.0/24",
  "203.0.113.0/24",
  "224.0.0.0/3",
  // Azure's platform endpoint: public by number, but it answers for the local machine.
  "168.63.129.16/32",
]);
// Loopback, IPv4-mapped, NAT64, unique-local, link-local and multicast all lie outside global unicast.
const globalV6 = ranges("ipv6", ["2000::/3"]);
const specialV6 = ranges("ipv6", ["2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20"]);

function ranges(family: "ipv4" | "ipv6", subnets: string[]): BlockList {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [network = "", prefix] = subnet.split("/");
    list.addSubnet(network, Number(prefix), family);
  }
  return list;
}

function parsePattern(text: string): HostPattern | undefined {
  const parts = /^(\*\.)?(\[[0-9a-f:.]+\]|[\p{L}\p{M}\p{N}_.-]+)(?::(\d{1,5}))?$/iu.exec(text);
  if (!parts || !URL.canParse(`http://${parts[2]}`)) return undefined;
  // The URL parser gives patterns the spelling that it gives URLs: lowercase, punycode, canonical addresses.
  const hostname = bareHostname(new URL(`http://${parts[2]}`));
  const wildcard = parts[1] !== undefined;
  const port = parts[3] === undefined ? undefined : Number(parts[3]);
  if (hostname.split(".").includes("") || (wildcard && isIP(hostname))) return undefined;
  if (port !== undefined && (port < 1 || port > 65535)) return undefined;
  return { hostname, wildcard, port };
}

function matches(pattern: HostPattern, url: URL): boolean {
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  if (pattern.port !== undefined && pattern.port !== port) return false;
  const hostname = bareHostname(url);
  return pattern.wildcard ? hostname.endsWith(`.${pattern.hostname}`) : hostname === pattern.hostname;
}

/** The host without an IPv6 address's brackets or a name's final dot. */
export function bareHostname(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}
