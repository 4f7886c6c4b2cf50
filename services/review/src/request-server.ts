import type { Msg } from "@nats-io/transport-node";
import type { Session } from "@swarmboard/board";
import { BoardError, describeIssues, messageOf } from "@swarmboard/core";
import {
  type Answers,
  type Method,
  pulseMethod,
  type Reply,
  type Request,
  requestIdHeader,
  requestSchemas,
} from "@swarmboard/operator";
import type { Term } from "./leadership.ts";

export type Handlers = { [Name in Method]: (request: Request<Name>) => Promise<Answers[Name]> };

/**
 * Answers `askReview` until the term ends. Requests that come before `loaded` wait for it. There is no queue group,
 * in which a frozen leader would go on taking its share: every subscriber gets a request, and only the leader acts.
 */
export function serveRequests(session: Session, term: Term, handlers: Handlers, loaded: Promise<void>): void {
  const { nc, subjects } = session;
  const answer = async (msg: Msg): Promise<Reply<unknown> | undefined> => {
    let hasBegun = false;
    try {
      const method = msg.subject.split(".").at(-1) as Method;
      if (!Object.hasOwn(requestSchemas, method))
        throw new BoardError("bad_argument", `Review has no method "${method}".`);
      const parsed = requestSchemas[method].safeParse(msg.json());
      if (!parsed.success) throw new BoardError("bad_argument", `${describeIssues(parsed.error)}.`);
      await loaded;
      await term.confirm();
      hasBegun = true;
      return { answer: await handlers[method](parsed.data as never) };
    } catch (error) {
      if (term.ended.aborted && !hasBegun) return undefined;
      return {
        error: { code: error instanceof BoardError ? error.code : "service_failed", message: messageOf(error) },
      };
    }
  };
  const listeningSinceMs = performance.now();
  const inHand = new Set<string>();
  const serve = async (msg: Msg): Promise<void> => {
    const id = msg.headers?.get(requestIdHeader) ?? "";
    inHand.add(id);
    const reply = await answer(msg);
    inHand.delete(id);
    if (reply && !nc.isClosed()) msg.respond(JSON.stringify(reply));
  };
  const pulse = (id: string): number => (id === "" || inHand.has(id) ? performance.now() - listeningSinceMs : -1);
  const subscription = nc.subscribe(subjects.review(), {
    callback: (error, msg) => {
      if (error) return;
      if (msg.subject === subjects.review(pulseMethod)) msg.respond(String(pulse(msg.string())));
      else void serve(msg);
    },
  });
  term.ended.addEventListener("abort", () => subscription.unsubscribe());
}
