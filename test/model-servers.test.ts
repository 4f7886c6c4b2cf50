// The client against loopback stand-ins for how particular servers are documented to behave.
import { once } from "node:events";
import { createServer } from "node:http";
import { ModelClient, proxyFetch, readEndpoint } from "@swarmboard/model";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { modelServer } from "./support/model-server.ts";

async function clientOf(reply) {
  const server = await modelServer(reply);
  return { ...server, client: new ModelClient(readEndpoint(server.env)) };
}

const refusal = (status, message, more = {}, headers = {}) => ({
  status,
  headers,
  body: JSON.stringify({ error: { message, ...more } }),
});
const completion = (message, more = {}) => ({ json: { choices: [{ message, finish_reason: "stop" }], ...more } });
const schema = z.object({ quote: z.string() });

test("a reasoning model's refusals of max_tokens and temperature are met once, and the format is kept", async () => {
  const { client, requests } = await clientOf((request) => {
    if ("max_tokens" in request) {
      return refusal(400, "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.");
    }
    return "temperature" in request
      ? refusal(400, "Unsupported value: 'temperature' does not support 0.")
      : '{"quote":"a"}';
  });
  const ask = () => client.chat({ messages: "Go", schema, tokensMax: 900, temperature: 0 });
  expect(await ask()).toMatchObject({ object: { quote: "a" }, finishReason: "stop", usage: { inputTokens: 10 } });
  await ask();
  expect(requests).toHaveLength(4);
  expect(requests[3]).toMatchObject({ max_completion_tokens: 900, response_format: { type: "json_schema" } });
});

test("other models get the options as given and no cap of ours, and a wrong value stays an error", async () => {
  const { client, requests } = await clientOf(({ temperature }) =>
    temperature > 2 ? refusal(400, "temperature must be at most 2") : "ok",
  );
  await client.chat({ messages: "Go", tokensMax: 9, temperature: 0 });
  await client.chat({ messages: "Go" });
  expect(requests[0]).toMatchObject({ max_tokens: 9, temperature: 0 });
  expect(Object.keys(requests[1]).filter((name) => name.startsWith("max"))).toEqual([]);
  await expect(client.chat({ messages: "Go", temperature: 9 })).rejects.toMatchObject({ kind: "refused" });
});

test("a model with no system role gets the instructions in the user's message", async () => {
  const { client, requests } = await clientOf(({ messages }) =>
    messages[0].role === "system" ? refusal(400, "System role not supported") : "ok",
  );
  await client.chat({ instructions: "Be brief.", messages: "Go" });
  expect(requests[1].messages).toEqual([{ role: "user", content: "Be brief.\n\nGo" }]);
});

test("a cap that thinking used up is named, and its tokens are counted", async () => {
  const message = { content: null, reasoning_content: "First," };
  const usage = { prompt_tokens: 5, completion_tokens: 64 };
  const { client } = await clientOf(() => ({ json: { choices: [{ message, finish_reason: "length" }], usage } }));
  const onUsage = vi.fn();
  await expect(client.chat({ messages: "Go", tokensMax: 64, onUsage })).rejects.toMatchObject({
    kind: "cut_off",
    message: expect.stringContaining("still thinking"),
  });
  expect(onUsage).toHaveBeenCalledWith({ inputTokens: 5, outputTokens: 64 });
});

test("thoughts are no part of a JSON reply, even when they hold JSON", async () => {
  const { client } = await clientOf(() => 'Maybe {"quote":"no"}.\n</think>\n\n```json\n{"quote":"yes"}\n```');
  expect((await client.chat({ messages: "Go", schema })).object).toEqual({ quote: "yes" });
});

test("a tool call's thought signature is sent back with it", async () => {
  const extra_content = { google: { thought_signature: "c2lnbmVk" } };
  const call = (id) => ({ id, type: "function", function: { name: "price", arguments: "{}" } });
  const tool_calls = [{ ...call("a"), extra_content }, call("b")];
  const { client, requests } = await clientOf((_, index) => (index === 0 ? completion({ tool_calls }) : "3"));
  const tools = { price: { inputSchema: z.object({}), execute: () => 3 } };
  expect((await client.chat({ messages: "Go", tools })).text).toBe("3");
  expect(requests[1].messages[1].tool_calls).toEqual(tool_calls);
});

/** Counts a token for each word, and keeps `kept` tokens of a prompt that is over `context`. */
const ollama =
  (context, kept, system_fingerprint) =>
  ({ messages }) => {
    const tokens = messages.flatMap(({ content }) => content.trim().split(/\s+/)).length;
    const usage = { prompt_tokens: tokens > context ? kept : tokens, completion_tokens: 1 };
    return completion({ content: "ok" }, { usage, system_fingerprint });
  };

test.each([
  ["far over the default", 9000, 4096, 4096, "fp_ollama"],
  ["just over it", 4100, 4096, 4095, "fp_ollama"],
  ["cut to half", 4100, 4096, 2050, "fp_ollama"],
  ["behind a gateway", 9000, 4096, 4096, undefined],
  ["over an odd context", 9000, 5555, 5555, "fp_ollama"],
])("a prompt that the server cuts in silence is an error: %s", async (_, words, context, kept, fingerprint) => {
  const { client } = await clientOf(ollama(context, kept, fingerprint));
  await expect(client.chat({ messages: "word ".repeat(words) })).rejects.toMatchObject({
    kind: "prompt_too_long",
    message: expect.stringContaining("OLLAMA_CONTEXT_LENGTH"),
  });
});

