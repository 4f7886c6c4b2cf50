import type { Msg } from "@nats-io/transport-node";
import { readPresence, type Session } from "@swarmboard/board";
import { BoardError, decodeName, describeIssues, messageOf } from "@swarmboard/core";
import { type Method, pulseMethod, type Reply, requestSchemas } from "@swarmboard/operator";
import type { ReviewConsole } from "./console/console.ts";
import type { Desk } from "./desk.ts";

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
        if (identity) desk.notePresence(identity, readPresence(msg.string()).replica);
      },
    }),
  ];
  return () => {
    for (const subscription of subscriptions) subscription.unsubscribe();
  };
}
