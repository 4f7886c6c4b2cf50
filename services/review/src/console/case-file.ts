import { BoardError, claimOf, findTopic, type Link } from "@swarmboard/core";
import type { Clerk } from "../clerk.ts";
import { objection } from "../decision.ts";
import type { Docket } from "../docket.ts";
import type { Excerpts } from "./excerpts.ts";
import type { Act, Register } from "./register.ts";
import type { CaseFile, RulingRecord } from "./shapes.ts";
import { cardOf } from "./triage.ts";

const versionsEachWayMax = 25;
const rulingsMax = 50;

/** All that a reviewer needs to decide on one entry. */
export async function readCase(clerk: Clerk, register: Register, excerpts: Excerpts, seq: number): Promise<CaseFile> {
  const { docket, reader, verdicts } = clerk;
  const link = await requireLink(clerk, seq);
  const [stored, verdict] = await Promise.all([reader.stored(seq), verdicts.latest(seq)]);
  if (!stored) throw new Error(`#${seq} is in the lineage and not on the board`);
  const { position } = docket;
  const standings = docket.standings();
  const detail = standings.of(link);
  const claim = claimOf(stored, findTopic(docket.rulings.charterAt(seq), link.topic));
  const actions: CaseFile["actions"] = (["retract", "dismiss", "release", "restore", "flag"] as const).filter(
    (action) => !objection(docket, action, link),
  );
  if (link.kind === "entry" && detail.supersededBy === undefined) actions.push("correct");
  if (claim !== "") actions.push("reverify");
  const { body, provenance, reliesOn, saw } = stored;
  const card = cardOf(docket, standings, link);
  const entry = {
    ...card,
    ...detail,
    ...excerpts.of(stored),
    body,
    claim,
    provenance,
    reliesOn: [...reliesOn],
    saw: [...saw],
  };
  const [versions, rulings] = await Promise.all([
    excerpts.rows(versionsOf(docket, link).map((version) => cardOf(docket, standings, version))),
    readActs(clerk, register.acts.get(seq)?.slice(-rulingsMax) ?? []),
  ]);
  return { position, entry, verdict: verdict ?? null, actions, rulings, versions };
}

/** Catches up first if it has to, so that whoever has just written an entry can open it. */
export async function requireLink(clerk: Clerk, seq: number): Promise<Link> {
  if (seq > clerk.docket.position) await clerk.exclusively(() => clerk.catchUp());
  const link = clerk.docket.lineage.get(seq);
  if (link && link.kind !== "receipt") return link;
  throw new BoardError("unknown_entry", `#${seq} is not an entry on this board.`);
}

/** Newest first, with who decided and why. */
export function readActs({ verdicts }: Clerk, acts: readonly Act[]): Promise<RulingRecord[]> {
  return Promise.all(
    acts.toReversed().map(async ({ note: find, isByPolicy, ...act }) => {
      const position = find();
      const message = position === undefined ? undefined : await verdicts.log.get(position);
      const note = message && verdicts.readNote(message);
      return { ...act, reviewer: isByPolicy ? null : (note?.reviewer ?? "unknown"), reason: note?.reason ?? "" };
    }),
  );
}

function versionsOf({ lineage }: Docket, link: Link): Link[] {
  const walk = (step: (from: Link) => Link | undefined): Link[] => {
    const found: Link[] = [];
    for (let at = step(link); at && found.length < versionsEachWayMax; at = step(at)) found.push(at);
    return found;
  };
  const earlier = walk(({ supersedes }) => supersedes && lineage.get(supersedes.seq));
  return [...earlier.reverse(), link, ...walk(({ seq }) => lineage.successor(seq))];
}
