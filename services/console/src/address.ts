import type { SwarmSettings } from "@swarmboard/config";
import { BoardError, sha256 } from "@swarmboard/core";

export interface ConsoleAddress {
  host: string;
  /** To try in turn. */
  ports: number[];
  /** What browsers use, if that is not where the console listens. It ends with a slash. */
  publicUrl: string | undefined;
}

/** Without a setting, the port follows from the board's id, below the range that systems give to outgoing calls. */
export function addressOf(env: NodeJS.ProcessEnv, swarm: SwarmSettings, boardId: string): ConsoleAddress {
  const given = env.SWARMBOARD_CONSOLE_PORT;
  if (given && !(/^\d{1,5}$/.test(given) && Number(given) <= 65_535)) {
    throw new BoardError(
      "bad_config",
      `SWARMBOARD_CONSOLE_PORT must be a port number; it is ${JSON.stringify(given)}.`,
    );
  }
  const port = given ? Number(given) : swarm.review.port;
  const usual = 20_000 + (Number.parseInt(sha256(boardId).slice(0, 8), 16) % 10_000);
  const url = webAddress(env, "SWARMBOARD_CONSOLE_URL");
  // Replicas on one machine each serve a console.
  const from = (first: number, count: number): number[] => Array.from({ length: count }, (_, index) => first + index);
  const { replicas } = swarm.review;
  return {
    host: env.SWARMBOARD_CONSOLE_HOST || "127.0.0.1",
    ports: port === undefined ? [...from(usual, replicas + 2), 0] : from(port, replicas),
    publicUrl: url && `${url.origin}${url.pathname.replace(/\/?$/, "/")}`,
  };
}

export function localUrl(host: string, port: number): string {
  const shown = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${shown.includes(":") ? `[${shown}]` : shown}:${port}/`;
}

export function webAddress(env: NodeJS.ProcessEnv, name: string): URL | undefined {
  if (!env[name]) return undefined;
  const url = URL.parse(env[name]);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new BoardError("bad_config", `${name} must be an address that starts with http:// or https://.`);
}
