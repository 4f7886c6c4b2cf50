import { inspect } from "node:util";
import { createModel, prompt } from "@swarmboard/agent";
import { sha256, toJson } from "@swarmboard/core";
import { expect, test } from "vitest";
import { z } from "zod";
import { modelServer } from "./support/model-server.ts";

async function modelSaying(replies, env = {}) {
  const server = await modelServer((_, index) => replies[Math.min(index, replies.length - 1)]);
  const trail = { modelCalls: [], toolCalls: [] };
  return { ...server, trail, model: createModel({ env: { ...server.env, ...env }, trail }) };
}

const failure = (code, words) => ({ code, message: expect.stringContaining(words) });
const refusal = (status, message, headers = {}) => ({ status, headers, body: JSON.stringify({ error: { message } }) });
const verdict = z.object({ adopt: z.boolean() });

test("a call is recorded with both hashes and its tokens, and uses the key that keyEnv names", async () => {
  const env = { SWARMBOARD_MODEL_KEY: "other", SWARMBOARD_MODEL_KEY_ENV: "MINE", MINE: "mine\n" };
  const { model, trail, requests } = await modelSaying(["<think>hm</think>\n你好"], env);
  expect(await model.text(prompt`Greet ${"Ann"}.`)).toBe("你好");
  expect(requests).toMatchObject([
    {
      path: "/v1/chat/completions",
      model: "tiny",
      headers: { authorization: "Bearer mine" },
      messages: [{ role: "user", content: 'Greet "Ann".' }],
    },
  ]);
  const hashes = { templateHash: sha256("Greet {{}}."), promptHash: sha256('Greet "Ann".') };
  expect(trail.modelCalls).toEqual([{ model: "tiny", ...hashes, inputTokens: 10, outputTokens: 3 }]);
});

test("an object that does not fit is sent back once, and both answers are paid for", async () => {
  const { model, trail, requests } = await modelSaying(['{"adopt":"yes"}', 'Sure:\n```json\n{"adopt":true}\n```']);
  expect(await model.object(verdict, "Adopt?")).toEqual({ adopt: true });
  expect(requests[0].response_format.json_schema).toMatchObject({ strict: false, schema: { required: ["adopt"] } });
  expect(requests[1].messages.at(-1).content).toContain("adopt");
  expect(trail.modelCalls).toMatchObject([{ inputTokens: 20, outputTokens: 6 }]);
});

test("an object that never fits is a failure", async () => {
  const { model, requests } = await modelSaying(["I would rather not."]);
  await expect(model.object(verdict, "Adopt?")).rejects.toMatchObject(failure("model_failed", "not JSON"));
  expect(requests).toHaveLength(2);
});

test("a server that refuses response_format still gives objects", async () => {
  const { model, requests } = await modelSaying([refusal(400, "unknown response_format"), '{"adopt":false}']);
  expect(await model.object(verdict, "Adopt?")).toEqual({ adopt: false });
  expect(requests[1].response_format).toBeUndefined();
  expect(requests[1].messages[0].content).toContain('"adopt"');
});

test("tool calls are recorded, failed and oversized ones too, and a retry runs none twice", async () => {
  const ask = (item) => ({ call: "price", with: { item } });
  const busy = refusal(503, "loading", { "retry-after": "0" });
  const { model, trail, requests } = await modelSaying([ask("tea"), busy, ask(7), ask("air"), ask("all"), "3"]);
  const execute = ({ item }) => {
    if (item === "air") throw new Error("not for sale");
    return item === "all" ? "x".repeat(3_000_000) : { usd: 3 };
  };
  const tools = { price: { description: "A price", inputSchema: z.object({ item: z.string() }), execute } };
  expect(await model.text("What is tea?", { tools })).toBe("3");
  expect(trail.toolCalls).toMatchObject([
    { name: "price", arguments: { item: "tea" }, result: { usd: 3 } },
    { arguments: { item: "air" }, result: { error: "not for sale" } },
    { arguments: { item: "all" }, result: { cut: true, bytes: 3_000_002 } },
  ]);
  expect(requests[2].messages.at(-1)).toMatchObject({ role: "tool", content: '{"usd":3}' });
});

