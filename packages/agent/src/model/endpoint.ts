import { BoardError } from "@swarmboard/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** An OpenAI-compatible server. */
export interface Endpoint {
  /** What comes before `/chat/completions`. */
  url: URL;
  name: string;
  key: string | undefined;
}

const timeoutMsDefault = 120_000;

export function namesModel(env: Environment): boolean {
  return Boolean(env.SWARMBOARD_MODEL_URL?.trim());
}

export function readTimeoutMs({ SWARMBOARD_MODEL_TIMEOUT_MS: given }: Environment): number {
  if (!given) return timeoutMsDefault;
  if (/^[1-9]\d{0,8}$/.test(given.trim())) return Number(given);
  throw new BoardError("bad_config", "SWARMBOARD_MODEL_TIMEOUT_MS must be a number of milliseconds, such as 300000.");
}

/** Throws `bad_config` unless the environment names a whole endpoint. */
export function readEndpoint(env: Environment): Endpoint {
  const refuse = (problem: string): BoardError => new BoardError("bad_config", problem);
  if (!namesModel(env)) {
    throw refuse(
      'No model is configured. Add "model" with a "url" and a "name" to swarm.yaml, or set SWARMBOARD_MODEL_URL and SWARMBOARD_MODEL.',
    );
  }
  const url = URL.parse(env.SWARMBOARD_MODEL_URL?.trim() ?? "");
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw refuse("The model's URL must be http or https with no password in it, such as http://localhost:8080/v1.");
  }
  url.pathname = url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  const name = env.SWARMBOARD_MODEL?.trim();
  if (!name) throw refuse("SWARMBOARD_MODEL_URL is set and SWARMBOARD_MODEL is not. Set it to the model's name.");
  // A key that swarm.yaml names for this endpoint wins, so that another endpoint's key is never sent to it.
  const keyEnv = env.SWARMBOARD_MODEL_KEY_ENV;
  const key = env[keyEnv || "SWARMBOARD_MODEL_KEY"]?.trim() || undefined;
  // Not quoted, in case the user put the key itself there.
  if (keyEnv && !key) throw refuse('"keyEnv" must name an environment variable, and the one that it names is not set.');
  if (key && !/^[\x21-\x7e]+$/.test(key)) {
    throw refuse("The model's API key has a space, a line break or a character outside ASCII. Set it again.");
  }
  readTimeoutMs(env);
  return { url, name, key };
}

/** The key, and whatever in the URL's query is long enough to be one, in each form that a server may echo. */
export function secretsOf({ url, key }: Endpoint): string[] {
  const values = [...(key ? [key] : []), ...[...url.searchParams.values()].filter(({ length }) => length >= 8)];
  const forms = (value: string): string[] => [
    new URLSearchParams({ "": value }).toString().slice(1),
    JSON.stringify(value).slice(1, -1),
    value,
  ];
  return [...new Set(values.flatMap(forms))].sort((one, other) => other.length - one.length);
}
