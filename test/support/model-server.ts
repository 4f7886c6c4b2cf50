import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** Text is the model's answer. Undefined never answers. */
type Reply =
  | string
  | { call: string; with: unknown }
  | { json: unknown }
  | { text: string; finish: string }
  | { status: number; headers?: Record<string, string>; body?: string }
  | undefined;

/** An OpenAI-compatible endpoint on loopback, stopped when the test ends. Every answer costs 10 + 3 tokens. */
export async function modelServer(reply: (request, index: number) => Reply) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const request = { ...body, path: incoming.url, headers: incoming.headers, atMs: Date.now() };
    const given = reply(request, requests.push(request) - 1);
    if (given === undefined) return;
    const answer = typeof given === "string" ? { text: given, finish: "stop" } : given;
    if ("status" in answer) return response.writeHead(answer.status, answer.headers).end(answer.body);
    if ("json" in answer)
      return response.setHeader("content-type", "application/json").end(JSON.stringify(answer.json));
    const call = "call" in answer && { name: answer.call, arguments: JSON.stringify(answer.with) };
    const choice = call
      ? {
          message: { role: "assistant", tool_calls: [{ id: `c${requests.length}`, type: "function", function: call }] },
          finish_reason: "tool_calls",
        }
      : { message: { role: "assistant", content: answer.text }, finish_reason: answer.finish };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [choice], usage: { prompt_tokens: 10, completion_tokens: 3 } }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return { url, requests, stop, env: { SWARMBOARD_MODEL_URL: url, SWARMBOARD_MODEL: "tiny" } };
}