test("a model that only calls tools is stopped, and so is a tool that hangs", async () => {
  const { model, requests } = await modelSaying([{ call: "t", with: {} }]);
  const tools = (execute) => ({ t: { inputSchema: z.object({}), execute } });
  const looping = model.text("Go", { tools: tools(() => 1), stepsMax: 3 });
  await expect(looping).rejects.toMatchObject(failure("model_failed", "stepsMax"));
  expect(requests).toHaveLength(3);
  const hanging = model.text("Go", { tools: tools(() => new Promise(() => {})), timeoutMs: 300 });
  await expect(hanging).rejects.toMatchObject({ code: "timeout" });
});

test("no request is sent before Retry-After has passed", async () => {
  const { model, requests } = await modelSaying([refusal(429, "slow down", { "retry-after": "1" }), "ok"]);
  expect(await model.text("Go")).toBe("ok");
  expect(requests[1].atMs - requests[0].atMs).toBeGreaterThanOrEqual(1000);
});

test("a Retry-After past the timeout fails at once, and holds back later calls too", async () => {
  const later = new Date(Date.now() + 3_600_000).toUTCString();
  const { model, requests } = await modelSaying([refusal(429, "quota", { "retry-after": later }), "ok"]);
  await expect(model.text("Go")).rejects.toMatchObject(failure("model_failed", "asked for a wait"));
  await expect(model.text("Go")).rejects.toMatchObject(failure("model_failed", "asked for a wait"));
  expect(requests).toHaveLength(1);
});

