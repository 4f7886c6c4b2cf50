import { BoardError, checkBody, hasCode, seqSchema } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import { type Answers, askReview, type Method, type RequestInput, requestSchemas } from "@swarmboard/operator";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { RulingHistory } from "../tables/ruling-history.ts";
import { explainRulings } from "./case-file.ts";
import * as shapes from "./shapes.ts";

const post = (path: string, operation: string, summary: string) =>
  ({ method: "POST", path, operation, summary }) as const;

/** The token says who rules, so no request can name another reviewer. */
export function rulingRoutes(context: ConsoleContext): Route[] {
  const decide = requestSchemas.decide.omit({ reviewer: true });
  const correct = requestSchemas.correct.omit({ reviewer: true }).extend({ body: z.unknown().nonoptional() });
  const reverify = requestSchemas.reverify.omit({ dryRun: true });
  const { retry } = requestSchemas;
  const decideSpec = post(
    "/api/rulings",
    "rule",
    "Flag, dismiss, release, retract, undo or restore; `dryRun` previews it",
  );
  const correctSpec = post("/api/corrections", "correct", "Replace an entry with a correction; `dryRun` previews it");
  const reverifySpec = post("/api/reverifications", "reverify", "Ask the verifier to fetch and judge again");
  const retrySpec = post("/api/retries", "retry", "Hand parked triggers to their agents again");
  const reverified = z.object({ targets: z.array(seqSchema), count: z.int() });
  const retried = z.object({ retried: z.array(z.object({ agent: z.string(), trigger: seqSchema })) });
  const { connection, projection } = context;
  /** Another replica may be the one that rules, so this one catches up before it answers. */
  const ask = async <Name extends Method>(method: Name, request: RequestInput<Name>): Promise<Answers[Name]> => {
    // A request made now would be sent whenever the broker is back.
    if (!connection.session.isConnected)
      throw new BoardError("broker_unreachable", "The connection to the broker is down. Nothing was changed.");
    try {
      return await askReview(connection.session, method, request);
    } finally {
      await projection.exclusively(() => projection.catchUp()).catch(() => {});
    }
  };
  /** Tells the loser of a race who won it. */
  const explain = async (error: unknown, seqs: readonly number[] = [], seenAt = 0): Promise<never> => {
    if (!hasCode(error, "ruling_conflict")) throw error;
    const history = projection.module(RulingHistory);
    const since = seqs.flatMap((seq) => history.on(seq).at(-1) ?? []).filter(({ seq }) => seq > seenAt);
    const [first] = await explainRulings(context, since.slice(0, 1));
    if (!first) throw error;
    const who = `${first.reviewer ?? "Policy"} ruled first: ${first.action}.`;
    throw new BoardError("ruling_conflict", `${who} ${error.message}`);
  };
  const listSpec = {
    method: "GET",
    path: "/api/rulings",
    operation: "listRulings",
    summary: "Reviewers' latest 100 rulings and corrections, newest first",
  } as const;
  return [
    route(
      { ...listSpec, input: z.strictObject({}), output: z.object({ rulings: z.array(shapes.rulingShape) }) },
      async () => ({
        rulings: await explainRulings(context, projection.module(RulingHistory).recent()),
      }),
    ),
    route({ ...decideSpec, input: decide, output: shapes.rulingResultShape }, (request, { name: reviewer }) =>
      ask("decide", { ...request, reviewer }).catch((error) => explain(error, request.selector.seqs, request.seenAt)),
    ),
    route({ ...correctSpec, input: correct, output: shapes.rulingResultShape }, (request, { name: reviewer }) =>
      ask("correct", { ...request, body: checkBody(request.body), reviewer }).catch((error) =>
        explain(error, [request.seq], request.seenAt),
      ),
    ),
    route({ ...reverifySpec, input: reverify, output: reverified }, (request) =>
      ask("reverify", { ...request, dryRun: false }),
    ),
    route({ ...retrySpec, input: retry, output: retried }, (request) => ask("retry", request)),
  ];
}
