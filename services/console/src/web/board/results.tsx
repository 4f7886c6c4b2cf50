import { useInfiniteQuery } from "@tanstack/preact-query";
import { ArrowUp, Rows3, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type EntriesPage, useStatus, withParams } from "../api.ts";
import { Empty, Pending } from "../parts/states.tsx";
import { useKeptPlace, useVisitState } from "../visit.ts";
import { number } from "../wording.ts";
import { EntryTable } from "./entry-table.tsx";

const pageSize = 50;

/** The entries that match, a page at a time. */
export function Results({
  filters,
  note,
}: {
  filters: Record<string, string | undefined>;
  note?: string;
}): JSX.Element {
  const [wanted, setWanted] = useVisitState("entries wanted", pageSize);
  // A search, or a long list, is not read again each time the board moves.
  const [isLive, setLive] = useState(!filters.query);
  const position = useStatus().data?.position ?? 0;
  const readAt = useRef(position);
  const query = useInfiniteQuery({
    queryKey: [filters.query ? "search" : "live", "entries", filters],
    queryFn: ({ pageParam }) => call<EntriesPage>(withParams("entries", { ...filters, before: pageParam })),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
    enabled: ({ state }) => isLive || !state.data || state.status === "error",
    gcTime: 0,
  });
  const entries = query.data?.pages.flatMap((page) => page.entries) ?? [];
  const next = query.data?.pages.at(-1)?.next;
  const isLooking = query.hasNextPage && entries.length < wanted && !query.isError;
  useEffect(() => {
    if (isLooking && !query.isFetching) void query.fetchNextPage();
    if (isLive || !query.data) readAt.current = position;
    if ((query.data?.pages.length ?? 0) > 1) setLive(false);
  });
  const list = useKeptPlace<HTMLDivElement>("entries", entries.length > 0 && !isLooking);
  if (!query.data) return <Pending query={query} />;
  const refresh = (): void => {
    readAt.current = position;
    void query.refetch();
  };
  const warning = query.data.pages[0]?.warning;
  const isNone = entries.length === 0 && !next;
  // A question seldom has all its words in one entry.
  const canRank = filters.order !== "best" && /\s/.test(filters.query ?? "");
  if (isNone && canRank)
    return <Results filters={{ ...filters, order: "best" }} note="No entry has every word. These match best." />;
  const isFiltered = Object.values(filters).some(Boolean);
  return (
    <>
      {!isLive && position > readAt.current && (
        <button type="button" class="newer" onClick={refresh}>
          <ArrowUp size={14} /> The board has moved on. Refresh
        </button>
      )}
      {warning && <p class="notice flagged">{warning}</p>}
      {note && !isNone && <p class="meta">{note}</p>}
      <div ref={list}>{entries.length > 0 && <EntryTable entries={entries} words={filters.query} />}</div>
      {isNone && (
        <Empty Icon={isFiltered ? SearchX : Rows3} title={isFiltered ? "No entry matches" : "The board is empty"}>
          {isFiltered
            ? `The whole board was searched${filters.query ? ", for whole words" : ""}.`
            : 'Write the first entry with "swarmboard post".'}
        </Empty>
      )}
      {query.isError && <Pending query={query} />}
      {next && isLooking && <p class="quiet">Searching, newest first: {number(next)} positions to go…</p>}
      {next && !isLooking && (
        <button type="button" class="newer" onClick={() => setWanted(entries.length + pageSize)}>
          Show older entries
        </button>
      )}
    </>
  );
}
