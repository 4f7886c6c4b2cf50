import { boardOf, type Connection, pause } from "@swarmboard/board";
import { readCallerTokens, type SwarmSettings } from "@swarmboard/config";
import { BoardError, messageOf, sha256 } from "@swarmboard/core";
import { bearerToken, createApi } from "@swarmboard/http";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { CallerLimits } from "./limits.ts";
import { routesOf } from "./routes.ts";

const descriptionPath = "/v1/openapi.json";
const headers = { "cache-control": "no-store", "x-content-type-options": "nosniff", "x-accel-buffering": "no" };

/** Serves until the signal aborts. A caller whose token is not set is logged and refused, and the rest are served. */
export async function serveGateway(connection: Connection, swarm: SwarmSettings, signal: AbortSignal): Promise<void> {
  const { session } = connection;
  const { tokens, problems } = readCallerTokens(swarm, process.env);
  if (tokens.size === 0) throw new BoardError("bad_config", problems.join("\n"));
  for (const problem of problems) session.log.error(problem);
  const app = createGateway(connection, swarm.gateway, tokens);
  const host = process.env.SWARMBOARD_GATEWAY_HOST || "127.0.0.1";
  const url = await app.listen({ host, port: swarm.gateway.port }).catch((cause: unknown) => {
    const advice = 'Change "gateway.port" in swarm.yaml, or SWARMBOARD_GATEWAY_HOST.';
    throw new BoardError("bad_config", `The gateway cannot listen (${messageOf(cause)}). ${advice}`, { cause });
  });
  session.log.info(`The gateway is at ${url}, and describes itself at ${descriptionPath}`);
  try {
    for (; !signal.aborted; await pause(1000, signal)) session.requireOpen();
  } finally {
    await app.close();
  }
}

function createGateway(
  connection: Connection,
  { callers, bodyMax }: SwarmSettings["gateway"],
  tokens: Map<string, string>,
): FastifyInstance {
  // Looked up by hash, so that the time taken says nothing of a token.
  const byHash = new Map(
    Object.entries(callers).flatMap(([name, settings]) => {
      const token = tokens.get(name);
      return token ? [[sha256(token), { name, limits: new CallerLimits(settings) }] as const] : [];
    }),
  );
  const callerOf = (request: FastifyRequest): { name: string; limits: CallerLimits } | undefined =>
    byHash.get(sha256(bearerToken(request) ?? ""));
  return createApi({
    title: "Swarmboard gateway",
    session: connection.session,
    routes: routesOf(boardOf(connection), callers),
    descriptionPath,
    bodyBytesMax: bodyMax,
    clientOf: (request) => callerOf(request)?.name as string,
    async guard(request, reply) {
      reply.headers(headers);
      const { url } = request.routeOptions;
      if (url === "/healthz" || url === descriptionPath) return;
      const caller = callerOf(request);
      if (!caller) {
        const message = `Send "Authorization: Bearer TOKEN", with a caller's token.`;
        return reply.code(401).header("www-authenticate", "Bearer").send({ code: "bad_credentials", message });
      }
      const refusal = caller.limits.enter(performance.now());
      if (!refusal) return void reply.raw.once("close", () => caller.limits.leave());
      const { message, retryAfterSeconds } = refusal;
      return reply.code(429).header("retry-after", retryAfterSeconds).send({ code: "limit_exceeded", message });
    },
  });
}
