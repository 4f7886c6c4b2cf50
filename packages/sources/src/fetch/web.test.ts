import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createSourceReader } from "../index.ts";
import { parseRetryAfter } from "./status.ts";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const hello = (_request, response) => response.end("Up 4.2%.");
const reply = (status, headers, body?) => (_request, response) => response.writeHead(status, headers).end(body);
const html = (body) => reply(200, { "content-type": "text/html" }, body);

async function serve(handler) {
  const site = { requests: [], connections: 0, port: 0, url: "", stop: () => {} };
  const server = createServer((request, response) => {
    site.requests.push(request);
    handler(request, response, site.requests.length);
  }).on("connection", () => site.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.port = server.address().port;
  site.url = `http://127.0.0.1:${site.port}`;
  site.stop = () => server.close().closeAllConnections();
  onTestFinished(site.stop);
  return site;
}

function reader({ hosts = ["127.0.0.1"], credentials = {}, resolve = async () => ["127.0.0.1"], ...limits } = {}) {
  const made = createSourceReader(
    { hosts, folders: [], baseFolder: "/", credentials },
    { resolve, limits: { retryDelayMs: 1, ...limits } },
  );
  onTestFinished(made.close);
  return made;
}

test("a download reports what it holds, and ends when that is refused", async () => {
  const site = await serve((_request, response) => response.end("word ".repeat(200_000)));
  const sizes = [];
  const onDownload = (_download, bytes) => sizes.push(bytes) < 2;
  const made = createSourceReader({ hosts: ["127.0.0.1"], folders: [], baseFolder: "/" }, { onDownload });
  onTestFinished(made.close);
  expect(await made.read(site.url)).toMatchObject({ code: "aborted" });
  expect(sizes.map(Math.sign)).toEqual([1, 1, 0]);
});

describe("permitted hosts", () => {
  test.each(["127.0.0.1", "2130706433", "0x7f.1", "127.1", "[::ffff:127.0.0.1]", "inside.test", "x.wild.test"])(
    "neither public nor a wildcard connects to loopback spelled %s",
    async (host) => {
      const site = await serve(hello);
      const result = await reader({ hosts: ["public", "*.wild.test"] }).read(`http://${host}:${site.port}/`);
      expect(result).toMatchObject({ code: "address_not_permitted", retryable: false });
      expect(result.reason).toContain("verifier.sources.hosts");
      expect((await reader().read(site.url)).ok).toBe(true);
      expect(site.connections).toBe(1);
    },
  );

  test("an unlisted host is neither looked up nor connected to", async () => {
    const site = await serve(hello);
    const resolve = vi.fn(async () => ["127.0.0.1"]);
    const result = await reader({ hosts: ["a.test"], resolve }).read(`http://b.test:${site.port}/`);
    expect(result.code).toBe("host_not_permitted");
    expect(result.reason).toContain(`add "b.test:${site.port}" to verifier.sources.hosts`);
    expect([resolve.mock.calls.length, site.connections]).toEqual([0, 0]);
  });

  test("a named host may be private, and the connection uses the one lookup", async () => {
    const site = await serve(hello);
    const resolve = vi.fn(async () => ["127.0.0.1"]);
    expect((await reader({ hosts: ["wiki.test"], resolve }).read(`http://wiki.test:${site.port}/`)).ok).toBe(true);
    expect(resolve).toHaveBeenCalledTimes(1);
    expect(site.requests[0].headers.host).toBe(`wiki.test:${site.port}`);
  });

  test.each([
    ["status", (location) => reply(302, { location })],
    ["meta refresh", (location) => html(`<meta http-equiv="Refresh" content="0; URL='${location}'">Moved`)],
  ])("a redirect by %s is checked like the first URL", async (_name, redirect) => {
    const inner = await serve(hello);
    const outer = await serve(redirect(`http://inner.test:${inner.port}/`));
    const refused = await reader({ hosts: ["public", `127.0.0.1:${outer.port}`] }).read(outer.url);
    expect(refused).toMatchObject({ code: "address_not_permitted", reason: expect.stringContaining("redirect") });
    expect(inner.connections).toBe(0);
    expect(await reader({ hosts: ["127.0.0.1", "inner.test"] }).read(outer.url)).toMatchObject({
      uri: outer.url,
      finalUri: `http://inner.test:${inner.port}/`,
      text: "Up 4.2%.",
    });
  });

  test("credentials follow a redirect within their origin and no further", async () => {
    const other = await serve(hello);
    const site = await serve((_, response, n) =>
      response.writeHead(302, { location: n === 1 ? "/b" : other.url }).end(),
    );
    await reader({ credentials: { "127.0.0.1": { "X-Key": "secret" } } }).read(site.url);
    const keys = [...site.requests, ...other.requests].map((request) => request.headers["x-key"]);
    expect(keys).toEqual(["secret", "secret", undefined]);
  });

  test("an unrestricted reader needs no list", async () => {
    expect((await createSourceReader("unrestricted").read((await serve(hello)).url)).ok).toBe(true);
  });
});

describe("replies", () => {
  test.each([
    ["gzip", gzipSync],
    ["br", brotliCompressSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["gzip, br", (text) => brotliCompressSync(gzipSync(text))],
  ])("%s is removed before hashing, and bounded", async (encoding, compress) => {
    const small = await serve(reply(200, { "content-encoding": encoding }, compress("Up 4.2%.")));
    const large = await serve(reply(200, { "content-encoding": encoding }, compress("a".repeat(100_000))));
    const sources = reader({ sourceBytesMax: 1000 });
    expect(await sources.read(small.url)).toMatchObject({ text: "Up 4.2%.", hash: sha256("Up 4.2%.") });
    expect((await sources.read(large.url)).code).toBe("too_large");
  });

  const cutShort = (_, response) =>
    response.writeHead(200, { "content-length": 99 }).write("Up", () => response.destroy());
  test.each([
    ["404", reply(404), "not_found", 1],
    ["401", reply(401), "login_required", 1],
    ["403", reply(403), "access_denied", 1],
    ["400", reply(400), "http_error", 1],
    ["500", reply(500), "http_error", 3],
    ["429", reply(429), "rate_limited", 3],
    ["204", reply(204), "no_text", 1],
    ["a redirect loop", reply(302, { location: "/" }), "bad_redirect", 11],
    ["a redirect to a file", reply(302, { location: "file:sources/a.txt" }), "bad_redirect", 1],
    ["a redirect to nowhere", reply(302), "bad_redirect", 1],
    ["broken gzip", reply(200, { "content-encoding": "gzip" }, "plain"), "unreadable", 1],
    ["an image", reply(200, { "content-type": "image/png" }, "x"), "unsupported_type", 1],
    ["a declared excess", reply(200, { "content-length": 5000 }, "x"), "too_large", 1],
    ["an endless excess", (_, response) => response.write("x".repeat(5000)), "too_large", 1],
    ["a body cut short", cutShort, "unreachable", 3],
    ["something other than HTTP", (request) => request.socket.end("hello\n"), "http_error", 1],
    ["a login form", html("<title>Sign in</title><form><input type=password></form>"), "login_required", 1],
    ["an empty application", html("<title>App</title><div id=root></div><script>go()</script>"), "no_text", 1],
  ])("%s fails with its own code", async (_name, handler, code, requests) => {
    const site = await serve(handler);
    const result = await reader({ sourceBytesMax: 1000 }).read(site.url);
    expect(result).toMatchObject({ ok: false, uri: site.url, code, retryable: requests === 3 });
    expect(site.requests).toHaveLength(requests);
  });

  test("a redirect to single sign-on is a login page, but an article with a login box is not", async () => {
    const sso = await serve((request, response) =>
      (request.url === "/" ? reply(302, { location: "/sso/start" }) : html("<p>Pick an account"))(request, response),
    );
    const article = await serve(html(`<form>Log in <input type=password></form><p>${"Up 4.2%. ".repeat(300)}`));
    expect((await reader().read(sso.url)).code).toBe("login_required");
    expect((await reader().read(article.url)).ok).toBe(true);
  });

  test.each([
    ["never answers", () => {}],
    ["stalls in the body", (_, response) => response.write("Up")],
    ["stalls in a body of no stated length", (request) => request.socket.write("HTTP/1.0 200 OK\r\n\r\nUp")],
  ])("a server that %s times out", async (_name, handler) => {
    const site = await serve(handler);
    expect(await reader({ silenceMsMax: 100 }).read(site.url)).toMatchObject({ code: "timeout", retryable: true });
    expect(await reader({ fetchMsMax: 100 }).read(site.url)).toMatchObject({ code: "timeout", retryable: true });
  });

  test("a resolver that hangs or fails, a closed port and broken TLS are failures", async () => {
    const site = await serve(hello);
    const named = (resolve) =>
      reader({ hosts: ["a.test"], resolve, fetchMsMax: 500 }).read(`http://a.test:${site.port}`);
    expect((await named(() => new Promise(() => {}))).code).toBe("timeout");
    expect((await named(async () => [])).code).toBe("unreachable");
    expect((await reader().read(site.url.replace("http", "https"))).code).toBe("tls_error");
    site.stop();
    expect(await reader().read(site.url)).toMatchObject({
      reason: expect.stringContaining("refused"),
      retryable: true,
    });
  });
});

describe("politeness", () => {
  test("a short Retry-After is waited out", async () => {
    const timesMs = [];
    const site = await serve((request, response, n) => {
      timesMs.push(Date.now());
      (n === 1 ? reply(503, { "retry-after": "1" }) : hello)(request, response);
    });
    expect((await reader().read(site.url)).ok).toBe(true);
    expect(timesMs[1] - timesMs[0]).toBeGreaterThanOrEqual(1000);
  });

  test("a long Retry-After is returned, and the host is left alone", async () => {
    const site = await serve(reply(429, { "retry-after": "120" }));
    const sources = reader();
    expect(await sources.read(site.url)).toMatchObject({ code: "rate_limited", retryAfterMs: 120_000 });
    expect(await sources.read(`${site.url}/other`)).toMatchObject({ code: "rate_limited", retryable: true });
    expect(site.requests).toHaveLength(1);
  });

  test.each([
    ["Thu, 01 Jan 1970 00:00:30 GMT", 30_000],
    ["99999999999999999999", 3_600_000],
    ["soon", undefined],
  ])("Retry-After: %s", (header, ms) => expect(parseRetryAfter(header, 0)).toBe(ms));

  test("a busy host gets a bounded number of requests and holds up no other", async () => {
    const held = [];
    const busy = await serve((_, response, n) => (n <= 2 ? held.push(response) : response.end("later")));
    const idle = await serve(hello);
    const sources = reader({ hosts: ["127.0.0.1", "idle.test"], requestsPerHostMax: 2 });
    const reads = [1, 2, 3, 4, 5].map((n) => sources.read(`${busy.url}/${n}`));
    await expect.poll(() => held.length, { timeout: 30_000 }).toBe(2);
    expect((await sources.read(`http://idle.test:${idle.port}`)).ok).toBe(true);
    expect(busy.connections).toBe(2);
    for (const response of held) response.end("first");
    expect((await Promise.all(reads)).map((result) => result.ok)).toEqual(Array(5).fill(true));
  });
});

describe("cache", () => {
  const versions = (_, response, n) => response.end(`version ${n}`.padEnd(10_000));

  test("concurrent and later reads share one request, whatever their fragment", async () => {
    const site = await serve(versions);
    const sources = reader();
    const uris = [`${site.url}/#a`, `${site.url}/#b`, site.url];
    expect((await Promise.all(uris.map((uri) => sources.read(uri)))).map((result) => result.uri)).toEqual(uris);
    expect((await sources.read(site.url)).text).toBe("version 1");
    expect(site.requests).toHaveLength(1);
  });

  test("fresh, another expected hash and age each fetch again", async () => {
    const site = await serve(versions);
    const sources = reader();
    const { hash } = await sources.read(site.url);
    expect((await sources.read(site.url, { expectedHash: hash })).text).toBe("version 1");
    expect((await sources.read(site.url, { expectedHash: sha256("other") })).text).toBe("version 2");
    expect((await sources.read(site.url, { fresh: true })).text).toBe("version 3");
    expect((await sources.read(site.url)).text).toBe("version 3");
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 301_000);
    onTestFinished(() => clock.mockRestore());
    expect((await sources.read(site.url)).text).toBe("version 4");
  });

  test("the least recently used page makes room", async () => {
    const site = await serve(versions);
    const sources = reader({ cacheBytesMax: 25_000 });
    for (const page of "abacab") await sources.read(`${site.url}/${page}`);
    expect(site.requests.map((request) => request.url)).toEqual(["/a", "/b", "/c", "/b"]);
  });

  test("one reader's abort leaves the others their page, and close ends the rest", async () => {
    const held = new Map();
    const site = await serve((request, response) => held.set(request.url, response));
    const sources = reader();
    const controller = new AbortController();
    const leaving = sources.read(`${site.url}/a`, { signal: controller.signal });
    const [staying, hanging] = [sources.read(`${site.url}/a`), sources.read(`${site.url}/b`)];
    await expect.poll(() => held.size, { timeout: 30_000 }).toBe(2);
    controller.abort();
    expect((await leaving).code).toBe("aborted");
    held.get("/a").end("Up 4.2%.");
    expect((await staying).text).toBe("Up 4.2%.");
    const dropped = once(held.get("/b"), "close");
    await sources.close();
    await dropped;
    expect([(await hanging).code, (await sources.read(`${site.url}/a`)).code]).toEqual(["aborted", "aborted"]);
  });
});
