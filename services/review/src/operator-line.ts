// The operator's requests to the review service, over the broker. No other account has this route.
import { errors, type Msg } from "@nats-io/transport-node";
import { pause, type Session } from "@swarmboard/board";
import { BoardError, decodeName, describeIssues, type ErrorCode, messageOf } from "@swarmboard/core";
import type { ReviewConsole } from "./console/console.ts";
import type { Desk } from "./desk.ts";
import { type Answers, type Method, type RequestInput, requestSchemas } from "./requests.ts";

type Reply<Answer> = { answer: Answer } | { error: { code: ErrorCode; message: string } };

const answerMsMax = 120_000;
/** How long a review service that is just starting may take to listen. */
const absenceMsMax = 5000;
const pulseMs = 2000;
/** Answered at once, with how many milliseconds the service has been listening. */
const pulseMethod = "pulse";

export async function askReview<Name extends Method>(
  operator: Session,
  method: Name,
  request: RequestInput<Name>,
): Promise<Answers[Name]> {
  const deadlineMs = Date.now() + absenceMsMax;
  while (true) {
    const answered = new AbortController();
    const asked = operator.nc.request(operator.subjects.review(method), JSON.stringify(request), {
      timeout: answerMsMax,
    });
    const reply = await Promise.race([asked, untilGone(operator, answered.signal)])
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
async function untilGone(operator: Session, answered: AbortSignal): Promise<never> {
  const askedMs = performance.now();
  for (await pause(pulseMs, answered); !answered.aborted; await pause(pulseMs, answered)) {
    const waitedMs = performance.now() - askedMs;
    const pulse = await operator.ask(operator.subjects.review(pulseMethod), "");
    // One that has listened for less time than we have waited is another.
    if (pulse === "absent" || (pulse !== "silence" && Number(pulse.string()) < waitedMs - pulseMs / 2)) {
      throw new Error("it stopped meanwhile");
    }
  }
  throw new Error("it has answered");
}

/** Returns the way to stop. Requests that come before `loaded` wait for it. */
export function answerOperator(session: Session, desk: Desk, web: ReviewConsole, loaded: Promise<void>): () => void {
  const { nc, subjects } = session;
  const answer = async (msg: Msg): Promise<Reply<unknown>> => {
    try {
      const method = msg.subject.split(".").at(-1) as Method;
      if (!Object.hasOwn(requestSchemas, method))
        throw new BoardError("bad_argument", `Review has no method "${method}".`);
      const parsed = requestSchemas[method].safeParse(msg.json());
      if (!parsed.success) throw new BoardError("bad_argument", `${describeIssues(parsed.error)}.`);
      await loaded;
      if (method === "console") return { answer: await web.link(parsed.data as never) };
      return { answer: await desk[method](parsed.data as never) };
    } catch (error) {
      return {
        error: { code: error instanceof BoardError ? error.code : "service_failed", message: messageOf(error) },
      };
    }
  };
  const listeningSinceMs = performance.now();
  const subscriptions = [
    nc.subscribe(subjects.review(), {
      queue: "review",
      callback: (error, msg) => {
        if (error) return;
        if (msg.subject === subjects.review(pulseMethod)) msg.respond(String(performance.now() - listeningSinceMs));
        else void answer(msg).then((reply) => nc.isClosed() || msg.respond(JSON.stringify(reply)));
      },
    }),
    nc.subscribe(subjects.presence(), {
      callback: (error, msg) => {
        const identity = error ? undefined : decodeName(msg.subject.split(".").at(-1) ?? "");
        if (identity) desk.notePresence(identity, msg.string().slice(0, 64));
      },
    }),
  ];
  return () => {
    for (const subscription of subscriptions) subscription.unsubscribe();
  };
}
