import { createOpenAICompatible, type OpenAICompatibleProvider } from "@ai-sdk/openai-compatible";
import type { Endpoint } from "./endpoint.ts";
import { proxyFetch } from "./proxy-fetch.ts";

export function providerAt({ url, key }: Endpoint, refusesMaxTokens = false): OpenAICompatibleProvider {
  return createOpenAICompatible({
    // The SDK stores a tool call's thought signature under the provider's name, and sends back only one stored under
    // "google". Gemini 3 refuses a conversation without it. The name is not sent, and changes nothing else.
    name: "google",
    baseURL: `${url.origin}${url.pathname}`,
    queryParams: url.search ? Object.fromEntries(url.searchParams) : undefined,
    apiKey: key,
    supportsStructuredOutputs: true,
    // Many servers ignore the newer name, so it is used only where the older one is refused.
    transformRequestBody: ({ max_tokens, ...body }) => ({
      ...body,
      [refusesMaxTokens ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    }),
    // A redirect would carry the prompt to a host that nobody named.
    fetch: (input, init) => proxyFetch(String(input), { ...init, redirect: "manual" }),
  });
}
