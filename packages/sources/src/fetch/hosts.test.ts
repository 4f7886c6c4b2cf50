import { expect, test } from "vitest";
import { credentialKey, hostPatternProblem, isPublicAddress, reachOf } from "./hosts.ts";

test.each(
  `0.0.0.0 10.1.2.3 100.64.0.1 100.127.255.255 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.8
  192.168.1.1 198.18.0.1 203.0.113.5 224.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:7f00:1
  ::ffff:11.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fd12::1 fe80::1 fe80::1%eth0
  fec0::1 ff02::1 not-an-address`.split(/\s+/),
)("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each("11.0.0.1 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 2600::1".split(" "))(
  "%s is public",
  (address) => expect(isPublicAddress(address)).toBe(true),
);

test.each([
  [[], "https://a.test/", "none"],
  [["public"], "https://a.test/", "public"],
  [["public"], "http://public/", "public"],
  [["public", "A.test"], "https://a.TEST.:8443/", "any"],
  [["a.test"], "https://sub.a.test/", "none"],
  [["a.test"], "https://a.test.b.test/", "none"],
  [["*.a.test"], "https://x.y.a.test/", "public"],
  [["*.a.test"], "https://a.test/", "none"],
  [["*.a.test"], "https://nota.test/", "none"],
  [["a.test:443"], "https://a.test/", "any"],
  [["a.test:443"], "http://a.test/", "none"],
  [["127.0.0.1:8080"], "http://127.0.0.1:8081/", "none"],
  [["[0:0::1]:80"], "http://[::1]/", "any"],
  [["例子.test"], "http://xn--fsqu00a.test/", "any"],
])("hosts %j give %s the reach %s", (hosts, url, reach) => expect(reachOf(hosts, new URL(url))).toBe(reach));

test.each([
  "public",
  "example.com",
  "*.example.com",
  "127.0.0.1",
  "127.0.0.1:8080",
  "[::1]:80",
  "my_service",
  "例子.test",
])("%s is a valid pattern", (pattern) => expect(hostPatternProblem(pattern)).toBeUndefined());

test.each([
  ["*", '"public"'],
  ["https://example.com", "no scheme"],
  ["10.0.0.0/8", "range"],
  ["::1", "[::1]"],
  ["ex*.com", "wildcard"],
  ["*.127.0.0.1", "wildcard"],
  ["example.com:70000", "65535"],
  [".example.com", "not a host"],
  ["", "not a host"],
])("the pattern %j is explained", (pattern, hint) => expect(hostPatternProblem(pattern)).toContain(hint));

test.each([
  [["a.test"], "https://a.test/", "11.0.0.1", "a.test"],
  [["a.test"], "http://a.test/", "11.0.0.1", undefined],
  [["a.test:443"], "http://a.test:443/", "11.0.0.1", undefined],
  [["a.test:80"], "http://a.test/", "11.0.0.1", "a.test:80"],
  [["a.test"], "http://a.test/", "10.0.0.1", "a.test"],
  [["a.test", "a.test:8443"], "https://a.test:8443/", "11.0.0.1", "a.test:8443"],
  [["a.test", "*.a.test"], "https://b.a.test/", "11.0.0.1", undefined],
])("of credentials %j, %s at %s gets %s", (keys, url, address, key) =>
  expect(credentialKey(keys, new URL(url), [address])).toBe(key),
);

test("a writer cannot expose the credential of an HTTPS port by citing it as http://", () => {
  const keyFor = (url: string) => credentialKey(["wiki.example:8443"], new URL(url), ["11.0.0.1"]);
  expect(keyFor("https://wiki.example:8443/")).toBe("wiki.example:8443");
  expect(keyFor("http://wiki.example:8443/")).toBeUndefined();
});
