import { BoardError, evidenceSchema } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { Activity } from "../tables/activity.ts";
import { readCase, requireLink } from "./case-file.ts";
import { decisionRoutes } from "./decisions.ts";
import { Excerpts } from "./excerpts.ts";
import { lineageOf, withText } from "./graph.ts";
import { groundsRoute } from "./grounds.ts";
import { readHealth } from "./health.ts";
import { Inbox, revisionOf } from "./inbox.ts";
import { rulingRoutes } from "./ruling-routes.ts";
import { searchEntries } from "./search.ts";
import * as shapes from "./shapes.ts";
import { summariesRoute } from "./summaries.ts";
import { reportRoute } from "./task-report.ts";
import { taskRoutes } from "./tasks.ts";
import { canRule } from "./tokens.ts";

const nothing = z.strictObject({});
const bySeq = z.strictObject({ seq: shapes.seqText });
const byHash = z.strictObject({ hash: z.string().regex(/^[0-9a-f]{64}$/, "expected a SHA-256 hash in hex") });

const get = (path: string, operation: string, summary: string) =>
  ({ method: "GET", path, operation, summary }) as const;
export function routesOf(context: ConsoleContext, alerts: () => Promise<shapes.Alert[]>): Route[] {
  const excerpts = new Excerpts(context.connection);
  const inbox = new Inbox(context, excerpts);
  return [
    statusRoute(context, inbox, alerts),
    ...reading(context, inbox, excerpts),
    ...rulingRoutes(context),
    summariesRoute(context, excerpts),
    groundsRoute(context),
    ...taskRoutes(context, excerpts),
    reportRoute(context, excerpts),
    ...decisionRoutes(context),
  ];
}

function statusRoute(context: ConsoleContext, inbox: Inbox, alerts: () => Promise<shapes.Alert[]>): Route {
  const { projection, swarm } = context;
  const { session } = context.connection;
  const spec = get("/api/status", "getStatus", "Who you are, how far the board has got, and the alerts");
  return route({ ...spec, input: nothing, output: shapes.statusShape }, async (_, { name: reviewer }) => {
    const [first, second] = await Promise.all([inbox.latest("inbox"), inbox.latest("unsettled")]);
    const lists = { inbox: first.groups.length, unsettled: second.groups.length };
    return {
      board: swarm.board,
      reviewer,
      canRule: canRule(swarm, reviewer),
      revision: `${revisionOf(context)} ${first.revision} ${second.revision}`,
      position: projection.position,
      brokerIsUp: session.isConnected,
      openCases: lists.inbox + lists.unsettled,
      lists,
      judge: context.presence().verifier ?? null,
      alerts: await alerts(),
      topics: projection.state.rulings.charter?.topics.map(({ name }) => name) ?? [],
      writers: projection.module(Activity).writers,
    };
  });
}

function reading(context: ConsoleContext, inbox: Inbox, excerpts: Excerpts): Route[] {
  const { projection, connection, verdicts } = context;
  const inboxSpec = get("/api/inbox", "listCases", "The open cases, grouped by root cause, worst reach first");
  const entriesSpec = get("/api/entries", "searchEntries", "Browse or search the board");
  const caseSpec = get("/api/entries/:seq", "getEntry", "An entry with its verdict, provenance, rulings and versions");
  const lineageSpec = get(
    "/api/entries/:seq/lineage",
    "getLineage",
    "What an entry relies on, and what is built on it",
  );
  const evidenceSpec = get("/api/evidence/:hash", "getEvidence", "A source's text as the verifier read it");
  const templateSpec = get("/api/templates/:hash", "getTemplate", "A prompt template");
  const healthSpec = get("/api/health", "getHealth", "Supersessions, verdicts, lag, replicas and parked triggers");
  return [
    route({ ...inboxSpec, input: shapes.inboxQuery, output: shapes.inboxShape }, (query) => inbox.page(query)),
    route({ ...entriesSpec, input: shapes.entriesQuery, output: shapes.entriesShape }, (query) =>
      searchEntries(context, excerpts, query),
    ),
    route({ ...caseSpec, input: bySeq, output: shapes.caseShape }, async ({ seq }, { name }) => {
      const file = await readCase(context, excerpts, seq);
      return canRule(context.swarm, name) ? file : { ...file, actions: [] };
    }),
    route({ ...lineageSpec, input: bySeq, output: shapes.lineageShape }, async ({ seq }) =>
      withText(lineageOf(projection.state, await requireLink(context, seq)), excerpts),
    ),
    route({ ...evidenceSpec, input: byHash, output: evidenceSchema.omit({ bytes: true }) }, async ({ hash }) => {
      const kept = await verdicts.evidence(hash);
      if (!kept) throw new BoardError("unknown_entry", "No copy of that source is kept. Reverify to fetch it again.");
      return kept;
    }),
    route({ ...templateSpec, input: byHash, output: z.object({ text: z.string() }) }, async ({ hash }) => {
      const text = await connection.state.template(hash);
      if (text === undefined) throw new BoardError("unknown_entry", "Its writer did not store that template.");
      return { text };
    }),
    route({ ...healthSpec, input: shapes.healthQuery, output: shapes.healthShape }, ({ range }) =>
      readHealth(context, range),
    ),
  ];
}
