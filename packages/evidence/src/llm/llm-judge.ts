// The model judge: a chat model reads the whole claim once, and `confirm.ts` checks its work.
import { type ChatRequest, type Endpoint, ModelClient, ModelError } from "@swarmboard/model";
import {
  type CheckOptions,
  conclude,
  type Evidence,
  type Judge,
  type JudgeUsage,
  type PartFinding,
  unsettled,
} from "../finding.ts";
import { JudgeError } from "../judge-error.ts";
import type { RunStep } from "../steps.ts";
import { type ConfirmedPart, confirmAnswers } from "./confirm.ts";
import type { PlannedSentence, ReadingPlan } from "./plan.ts";
import { buildPrompt, type Excerpt, replySchema } from "./prompt.ts";

export interface LlmConfig {
  endpoint: Endpoint;
  /** How much evidence one request may hold. */
  evidenceTokensMax?: number | undefined;
}

type Ask = (sentences: PlannedSentence[], excerpts: Excerpt[]) => Promise<ConfirmedPart[]>;
type Retrieve = (texts: string[]) => Promise<Excerpt[]>;

const evidenceTokensMaxDefault = 16_000;
/** A longer wait goes back to the caller, which can do other work meanwhile. */
const waitMsMax = 5000;

export function createLlmJudge(config: LlmConfig, runStep: RunStep): Judge {
  const { endpoint, evidenceTokensMax = evidenceTokensMaxDefault } = config;
  const client = new ModelClient(endpoint);
  const name = `llm/2:${client.name}`;
  return {
    name,
    async check(claim, evidence, options = {}) {
      const plan = await runStep("planReading", [claim, evidence, evidenceTokensMax], options.signal);
      const usage: JudgeUsage = { model: client.name, requests: 0, inputTokens: 0, outputTokens: 0 };
      const ask = asker(client, usage, options);
      const parts: PartFinding[] = [];
      for (const { sentences, excerpts } of plan.requests) {
        const first = await ask(sentences, excerpts);
        const settled = await settleAbsences(sentences, first, plan, ask);
        const sawAll = excerpts.every(({ isWhole }) => isWhole);
        const retrieve: Retrieve = (texts) =>
          runStep("sourceExcerpts", [texts, evidence, evidenceTokensMax], options.signal);
        parts.push(...(sawAll ? settled : await settleEchoes(sentences, settled, evidence, retrieve, ask)));
      }
      return { ...conclude([...parts, ...plan.unchecked], name), usage };
    },
    async close() {},
  };
}

/** What the excerpts lack is looked for in the rest. It is `unsupported` only once all the evidence has been read. */
async function settleAbsences(
  sentences: PlannedSentence[],
  first: ConfirmedPart[],
  { followUps, gap }: ReadingPlan,
  ask: Ask,
): Promise<PartFinding[]> {
  const parts = new Map(sentences.map((sentence, at) => [sentence, first[at] as ConfirmedPart]));
  let absent = sentences.filter((sentence) => parts.get(sentence)?.isAbsent);
  for (const excerpts of followUps) {
    if (absent.length === 0) break;
    const found = await ask(absent, excerpts);
    for (const [at, sentence] of absent.entries()) {
      const part = found[at];
      if (part && !part.isAbsent) parts.set(sentence, part);
    }
    absent = absent.filter((sentence) => parts.get(sentence)?.isAbsent);
  }
  return [...parts.values()].map(({ isAbsent, ...part }) =>
    isAbsent && gap ? { ...part, ...unsettled(part.text, `${part.reason}, but ${gap}`) } : part,
  );
}

/**
 * A sentence that repeats an entry is nearer to it than to its source, so the excerpts may have held only the entry.
 * The sources are searched again, by the sentence and by what was quoted for it.
 */
async function settleEchoes(
  sentences: PlannedSentence[],
  settled: PartFinding[],
  evidence: Evidence[],
  retrieve: Retrieve,
  ask: Ask,
): Promise<PartFinding[]> {
  const entries = new Set(evidence.filter(({ kind }) => kind === "entry").map(({ id }) => id));
  const echoes = settled.flatMap((part, at) =>
    part.verdict === "supported" && entries.has(part.evidenceId ?? "") ? [{ part, at }] : [],
  );
  if (echoes.length === 0) return settled;
  const excerpts = await retrieve(
    echoes.flatMap(({ part }) => [part.text, ...(part.quotations ?? []).map(({ text }) => text)]),
  );
  if (excerpts.length === 0) return settled;
  const found = await ask(
    echoes.map(({ at }) => sentences[at] as PlannedSentence),
    excerpts,
  );
  const parts = [...settled];
  for (const [order, { at }] of echoes.entries()) {
    const part = found[order];
    if (part?.verdict === "contradicted" || (part?.verdict === "supported" && !part.remark)) parts[at] = part;
  }
  return parts;
}

function asker(client: ModelClient, usage: JudgeUsage, { question, signal }: CheckOptions): Ask {
  return async (sentences, excerpts) => {
    const { instructions, message } = buildPrompt(sentences, excerpts, question);
    const answeredBefore = usage.requests;
    try {
      const { object } = await client.chat({
        instructions,
        messages: message,
        schema: replySchema,
        ...askingOptions(usage, signal),
      });
      return confirmAnswers(sentences, object.sentences, excerpts);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const reason = reasonForClaim(error, usage.requests > answeredBefore);
      return sentences.map(({ text }) => unsettled(text, reason));
    }
  };
}

/** What every request of a judge has in common. Its tokens are added to `usage`. */
export function askingOptions(
  usage: JudgeUsage,
  signal: AbortSignal | undefined,
): Pick<ChatRequest, "temperature" | "waitMsMax" | "signal" | "onUsage"> {
  return {
    temperature: 0,
    waitMsMax,
    signal,
    onUsage({ inputTokens = 0, outputTokens = 0 }) {
      usage.requests += 1;
      usage.inputTokens += inputTokens;
      usage.outputTokens += outputTokens;
    },
  };
}

/** A failure that this one claim causes is its verdict. Any other is thrown, so that the claim waits. */
export function reasonForClaim(error: ModelError, hasAnswered: boolean): string {
  const { kind, message, isTransient, retryAfterMs } = error;
  if (kind === "cut_off" || kind === "filtered" || (kind === "bad_reply" && hasAnswered)) return message;
  if (kind === "prompt_too_long") return `${message} Or lower "verifier.evidenceTokensMax".`;
  throw new JudgeError(isTransient ? "model_unavailable" : "bad_config", message, { cause: error, retryAfterMs });
}
