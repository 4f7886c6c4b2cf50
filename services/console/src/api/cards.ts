import { findTopic, type Link, type Standings } from "@swarmboard/core";
import type { BoardState } from "@swarmboard/projection";
import type { Card } from "./shapes.ts";

export function verdictOf(state: BoardState, { seq, kind, topic }: Link): Card["verdict"] {
  const verdict = state.verdictOn(seq)?.verdict;
  if (verdict) return verdict;
  return kind === "entry" && findTopic(state.rulings.charterAt(seq), topic)?.claims.length ? "unchecked" : "no_claim";
}

/** An entry of a sequential topic is both the coordinator's and its submitter's. No name matches every entry. */
export function isWrittenBy(state: BoardState, link: Link, name: string | undefined): boolean {
  return name === undefined || name === link.writer || name === state.authorOf(link);
}

export function submitterOf(state: BoardState, link: Link): string | undefined {
  const author = state.authorOf(link);
  return author === link.writer ? undefined : author;
}

export function cardOf(state: BoardState, standings: Standings, link: Link): Card {
  const { seq, topic, writer, task, key, supersedes } = link;
  // No caller shows a receipt.
  const kind = link.kind as Card["kind"];
  const { standing, disputed, outdated } = standings.of(link);
  const risk = state.verdictOn(seq)?.risk;
  return {
    seq,
    kind,
    topic,
    writer,
    submitter: submitterOf(state, link),
    task,
    key,
    standing,
    verdict: verdictOf(state, link),
    risk,
    supersedes,
    erased: state.rulings.isErased(seq) || undefined,
    disputed,
    outdated,
  };
}