test.each([
  [3500, 1],
  [4096, 2],
])("a prompt of %i tokens that fits is answered, in %i requests", async (words, count) => {
  const { client, requests } = await clientOf(ollama(8192, 8192, "fp_ollama"));
  expect((await client.chat({ messages: "word ".repeat(words) })).text).toBe("ok");
  expect(requests).toHaveLength(count);
});

test.each([
  [refusal(429, "slow", {}, { "retry-after": "7" }), "rate_limited", true, 7000],
  [refusal(429, "slow", {}, { "retry-after": "9", "retry-after-ms": "7000" }), "rate_limited", true, 7000],
  [refusal(429, "slow"), "rate_limited", true],
  [refusal(503, "loading"), "unavailable", true],
  [refusal(429, "You exceeded your quota", { code: "insufficient_quota" }), "no_quota", false],
  [refusal(429, "Request too large for gpt-5 on tokens per min"), "prompt_too_long", false],
  [refusal(401, "no"), "bad_key", false],
  [refusal(400, "API key not valid. Please pass a valid API key."), "bad_key", false],
  [refusal(404, "model 'tiny' not found"), "not_found", false],
  [refusal(400, "Too many tokens", { code: "context_length_exceeded" }), "prompt_too_long", false],
  [refusal(400, "the request exceeds the available context size"), "prompt_too_long", false],
])("a caller that will not wait learns what %j means", async (reply, kind, isTransient, waitMs = undefined) => {
  const { client, requests } = await clientOf(() => reply);
  const error = await client.chat({ messages: "Go", waitMsMax: 0 }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "model_failed", kind, isTransient });
  expect(error.retryAfterMs).toEqual(waitMs && expect.closeTo(waitMs, -4));
  expect(requests).toHaveLength(1);
});

test("a rate limit is waited out however often it comes", async () => {
  const limited = refusal(429, "slow", {}, { "retry-after-ms": "5" });
  const { client } = await clientOf((_, index) => (index < 10 ? limited : "ok"));
  expect((await client.chat({ messages: "Go" })).text).toBe("ok");
});

test("embeddings come in order over several requests, and a short list is an error", async () => {
  const { client, requests } = await clientOf(({ input }) => {
    const data = input
      .filter((text) => text !== "lost")
      .map((text, index) => ({ index, embedding: [Number(text), 1] }));
    return { json: { data, usage: { prompt_tokens: input.length } } };
  });
  const numbers = Array.from({ length: 40 }, (_, at) => at);
  expect(await client.embed(numbers.map(String))).toEqual({
    vectors: numbers.map((at) => [at, 1]),
    usage: { inputTokens: 40 },
  });
  expect(requests.map(({ path }) => path)).toEqual(["/v1/embeddings", "/v1/embeddings"]);
  await expect(client.embed(["1", "lost"])).rejects.toMatchObject({ kind: "bad_reply" });
});

test("swarm.yaml's model gets only the key that it names", () => {
  const env = { SWARMBOARD_MODEL_URL: "http://other.test/v1", SWARMBOARD_MODEL_KEY: "other", MINE: "mine" };
  const settings = { url: "http://mine.test/v1/", name: "m" };
  expect(readEndpoint(env, settings)).toMatchObject({ url: new URL("http://mine.test/v1"), key: undefined });
  expect(readEndpoint(env, { ...settings, keyEnv: "MINE" }).key).toBe("mine");
});

function setProxies(values) {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"]) {
    for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, values[spelling] ?? "");
  }
}

test("HTTP_PROXY is used with its password, but not for this machine", async () => {
  const proxy = await modelServer(() => "by proxy");
  const local = await clientOf(() => "direct");
  setProxies({ HTTP_PROXY: `ann:pw@${new URL(proxy.url).host}` });
  const remote = new ModelClient(readEndpoint({}, { url: "http://model.test/v1", name: "m" }));
  expect((await remote.chat({ messages: "Go" })).text).toBe("by proxy");
  expect(proxy.requests).toMatchObject([
    { path: "http://model.test/v1/chat/completions", headers: { "proxy-authorization": `Basic ${btoa("ann:pw")}` } },
  ]);
  expect((await local.client.chat({ messages: "Go" })).text).toBe("direct");
});

test("https_proxy is asked for a tunnel, and a proxy that is no URL is refused", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  setProxies({ https_proxy: `http://127.0.0.1:${proxy.address().port}` });
  await expect(proxyFetch("https://model.test/v1")).rejects.toThrow();
  expect(tunnels).toEqual(["model.test:443"]);
  setProxies({ HTTPS_PROXY: "ftp://127.0.0.1" });
  const remote = new ModelClient(readEndpoint({}, { url: "https://model.test/v1", name: "m" }));
  await expect(remote.chat({ messages: "Go" })).rejects.toMatchObject({ code: "bad_config" });
});

test("a host in NO_PROXY is reached directly", async () => {
  const proxy = await modelServer(() => "by proxy");
  const server = await modelServer(() => "direct");
  // The server's own address, in a spelling that does not count as this machine.
  const url = server.url.replace("127.0.0.1", "[::ffff:7f00:1]");
  const ask = () => new ModelClient(readEndpoint({}, { url, name: "m" })).chat({ messages: "Go", waitMsMax: 0 });
  setProxies({ HTTP_PROXY: proxy.url });
  expect((await ask()).text).toBe("by proxy");
  setProxies({ HTTP_PROXY: proxy.url, NO_PROXY: `other.test, ${new URL(url).host}` });
  // Without IPv6 the direct connection fails, which also shows that the proxy was left out.
  await ask().catch(() => {});
  expect(proxy.requests).toHaveLength(1);
});
