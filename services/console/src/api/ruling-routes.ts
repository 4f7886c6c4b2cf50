import { BoardError, checkBody, hasCode, seqSchema } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import {
  type Answers,
  askReview,
  erasureSchema,
  type Method,
  type RequestInput,
  requestSchemas,
} from "@swarmboard/operator";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { RulingHistory } from "../tables/ruling-history.ts";
import { explainRulings } from "./case-file.ts";
import { historyRoutes } from "./history-routes.ts";
import { rulingResultShape as output } from "./shapes.ts";

const post = (path: string, operation: string, summary: string) =>
  ({ method: "POST", path, operation, summary }) as const;

/** The token says who rules, so no request can name another reviewer. */
export function rulingRoutes(context: ConsoleContext): Route[] {
  const decide = requestSchemas.decide.omit({ reviewer: true });
  const correct = requestSchemas.correct.omit({ reviewer: true }).extend({ body: z.unknown().nonoptional() });
  const settle = requestSchemas.settle.omit({ reviewer: true });
  const reverify = requestSchemas.reverify.omit({ dryRun: true });
  const decideSpec = post(
    "/api/rulings",
    "rule",
    "Flag, dismiss, release, retract, undo or restore; `dryRun` previews it",
  );
  const correctSpec = post("/api/corrections", "correct", "Replace an entry with a correction; `dryRun` previews it");
  const settleSpec = post(
    "/api/settlements",
    "settle",
    "Keep either, both or neither of a conflict; `dryRun` previews it",
  );
  const erase = requestSchemas.erase.omit({ reviewer: true });
  const eraseSpec = post("/api/erasures", "erase", "Erase entries for good, after a preview with `dryRun`");
  const reverifySpec = post("/api/reverifications", "reverify", "Ask the verifier to fetch and judge again");
  const retrySpec = post("/api/retries", "retry", "Hand parked triggers to their agents again");
  const reverified = z.object({ targets: z.array(seqSchema), count: z.int() });
  const retried = z.object({ retried: z.array(z.object({ agent: z.string(), trigger: seqSchema })) });
  return [
    ...historyRoutes(context),
    route({ ...decideSpec, input: decide, output }, (request, { name: reviewer }) =>
      rule(context, "decide", { ...request, reviewer }, request.selector.seqs),
    ),
    route({ ...correctSpec, input: correct, output }, (request, { name: reviewer }) =>
      rule(context, "correct", { ...request, body: checkBody(request.body), reviewer }, [request.seq]),
    ),
    route({ ...settleSpec, input: settle, output }, (request, { name: reviewer }) =>
      rule(context, "settle", { ...request, reviewer }, request.seqs),
    ),
    route({ ...eraseSpec, input: erase, output: erasureSchema }, async (request, { name: reviewer }) => {
      if (!request.dryRun && request.digest === undefined) {
        const advice = 'Preview it with "dryRun", and pass its "digest", and its "position" as "seenAt".';
        throw new BoardError("bad_argument", `Erasing cannot be undone. ${advice}`);
      }
      return rule(context, "erase", { ...request, reviewer }, request.selector.seqs);
    }),
    route({ ...reverifySpec, input: reverify, output: reverified }, (request) =>
      ask(context, "reverify", { ...request, dryRun: false }),
    ),
    route({ ...retrySpec, input: requestSchemas.retry, output: retried }, (request) => ask(context, "retry", request)),
  ];
}

/** Asks review for a ruling on `seqs`, and tells the loser of a race who won it. */
export async function rule<Name extends Method>(
  context: ConsoleContext,
  method: Name,
  request: RequestInput<Name> & { reviewer: string; seenAt?: number | undefined },
  seqs: readonly number[] = [],
): Promise<Answers[Name]> {
  try {
    return await ask(context, method, request);
  } catch (error) {
    if (!hasCode(error, "ruling_conflict")) throw error;
    const history = context.projection.module(RulingHistory);
    const since = seqs.flatMap((seq) => history.on(seq).at(-1) ?? []).filter(({ seq }) => seq > (request.seenAt ?? 0));
    const [first] = await explainRulings(context, since.slice(0, 1));
    if (!first) throw error;
    const who =
      first.reviewer === request.reviewer
        ? `Ruling #${first.seq} (${first.action}), under your name, came first.`
        : `${first.reviewer ?? "Policy"} ruled first: ${first.action}.`;
    throw new BoardError("ruling_conflict", `${who} ${error.message}`);
  }
}

/** Another replica may be the one that rules, so this one catches up before it answers. */
async function ask<Name extends Method>(
  { connection: { session }, projection }: ConsoleContext,
  method: Name,
  request: RequestInput<Name>,
): Promise<Answers[Name]> {
  // A request made now would be sent whenever the broker is back.
  if (!session.isConnected)
    throw new BoardError("broker_unreachable", "The connection to the broker is down. Nothing was changed.");
  try {
    return await askReview(session, method, request);
  } finally {
    await projection.exclusively(() => projection.catchUp()).catch(() => {});
  }
}
