import { z } from "zod";
import { JudgeError } from "../judge-error.ts";
import { ModelFailure } from "./model-judge.ts";

export interface Endpoint {
  url: string;
  model: string;
  apiKey?: string;
}

export type Chat = (system: string, user: string, signal: AbortSignal | undefined) => Promise<string>;

const answerWaitMs = 120_000;
const answerBytesMax = 1_000_000;
const answerTokensMax = 1024;

const completion = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })).min(1),
});

/** Asks an OpenAI-compatible endpoint for JSON of the given schema. The function throws `ModelFailure`. */
export function openChat({ url, model, apiKey }: Endpoint, schema: object): Chat {
  const address = completionsUrl(url);
  if (!model) throw new JudgeError("bad_config", "The llm judge needs the name of a model.");
  if (apiKey && !/^[\x21-\x7e]+$/.test(apiKey)) {
    throw new JudgeError("bad_config", "The model's API key has a space, a line break or a character outside ASCII.");
  }
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const tuning = {
    temperature: 0,
    max_tokens: answerTokensMax,
    response_format: { type: "json_schema", json_schema: { name: "finding", strict: true, schema } },
  };
  // Some servers and models refuse these options. Once a plain request has worked, they are left out.
  let isPlain = false;

  return async (system, user, signal) => {
    const messages = [
      { role: "system", content: system },
      { role: "user", content: user },
    ];
    const send = (options: object): Promise<Reply> =>
      post(address, headers, JSON.stringify({ model, messages, ...options }), signal);
    let reply = await send(isPlain ? {} : tuning);
    if (!isPlain && (reply.status === 400 || reply.status === 422)) {
      reply = await send({});
      isPlain = reply.status === 200;
    }
    if (reply.status !== 200) throw refusal(reply.status, address);
    const parsed = completion.safeParse(parseJson(reply.body));
    if (!parsed.success) throw new ModelFailure(`${address.host} did not answer with a chat completion`);
    return parsed.data.choices[0]?.message.content ?? "";
  };
}

function completionsUrl(url: string): URL {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password) {
    throw new JudgeError(
      "bad_config",
      "The model's URL must be http or https with no password in it, such as http://localhost:8080/v1.",
    );
  }
  address.pathname = `${address.pathname.replace(/\/$/, "").replace(/\/chat\/completions$/, "")}/chat/completions`;
  return address;
}

interface Reply {
  status: number;
  body: string;
}

async function post(
  address: URL,
  headers: Record<string, string>,
  body: string,
  signal: AbortSignal | undefined,
): Promise<Reply> {
  const deadline = AbortSignal.timeout(answerWaitMs);
  try {
    // A redirect is not followed: it would carry the evidence to a host that nobody named.
    const response = await fetch(address, {
      method: "POST",
      headers,
      body,
      redirect: "manual",
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body ?? []) {
      bytes += chunk.length;
      if (bytes > answerBytesMax) break;
      chunks.push(chunk);
    }
    return { status: response.status, body: Buffer.concat(chunks).toString() };
  } catch (cause) {
    const code = (cause as { cause?: { code?: string } }).cause?.code ?? "connection failed";
    const why = deadline.aborted ? `gave no answer in ${answerWaitMs / 1000} s` : `is unreachable (${code})`;
    throw new ModelFailure(`the model at ${address.host} ${why}`, { cause });
  }
}

/** The body is left out of the message: servers echo keys in it. */
function refusal(status: number, address: URL): ModelFailure {
  const advice =
    status === 401 || status === 403
      ? "; check the API key"
      : status === 404
        ? "; check the URL and the model's name"
        : "";

  return new ModelFailure(`the model at ${address.host} answered HTTP ${status}${advice}`);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
