import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Session } from "@swarmboard/board";
import { packageFolder } from "@swarmboard/config";
import { BoardError, limits } from "@swarmboard/core";
import { bearerToken, createApi, type Route } from "@swarmboard/http";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { Tokens } from "./tokens.ts";

export interface ServerParts {
  session: Session;
  routes: Route[];
  tokens: Tokens;
  /** The origin that browsers use, if a proxy stands between. */
  publicOrigin: string | undefined;
}

const assetTypes = { "app.js": "text/javascript", "app.css": "text/css" };

/**
 * There are no cookies: browsers send those to every port of a host, so any page on loopback that an agent cited
 * would get the reviewer's. The sign-in page, which is the body of a 401, fetches the app with the token instead.
 */
export async function createServer({ session, routes, tokens, publicOrigin }: ServerParts): Promise<FastifyInstance> {
  const read = (name: string): Promise<string> => readFile(join(packageFolder(), "dist", "console", name), "utf8");
  const signInPage = await read("index.html");
  const headers = securityHeaders(signInPage);
  const holder = (request: FastifyRequest): string | undefined => tokens.holder(bearerToken(request));
  const guard = async (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
    reply.headers(headers);
    const { url } = request.routeOptions;
    if (url === "/" || url === "/healthz") return;
    if (isCrossSite(request, publicOrigin)) {
      return reply.code(403).send({ code: "cross_site", message: "Requests from another site are refused." });
    }
    const name = holder(request);
    if (name !== undefined) {
      if (request.method === "GET" || request.method === "HEAD" || tokens.canRule(name)) return;
      const message = `${JSON.stringify(name)} is a viewer, and may only read. "review.reviewers" lists who may rule.`;
      return reply.code(403).send({ code: "write_denied", message });
    }
    const message = 'Send "Authorization: Bearer TOKEN". "swarmboard console" prints an address that holds the token.';
    return reply.code(401).header("www-authenticate", "Bearer").send({ code: "bad_credentials", message });
  };
  const app = createApi({
    title: "Swarmboard review",
    session,
    routes,
    descriptionPath: "/api/openapi.json",
    bodyBytesMax: limits.messageBytesMax,
    guard,
    // The token may have been replaced while the body was on its way.
    clientOf(request) {
      const name = holder(request);
      if (name === undefined) throw new BoardError("write_denied", "This token has just been replaced.");
      return name;
    },
  });
  app.get<{ Querystring: { token?: unknown } }>("/", (request, reply) => {
    if ((tokens.holder(request.query.token) ?? holder(request)) === undefined) {
      reply.code(401).header("www-authenticate", "Bearer");
    }
    return reply.type("text/html; charset=utf-8").send(signInPage);
  });
  for (const [name, type] of Object.entries(assetTypes)) {
    app.get(`/${name}`, async (_, reply) => reply.type(`${type}; charset=utf-8`).send(await read(name)));
  }
  return app;
}

function isCrossSite({ headers }: FastifyRequest, publicOrigin: string | undefined): boolean {
  const { origin, host, "sec-fetch-site": site } = headers;
  if (site === "cross-site" || site === "same-site") return true;
  // Behind a proxy the host may be rewritten, but a browser's own word for it holds.
  if (origin === undefined || site === "same-origin" || origin === publicOrigin) return false;
  return URL.parse(origin)?.host !== host;
}

function securityHeaders(signInPage: string): Record<string, string> {
  const inline = (tag: string): string => {
    const text = signInPage.slice(signInPage.indexOf(`<${tag}>`) + tag.length + 2, signInPage.lastIndexOf(`</${tag}>`));
    return `'sha256-${hash("sha256", text, "base64")}'`;
  };
  const policy = [
    "default-src 'none'",
    `script-src ${inline("script")} blob:`,
    `style-src ${inline("style")}`,
    "connect-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    "content-security-policy": policy.join("; "),
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
  };
}