test("a silent server times out, and a caller's signal keeps its own reason", async () => {
  const { model, trail } = await modelSaying([undefined], { SWARMBOARD_MODEL_TIMEOUT_MS: "300" });
  await expect(model.text("Go")).rejects.toMatchObject(failure("timeout", "300 ms"));
  await expect(model.text("Go", { timeoutMs: 200 })).rejects.toMatchObject(failure("timeout", "200 ms"));
  await expect(model.text("Go", { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ name: "TimeoutError" });
  expect(trail.modelCalls).toEqual([]);
});

test.each([
  [refusal(401, "bad key sk-secret"), "Check the API key"],
  [refusal(400, "context too long for sk-secret"), "context too long"],
  [{ status: 404 }, "/v1"],
  [{ status: 307, headers: { location: "/elsewhere" } }, "Redirects are not followed"],
  [{ status: 200, body: "<html>" }, "no chat completion"],
  [{ text: "It was 4", finish: "length" }, "cut off"],
  [{ text: "It was 4", finish: "error" }, "broke off"],
  [{ text: "It was 4", finish: "abort" }, "broke off"],
  [" ", "empty answer"],
  ["<think>It may be 42", "empty answer"],
  [{ status: 400, body: '{"error":"too long for sk\\u002dsecret"}' }, "too long for [key]"],
  [{ status: 400, body: '{"object":"error","message":"at most 4096 tokens"}' }, "at most 4096 tokens"],
  [{ status: 422, body: '{"detail":[{"msg":"no such field"}]}' }, "no such field"],
  [{ status: 400, body: "no slot\nis free" }, "no slot is free"],
  [refusal(200, "the provider is down"), "the provider is down"],
])("%j fails with its cause, once, and without the key", async (reply, words) => {
  const { model, requests } = await modelSaying([reply], { SWARMBOARD_MODEL_KEY: "sk-secret" });
  const error = await model.text("Go").catch((thrown) => thrown);
  expect(error).toMatchObject(failure("model_failed", words));
  expect(inspect(error, { depth: 9 })).not.toContain("sk-secret");
  expect(requests).toHaveLength(1);
});

test("a key in the URL's query reaches no error either", async () => {
  const server = await modelServer(({ path }) => refusal(404, `no ${path}, which is ${decodeURIComponent(path)}`));
  const model = createModel({ env: { ...server.env, SWARMBOARD_MODEL_URL: `${server.url}?key=a%2Fsecret1` } });
  const error = await model.text("Go").catch((thrown) => thrown);
  expect(error).toMatchObject(failure("model_failed", "no /v1/chat/completions?key=[key]"));
  expect(inspect(error, { depth: 9 })).not.toContain("secret1");
});

test("a Retry-After holds a replica back for at most a day", async () => {
  const { model } = await modelSaying([refusal(429, "quota", { "retry-after": "99999999999" })]);
  const error = await model.text("Go").catch((thrown) => thrown);
  expect(error.retryAfterMs).toBeLessThanOrEqual(24 * 3_600_000);
});

test("an answer that breaks off is asked for again, and the URL is not blamed", async () => {
  const cut = { status: 200, headers: { "content-length": "99", connection: "close" }, body: '{"cho' };
  const { model, requests } = await modelSaying([cut]);
  await expect(model.text("Go")).rejects.toMatchObject(failure("model_failed", "broke off"));
  expect(requests.length).toBeGreaterThan(1);
});

test("a prompt that was cut inside a character is sent as the text that its hash covers", async () => {
  const { model, requests, trail } = await modelSaying(["ok"]);
  await model.text("Go 😀".slice(0, 4));
  expect(requests[0].messages[0].content).toBe("Go \ufffd");
  expect(trail.modelCalls[0].promptHash).toBe(sha256("Go \ufffd"));
});

test("whatever a tool returns or a server counts, the provenance can be written", async () => {
  const usage = { prompt_tokens: 1e300, completion_tokens: 2 };
  const last = { status: 200, body: JSON.stringify({ choices: [{ message: { content: "ok" } }], usage }) };
  const asks = ["view", "deep"].map((call) => ({ call, with: {} }));
  const { model, trail, requests } = await modelSaying([...asks, last]);
  const giving = (value) => ({ inputSchema: z.object({}), execute: () => value });
  const deep = JSON.parse("[".repeat(63) + "]".repeat(63));
  const tools = { view: giving({ text: "seen", toString: () => "seen" }), deep: giving(deep) };
  expect(await model.text("Go", { tools })).toBe("ok");
  expect(requests[1].messages.at(-1).content).toBe('{"text":"seen"}');
  expect(trail.modelCalls).toMatchObject([{ inputTokens: 20, outputTokens: 8 }]);
  expect(toJson(trail, "provenance")).toMatchObject({ ok: true });
});

test("a server that has stopped is named", async () => {
  const { model, stop, url } = await modelSaying([]);
  await stop();
  await expect(model.text("Go")).rejects.toMatchObject(failure("model_failed", `${new URL(url).host} is unreachable`));
});

test("settings and arguments are refused before any request", async () => {
  const { env, model, requests, url } = await modelSaying(["ok"]);
  expect([createModel({ env: {} }).configured, model.configured]).toEqual([false, true]);
  for (const [change, words] of [
    [{ SWARMBOARD_MODEL_URL: "" }, "No model is configured"],
    [{ SWARMBOARD_MODEL_URL: url.replace("//", "//me:pw@") }, "no password"],
    [{ SWARMBOARD_MODEL_TIMEOUT_MS: "5m" }, "milliseconds"],
    [{ SWARMBOARD_MODEL: "" }, "model's name"],
    [{ SWARMBOARD_MODEL_KEY_ENV: "ABSENT" }, "keyEnv"],
  ]) {
    const broken = createModel({ env: { ...env, ...change } });
    await expect(broken.text("Go")).rejects.toMatchObject(failure("bad_config", words));
  }
  const calls = [model.text(""), model.text("Go", { timeoutMs: 0 }), model.object("Go", verdict)];
  for (const outcome of await Promise.allSettled(calls)) expect(outcome.reason?.code).toBe("bad_argument");
  expect(requests).toEqual([]);
});
