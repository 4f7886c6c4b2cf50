import { randomUUID } from "node:crypto";
import { errors, headers } from "@nats-io/transport-node";
import { pause, type Session } from "@swarmboard/board";
import { BoardError, type ErrorCode, messageOf } from "@swarmboard/core";
import type { Answers, Method, RequestInput } from "./requests.ts";

export type Reply<Answer> = { answer: Answer } | { error: { code: ErrorCode; message: string } };

const answerMsMax = 120_000;
/** An erasure may search all that the swarm has stored, and then destroys its keys one by one. */
const erasureMsMax = 3_600_000;
/** How long a review service that is just starting may take to listen. */
const absenceMsMax = 5000;
const pulseMs = 1000;
/**
 * Answered at once, with how many milliseconds the service has been listening. If the pulse holds the id of a request
 * that the service is not working on, the answer is -1. The first release ignores the id.
 */
export const pulseMethod = "pulse";
export const requestIdHeader = "Swarmboard-Request";
const headerBytesMax = 128;

/** Asks the replica of review that rules. Only the operator's account and review's own have this route. */
export async function askReview<Name extends Method>(
  session: Session,
  method: Name,
  request: RequestInput<Name>,
): Promise<Answers[Name]> {
  const payload = Buffer.from(JSON.stringify(request));
  const bytesMax = (session.nc.info?.max_payload ?? Infinity) - headerBytesMax;
  if (payload.length > bytesMax)
    throw new BoardError("limit_exceeded", `The request is ${payload.length} bytes, and the broker takes ${bytesMax}.`);
  const deadlineMs = Date.now() + absenceMsMax;
  while (true) {
    const answered = new AbortController();
    const [id, header] = [randomUUID(), headers()];
    header.set(requestIdHeader, id);
    const asked = session.nc.request(session.subjects.review(method), payload, {
      timeout: method === "erase" ? erasureMsMax : answerMsMax,
      headers: header,
    });
    const reply = await Promise.race([asked, untilGone(session, id, answered.signal)])
      .finally(() => answered.abort())
      .then((msg) => msg.json<Reply<Answers[Name]>>())
      .catch((cause: unknown) => {
        if (cause instanceof errors.RequestError && cause.isNoResponders()) return undefined;
        const advice = 'It may have acted: check with "swarmboard read" before you ask again.';
        throw new BoardError("outcome_unknown", `The review service did not answer (${messageOf(cause)}). ${advice}`, {
          cause,
        });
      });
    if (reply && "answer" in reply) return reply.answer;
    if (reply) throw new BoardError(reply.error.code, reply.error.message);
    if (Date.now() > deadlineMs) {
      throw new BoardError("review_unreachable", 'The review service is not running. Start it with "swarmboard up".');
    }
    await pause(100);
  }
}

/** Rejects when the service that was asked has died, so that the caller need not wait out the timeout. */
async function untilGone(session: Session, id: string, answered: AbortSignal): Promise<never> {
  const askedMs = performance.now();
  for (await pause(pulseMs, answered); !answered.aborted; await pause(pulseMs, answered)) {
    const waitedMs = performance.now() - askedMs;
    // A frozen leader never answers, and a standby may take over meanwhile.
    const silence = pause(pulseMs, answered).then(() => "silence" as const);
    const pulse = await Promise.race([session.ask(session.subjects.review(pulseMethod), id), silence]);
    // One that has listened for less time than we have waited is another.
    if (pulse === "absent" || (pulse !== "silence" && Number(pulse.string()) < waitedMs - pulseMs)) {
      throw new Error("it stopped meanwhile");
    }
  }
  throw new Error("it has answered");
}
