import type { Msg } from "@nats-io/transport-node";
import type { QueryReply } from "@swarmboard/board";
import { BoardError, describeIssues, messageOf } from "@swarmboard/core";
import type { z } from "zod";

export function parseRequest<Request>(schema: z.ZodType<Request>, msg: Msg): Request {
  let json: unknown;
  try {
    json = msg.json();
  } catch (cause) {
    throw new BoardError("bad_argument", "The request is not JSON.", { cause });
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new BoardError("bad_argument", `${describeIssues(parsed.error)}.`);
}

export function respond(msg: Msg, answer: unknown): true {
  return send(msg, { answer });
}

export function respondWithError(msg: Msg, error: unknown): true {
  return send(msg, {
    error: { code: error instanceof BoardError ? error.code : "service_failed", message: messageOf(error) },
  });
}

function send(msg: Msg, reply: QueryReply<unknown>): true {
  msg.respond(JSON.stringify(reply));
  return true;
}
