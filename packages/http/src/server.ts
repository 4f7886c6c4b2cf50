import type { Session } from "@swarmboard/board";
import { BoardError, type ErrorCode, messageOf } from "@swarmboard/core";
import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from "fastify";
import { describeApi } from "./openapi.ts";
import type { Route, TextAnswer } from "./route.ts";

export interface ApiOptions {
  title: string;
  session: Session;
  routes: readonly Route[];
  /** Where the OpenAPI description is served. */
  descriptionPath: string;
  bodyBytesMax: number;
  /** Runs before the body is read. It refuses a request by sending the reply. */
  guard(request: FastifyRequest, reply: FastifyReply): Promise<unknown>;
  /** Who made a request that the guard let through. */
  clientOf(request: FastifyRequest): string;
}

const statusByCode: Partial<Record<ErrorCode, number>> = {
  bad_argument: 400,
  bad_body: 400,
  bad_name: 400,
  bad_supersession: 400,
  limit_exceeded: 400,
  undeclared_topic: 400,
  write_denied: 403,
  unknown_entry: 404,
  unknown_task: 404,
  timeout: 408,
  conflict: 409,
  ruling_conflict: 409,
  task_cancelled: 409,
  task_failed: 409,
  broker_unreachable: 503,
  outcome_unknown: 503,
  query_unreachable: 503,
  review_unreachable: 503,
  board_full: 507,
};

/** How long a client may take to send its request. */
const requestMsMax = 60_000;

/** Serves the routes, their description and `/healthz`. Every failure is JSON with a `code` and a `message`. */
export function createApi(options: ApiOptions): FastifyInstance {
  const { title, session, routes, descriptionPath, bodyBytesMax } = options;
  const app = fastify({ bodyLimit: bodyBytesMax, requestTimeout: requestMsMax, forceCloseConnections: true });
  const refusals: Record<number, { code: ErrorCode; message: string }> = {
    413: { code: "limit_exceeded", message: `The request's body is over the limit of ${bodyBytesMax} bytes.` },
    415: { code: "bad_argument", message: 'Send JSON, with "Content-Type: application/json".' },
  };
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  // Many clients name the type on every request, also on one that has no body.
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, body, done) =>
    body === "" ? done(null) : parseJson(request, body, done),
  );
  app.addHook("onRequest", options.guard);
  app.setNotFoundHandler((_, reply) =>
    reply.code(404).send({ code: "bad_argument", message: `There is no such route. See ${descriptionPath}.` }),
  );
  app.setErrorHandler((error, _, reply) => {
    const { statusCode = 500 } = error as { statusCode?: number };
    const isOurs = error instanceof BoardError;
    const status = isOurs ? (statusByCode[error.code] ?? 500) : statusCode;
    if (status === 500 && !reply.raw.destroyed)
      session.log.error({ err: error }, `a request failed: ${messageOf(error)}`);
    const code = isOurs ? error.code : status < 500 ? "bad_argument" : "service_failed";
    return reply.code(status).send(refusals[status] ?? { code, message: messageOf(error) });
  });

  app.get("/healthz", (_, reply) => reply.code(session.isConnected ? 200 : 503).send({ ok: session.isConnected }));
  app.get(descriptionPath, async () => describeApi(title, routes));
  for (const route of routes) {
    app.route({
      method: route.method,
      url: route.path,
      async handler(request, reply) {
        const closed = new AbortController();
        reply.raw.once("close", () => closed.abort());
        const client = { name: options.clientOf(request), signal: closed.signal };
        const answer = await route.answer(inputOf(route, request), client);
        if (!Array.isArray(route.output)) return answer;
        const { type, body } = answer as TextAnswer;
        return reply.type(`${type}; charset=utf-8`).send(body);
      },
    });
  }
  return app;
}

export function bearerToken({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
}

function inputOf({ method, headers = [] }: Route, request: FastifyRequest): unknown {
  const given = method === "GET" ? request.query : (request.body ?? {});
  if (typeof given !== "object" || Array.isArray(given)) return given;
  const sent = Object.entries(request.headers).filter(([name]) => headers.includes(name));
  return Object.assign({}, given, request.params, Object.fromEntries(sent));
}
