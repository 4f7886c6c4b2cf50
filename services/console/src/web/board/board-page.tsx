import { useInfiniteQuery } from "@tanstack/preact-query";
import { ArrowUp, Rows3, Search, SearchX, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type EntriesPage, useStatus, withParams } from "../api.ts";
import { standings, verdictOptions } from "../parts/badges.tsx";
import { Filter } from "../parts/filter.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { href, shift } from "../place.ts";
import { number, spoken } from "../wording.ts";
import { EntryTable } from "./entry-table.tsx";

const pageSize = 50;
const standingOptions = Object.keys(standings).map((value) => ({ value, label: spoken(value) }));

export function BoardPage({ params }: { params: Record<string, string> }): JSX.Element {
  const { query, topic, writer, task, key, standing, verdict } = params;
  const filters = { query, topic, writer, task, key, standing, verdict };
  const status = useStatus().data;
  const filterBy = (name: string) => (value?: string) => shift("board", { ...filters, [name]: value });
  const seq = /^#(\d+)$/.exec(query ?? "")?.[1];
  return (
    <article class="page">
      <h1>Board</h1>
      <div class="filters">
        <TextFilter
          id="search"
          name="Search"
          hint="Search in any script, or #42"
          value={query}
          onChange={filterBy("query")}
          isFocused={"search" in params}
        />
        <Filter name="Topic" value={topic} options={status?.topics} onChange={filterBy("topic")} />
        <Filter name="Writer" value={writer} options={status?.writers} onChange={filterBy("writer")} />
        <Filter name="Standing" value={standing} options={standingOptions} onChange={filterBy("standing")} />
        <Filter name="Verdict" value={verdict} options={verdictOptions} onChange={filterBy("verdict")} />
        <TextFilter id="task" name="Task" hint="Task" value={task} onChange={filterBy("task")} />
        {key && (
          <button type="button" title="Show every key" onClick={() => filterBy("key")()}>
            Key: <bdi>{key}</bdi> <X size={13} />
          </button>
        )}
      </div>
      {seq && <a href={href(`entry/${seq}`)}>Open entry #{seq}</a>}
      {task && <a href={href("task", { name: task })}>Open this task's report</a>}
      <Results key={JSON.stringify(filters)} filters={filters} />
    </article>
  );
}

export function Results({ filters }: { filters: Record<string, string | undefined> }): JSX.Element {
  const [wanted, setWanted] = useState(pageSize);
  // A search, or a long list, is not read again each time the board moves.
  const [isLive, setLive] = useState(!filters.query);
  const position = useStatus().data?.position ?? 0;
  const readAt = useRef(position);
  const query = useInfiniteQuery({
    queryKey: [filters.query ? "search" : "live", "entries", filters],
    queryFn: ({ pageParam }) => call<EntriesPage>(withParams("entries", { ...filters, before: pageParam })),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
    enabled: ({ state }) => isLive || !state.data,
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
  if (!query.data) return <Pending query={query} />;
  const refresh = (): void => {
    readAt.current = position;
    void query.refetch();
  };
  const isFiltered = Object.values(filters).some(Boolean);
  return (
    <>
      {!isLive && position > readAt.current && (
        <button type="button" class="newer" onClick={refresh}>
          <ArrowUp size={14} /> The board has moved on. Refresh
        </button>
      )}
      {entries.length > 0 && <EntryTable entries={entries} words={filters.query} />}
      {entries.length === 0 && !next && (
        <Empty Icon={isFiltered ? SearchX : Rows3} title={isFiltered ? "No entry matches" : "The board is empty"}>
          {isFiltered ? "The whole board was searched." : 'Write the first entry with "swarmboard post".'}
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

interface TextFilterProps {
  id: string;
  name: string;
  hint: string;
  value: string | undefined;
  isFocused?: boolean;
  onChange(value: string | undefined): void;
}

function TextFilter({ id, name, hint, value = "", isFocused, onChange }: TextFilterProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(value);
  const apply = useRef(onChange);
  apply.current = onChange;
  useEffect(() => setTyped(value), [value]);
  useEffect(() => void (isFocused && field.current?.focus()), [isFocused]);
  useEffect(() => {
    const timer = setTimeout(() => typed !== value && apply.current(typed || undefined), 250);
    return () => clearTimeout(timer);
  }, [typed, value]);
  return (
    <label class={`text-filter ${id}`}>
      {id === "search" && <Search size={15} />}
      <input
        ref={field}
        id={id}
        type="search"
        dir="auto"
        maxLength={1024}
        aria-label={name}
        placeholder={hint}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
    </label>
  );
}
