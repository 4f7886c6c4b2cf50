import type { LanguageModelMiddleware } from "ai";
import type { Call } from "./call.ts";
import { isCallError, ModelError } from "./failure.ts";
import { providerAt } from "./provider.ts";
import { type RefusedOption, refusedOption } from "./refusals.ts";
import { mayBeCut } from "./truncation.ts";

type Step = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];
type Params = Step["params"];
type Result = Awaited<ReturnType<Step["doGenerate"]>>;

const padding = " and so on".repeat(16);

/** Sends one chat request, and throws `prompt_too_long` if the server read only part of it. */
export async function sendChecked(call: Call, model: Step["model"], params: Params): Promise<Result> {
  const result = await send(call, model, params);
  const read = result.usage.inputTokens.total ?? 0;
  if (!mayBeCut(textOf(params.prompt), read, result.response?.body)) return result;
  // The count may be chance. If a longer prompt gets no higher count, it is not.
  const longer = { ...params, prompt: addToUser(params.prompt, padding), maxOutputTokens: 16 };
  const recount = await send(call, model, longer).catch((error: unknown) => {
    // A server that refuses a longer prompt does not cut prompts.
    if (!isCallError(error) || error.statusCode !== 400) throw error;
  });
  if ((recount?.usage.inputTokens.total ?? Number.POSITIVE_INFINITY) > read + 8) return result;
  const advice = "Raise the server's context size (for Ollama, set OLLAMA_CONTEXT_LENGTH), or shorten the prompt.";
  throw new ModelError(
    "prompt_too_long",
    `${call.label} cut the prompt short, and read ${read} tokens of it. ${advice}`,
  );
}

/** Sends the request again without each option that the model refuses, and remembers what worked. */
async function send(call: Call, model: Step["model"], params: Params): Promise<Result> {
  const refused = new Set(call.refused);
  for (;;) {
    const target =
      "doGenerate" in call.model ? model : providerAt(call.model, refused.has("max_tokens")).chatModel(call.model.name);
    try {
      const result = await call.retrying(() => target.doGenerate(without(params, refused)));
      for (const option of refused) call.refused.add(option);
      call.count({ inputTokens: result.usage.inputTokens.total, outputTokens: result.usage.outputTokens.total });
      return result;
    } catch (error) {
      const sent = optionsIn(params).filter((option) => !refused.has(option));
      const option = refusedOption(error, sent);
      if (!option) throw error;
      refused.add(option);
    }
  }
}

function optionsIn({ maxOutputTokens, temperature, responseFormat, prompt }: Params): RefusedOption[] {
  const system = prompt.find(({ role }) => role === "system");
  const options = { max_tokens: maxOutputTokens, temperature, system, response_format: responseFormat };
  return (Object.keys(options) as RefusedOption[]).filter((option) => options[option] !== undefined);
}

function without(params: Params, refused: ReadonlySet<RefusedOption>): Params {
  const [first, ...rest] = params.prompt;
  return {
    ...params,
    ...(refused.has("temperature") && { temperature: undefined }),
    ...(refused.has("response_format") && { responseFormat: undefined }),
    ...(refused.has("system") && first?.role === "system" && { prompt: addToUser(rest, first.content) }),
  };
}

/** Puts a paragraph at the start of the first message from the user. */
function addToUser(prompt: Params["prompt"], text: string): Params["prompt"] {
  const first = prompt.find(({ role }) => role === "user");
  return prompt.map((message) => {
    if (message !== first || message.role !== "user") return message;
    const [part, ...others] = message.content;
    const content = part?.type === "text" ? [{ ...part, text: `${text}\n\n${part.text}` }, ...others] : undefined;
    return { ...message, content: content ?? [{ type: "text", text }, ...message.content] };
  });
}

/** Without the model's own messages, parts of which a chat template may drop. */
function textOf(prompt: Params["prompt"]): string {
  const texts = prompt.flatMap((message) => {
    if (message.role === "system") return message.content;
    if (message.role === "assistant") return [];
    return message.content.map((part) => {
      if (part.type === "text") return part.text;
      if (part.type !== "tool-result" || !("value" in part.output)) return "";
      return part.output.type === "text" ? part.output.value : JSON.stringify(part.output.value);
    });
  });
  return texts.join("\n");
}
