import { BoardError } from "@swarmboard/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** An OpenAI-compatible server. */
export interface Endpoint {
  /** What comes before `/chat/completions`. */
  url: URL;
  name: string;
  key: string | undefined;
  timeoutMs?: number | undefined;
}

/** A `model` section of swarm.yaml. */
export interface ModelSettings {
  url: string;
  name: string;
  keyEnv?: string | undefined;
}

export const timeoutMsDefault = 120_000;

export function namesModel(env: Environment): boolean {
  return Boolean(env.SWARMBOARD_MODEL_URL?.trim());
}

export function readTimeoutMs({ SWARMBOARD_MODEL_TIMEOUT_MS: given }: Environment): number {
  if (!given) return timeoutMsDefault;
  if (/^[1-9]\d{0,8}$/.test(given.trim())) return Number(given);
  throw new BoardError("bad_config", "SWARMBOARD_MODEL_TIMEOUT_MS must be a number of milliseconds, such as 300000.");
}

/**
 * The endpoint in `settings`, or without them the one that the `SWARMBOARD_MODEL*` variables name. Settings get only
 * the key that their `keyEnv` names. Throws `bad_config` unless the endpoint is complete.
 */
export function readEndpoint(variables: Environment, settings?: ModelSettings): Endpoint {
  const env: Environment = settings
    ? { ...variables, SWARMBOARD_MODEL_URL: settings.url, SWARMBOARD_MODEL: settings.name }
    : variables;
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
  url.pathname = url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|embeddings)$/, "");
  const name = env.SWARMBOARD_MODEL?.trim();
  if (!name) throw refuse("SWARMBOARD_MODEL_URL is set and SWARMBOARD_MODEL is not. Set it to the model's name.");
  // A key that swarm.yaml names for this endpoint wins, so that another endpoint's key is never sent to it.
  const keyEnv = settings ? settings.keyEnv : env.SWARMBOARD_MODEL_KEY_ENV;
  const key = (keyEnv ? variables[keyEnv] : settings ? "" : env.SWARMBOARD_MODEL_KEY)?.trim() || undefined;
  // Not quoted, in case the user put the key itself there.
  if (keyEnv && !key) throw refuse('"keyEnv" must name an environment variable, and the one that it names is not set.');
  if (key && !/^[\x21-\x7e]+$/.test(key)) {
    throw refuse("The model's API key has a space, a line break or a character outside ASCII. Set it again.");
  }
  return { url, name, key, timeoutMs: readTimeoutMs(env) };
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
