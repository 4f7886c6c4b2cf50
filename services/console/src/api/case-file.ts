import { BoardError, claimOf, findTopic, isCorrectionOrRepair, type Link } from "@swarmboard/core";
import { type BoardState, objection } from "@swarmboard/projection";
import type { ConsoleContext } from "../context.ts";
import { type PastRuling, RulingHistory } from "../tables/ruling-history.ts";
import { cardOf } from "./cards.ts";
import { readConflicts } from "./conflicts.ts";
import type { Excerpts } from "./excerpts.ts";
import type { CaseFile, RulingRecord } from "./shapes.ts";

const versionsEachWayMax = 25;

/** All that a reviewer needs to decide on one entry. */
export async function readCase(context: ConsoleContext, excerpts: Excerpts, seq: number): Promise<CaseFile> {
  const { state, connection, verdicts, projection, swarm } = context;
  const link = await requireLink(context, seq);
  const [stored, latest] = await Promise.all([connection.stored(seq), verdicts.latest(seq)]);
  if (!stored) throw new Error(`#${seq} is in the lineage and not on the board`);
  const { position } = projection;
  const verdict = latest && state.isOn(latest, seq) ? latest : null;
  const standings = state.standings();
  const detail = standings.of(link);
  const claim = claimOf(stored, findTopic(state.rulings.charterAt(seq), link.topic));
  const later = detail.supersededBy === undefined ? undefined : state.lineage.get(detail.supersededBy);
  // Its case is closed, and a dismissal would only lift the warning from what was built on the mistake.
  const isCorrected = later !== undefined && isCorrectionOrRepair(later);
  const actions: CaseFile["actions"] = (["retract", "dismiss", "release", "undo", "restore", "flag"] as const).filter(
    (action) => !objection(state, action, link) && !(action === "dismiss" && isCorrected),
  );
  if (link.kind === "entry" && detail.supersededBy === undefined) actions.push("correct");
  if (seq > state.rulings.erasableFrom && !state.rulings.isErased(seq)) actions.push("erase");
  if (claim !== "") actions.push("reverify");
  const { body, provenance, reliesOn, saw, unreadable } = stored;
  const card = cardOf(state, standings, link);
  const entry = {
    ...card,
    ...detail,
    ...excerpts.of(stored),
    body,
    unreadable,
    claim,
    provenance,
    reliesOn: [...reliesOn],
    saw: [...saw],
  };
  const [versions, rulings] = await Promise.all([
    excerpts.rows(versionsOf(state, link).map((version) => cardOf(state, standings, version))),
    explainRulings(context, projection.module(RulingHistory).on(seq)),
  ]);
  const [conflicts, earlierVerdict] = await Promise.all([
    readConflicts(context, seq),
    verdict?.expired && verdicts.at(verdict.expired.verdict),
  ]);
  const isInConflict = conflicts.some((conflict) => conflict.state === "open");
  const reason = state.cases.reasonFor(link, swarm, standings) ?? (isInConflict ? "conflict" : null);
  const replacedCorrection = state.cases.replacedCorrection(seq);
  return {
    position,
    verdictPosition: latest?.seq ?? 0,
    entry,
    verdict,
    earlierVerdict,
    conflicts,
    reason,
    replacedCorrection,
    actions,
    rulings,
    versions,
  };
}

/** Catches up first if it has to, so that whoever has just written an entry can open it. */
export async function requireLink({ projection }: ConsoleContext, seq: number): Promise<Link> {
  if (seq > projection.position) await projection.exclusively(() => projection.catchUp());
  const link = projection.state.lineage.get(seq);
  if (link && link.kind !== "receipt") return link;
  throw new BoardError("unknown_entry", `#${seq} is not an entry on this board.`);
}

/** Newest first, with who decided and why. */
export function explainRulings(
  { verdicts, projection }: ConsoleContext,
  rulings: readonly PastRuling[],
): Promise<RulingRecord[]> {
  return Promise.all(
    rulings.toReversed().map(async (ruling) => {
      const position = projection.module(RulingHistory).notePosition(ruling);
      const message = position === undefined ? undefined : await verdicts.log.get(position);
      const note = message && (await verdicts.openNote(message));
      return {
        ...ruling,
        reviewer: ruling.isByPolicy ? null : (note?.reviewer ?? "unknown"),
        reason: note?.reason ?? "",
        requestId: note?.requestId,
      };
    }),
  );
}

function versionsOf({ lineage }: BoardState, link: Link): Link[] {
  const walk = (step: (from: Link) => Link | undefined): Link[] => {
    const found: Link[] = [];
    for (let at = step(link); at && found.length < versionsEachWayMax; at = step(at)) found.push(at);
    return found;
  };
  const earlier = walk(({ supersedes }) => supersedes && lineage.get(supersedes.seq));
  return [...earlier.reverse(), link, ...walk(({ seq }) => lineage.successor(seq))];
}
