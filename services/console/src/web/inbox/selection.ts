import { useQuery } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import type { InboxPage } from "../api.ts";
import { fetchSummaries } from "../ruling/entry-list.tsx";
import { keep, recall } from "../storage.ts";

/** A ticked case, with the open cases that were listed under it. */
export interface Ticked {
  seq: number;
  under: number[];
}

export function tickOf({ seq, repeats }: InboxPage["cases"][number]): Ticked {
  return { seq, under: repeats.map((repeat) => repeat.seq) };
}

export interface Selection {
  cases: Ticked[];
  has(seq: number): boolean;
  add(cases: readonly Ticked[]): void;
  remove(seqs: readonly number[]): void;
  toggle(ticked: Ticked): void;
}

/** The ticked cases of a list. They outlast paging, filters, other pages and a reload, and go when they close. */
export function useSelection(list: string): Selection {
  const key = `selection ${list}`;
  const [, redraw] = useState<unknown>();
  const read = (): Ticked[] => JSON.parse(recall(key, sessionStorage) ?? "[]");
  const change = (removed: readonly number[], added: readonly Ticked[]): void => {
    const next = [...read().filter(({ seq }) => !removed.includes(seq)), ...added];
    keep(key, JSON.stringify(next), sessionStorage);
    redraw(next);
  };
  const cases = read();
  const seqs = new Set(cases.map(({ seq }) => seq));
  const ticked = useQuery({
    queryKey: ["live", "selection", [...seqs]],
    queryFn: () => fetchSummaries([...seqs]),
    enabled: seqs.size > 0,
    gcTime: 0,
  });
  const closed = ticked.data?.entries.filter(({ reason }) => reason === null).map(({ seq }) => seq) ?? [];
  useEffect(() => void (closed.length > 0 && change(closed, [])));
  return {
    cases,
    has: (seq) => seqs.has(seq),
    add: (added) =>
      change(
        added.map(({ seq }) => seq),
        added,
      ),
    remove: (removed) => change(removed, []),
    toggle: (ticked) => change([ticked.seq], read().some(({ seq }) => seq === ticked.seq) ? [] : [ticked]),
  };
}
