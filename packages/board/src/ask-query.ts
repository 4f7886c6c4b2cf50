import {
  BoardError,
  describeIssues,
  type ErrorCode,
  type QueryAnswers,
  type QueryInput,
  type QueryMethod,
  querySchemas,
} from "@swarmboard/core";
import type { Session } from "./session.ts";
import { backoffMs, pause } from "./waiting.ts";

export type QueryReply<Answer> = { answer: Answer } | { error: { code: ErrorCode; message: string } };

const absenceMsMax = 10_000;

/** Asks the query service. A question changes nothing, so it is repeated while the service starts or fails over. */
export async function askQuery<Name extends QueryMethod>(
  session: Session,
  method: Name,
  request: QueryInput<Name>,
  signal?: AbortSignal,
): Promise<QueryAnswers[Name]> {
  const parsed = querySchemas[method].safeParse(request);
  if (!parsed.success) throw new BoardError("bad_argument", `${describeIssues(parsed.error)}.`);
  const subject = method === "search" ? session.subjects.search(session.identity) : session.subjects.query(method);
  const deadlineMs = Date.now() + absenceMsMax;
  for (let attempt = 1; Date.now() < deadlineMs; await pause(backoffMs(attempt++, 100, 1000), signal)) {
    signal?.throwIfAborted();
    session.requireOpen();
    const msg = await untilAborted(session.ask(subject, JSON.stringify(parsed.data)), signal);
    if (typeof msg === "string") continue;
    const reply = msg.json<QueryReply<QueryAnswers[Name]>>();
    if ("answer" in reply) return reply.answer;
    throw new BoardError(reply.error.code, reply.error.message);
  }
  const advice = 'It runs beside review: start both with "swarmboard up", or see "swarmboard status".';
  throw new BoardError("query_unreachable", `The query service did not answer for ${absenceMsMax / 1000} s. ${advice}`);
}

function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
