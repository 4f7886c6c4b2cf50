import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { JudgeError } from "../judge-error.ts";
import type { Classifier } from "./nli.ts";

const runtimePackage = "@huggingface/transformers";
const defaultModel = "Xenova/DeBERTa-v3-base-mnli-fever-anli";
const inputTokensMax = 512;
/** English models have up to about 128,000 tokens; XLM-R and mDeBERTa have 250,000. */
const multilingualVocabularyMin = 200_000;

/** The little of the runtime that is used. Its own types are absent unless it is installed. */
interface Runtime {
  env: { cacheDir: string };
  AutoTokenizer: { from_pretrained(model: string): Promise<Tokenizer> };
  AutoModelForSequenceClassification: { from_pretrained(model: string, options: object): Promise<Network> };
}
type Tokenizer = ((text: string, options: object) => object) & { encode(text: string): number[] };
type Network = ((inputs: object) => Promise<{ logits: { data: Float32Array } }>) & {
  config: { id2label?: Record<string, string>; vocab_size?: number };
  dispose(): Promise<unknown>;
};

/** `model` is a folder or a name on the Hugging Face hub, with its weights in `onnx/model.onnx`. */
export async function loadClassifier(model = defaultModel): Promise<Classifier> {
  const runtime = await importRuntime();
  // The runtime's default is inside its own package, which a container cannot write.
  if (process.env.SWARMBOARD_MODEL_CACHE) runtime.env.cacheDir = process.env.SWARMBOARD_MODEL_CACHE;
  const isFolder = existsSync(resolve(model, "config.json"));
  const location = isFolder ? resolve(model) : model;
  // Full precision: with 8-bit weights DeBERTa finds entailment in claims that it otherwise calls neutral.
  const dtype = "fp32";
  // One thread, so that the verifier leaves the other cores to the broker and the agents.
  const options = { dtype, session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 } };
  let tokenizer: Tokenizer;
  let network: Network;
  try {
    network = await runtime.AutoModelForSequenceClassification.from_pretrained(location, options);
    tokenizer = await runtime.AutoTokenizer.from_pretrained(location);
  } catch (cause) {
    const advice = "Name a hub model or a folder that has config.json, tokenizer.json and onnx/model.onnx.";
    throw new JudgeError("model_unavailable", `Cannot load the NLI model "${model}": ${messageOf(cause)} ${advice}`, {
      cause,
    });
  }
  const labels = Object.values(network.config.id2label ?? {}).map((label) => label.toLowerCase());
  if (!labels.includes("entailment")) {
    await network.dispose();
    throw new JudgeError("bad_config", `"${model}" is not an NLI model: none of its labels is "entailment".`);
  }
  return {
    model: isFolder ? basename(location) : model,
    multilingual: (network.config.vocab_size ?? 0) >= multilingualVocabularyMin,
    async classify(premise, hypothesis) {
      try {
        const { logits } = await network(
          tokenizer(fit(tokenizer, premise, hypothesis), {
            text_pair: hypothesis,
            truncation: true,
            max_length: inputTokensMax,
          }),
        );
        const weights = Array.from(logits.data, Math.exp);
        const total = weights.reduce((sum, weight) => sum + weight, 0);
        const share = (label: string): number => (weights[labels.indexOf(label)] ?? 0) / total;
        return { entailment: share("entailment"), contradiction: share("contradiction") };
      } catch (cause) {
        throw new JudgeError("model_unavailable", `The entailment model failed: ${messageOf(cause)}`, { cause });
      }
    },
    async close() {
      await network.dispose();
    },
  };
}

/** Shortens the premise, because the tokenizer would cut the end of the hypothesis instead. */
function fit(tokenizer: Tokenizer, premise: string, hypothesis: string): string {
  const room = inputTokensMax - tokenizer.encode(hypothesis).length;
  let fitted = premise;
  while (fitted !== "" && tokenizer.encode(fitted).length > room)
    fitted = fitted.slice(0, Math.floor(fitted.length * 0.9));
  return fitted;
}

async function importRuntime(): Promise<Runtime> {
  try {
    return await import(runtimePackage);
  } catch (cause) {
    const isAbsent = (cause as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    throw new JudgeError(
      "runtime_missing",
      `The nli judge needs the optional package ${runtimePackage}, which ${isAbsent ? "is not installed" : `did not load (${messageOf(cause)})`}. ` +
        `Install it with "npm install --ignore-scripts ${runtimePackage}", or in a checkout of Swarmboard with ` +
        `"npx -y pnpm@12.30.1 add -w -D ${runtimePackage}".`,
      { cause },
    );
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
