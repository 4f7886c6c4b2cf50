import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type CaseFile, call, type Row, type Summaries, useLive, withParams } from "../api.ts";
import { EntryBody } from "../entry/entry-body.tsx";
import { RowText, StandingBadge, VerdictBadge } from "../parts/badges.tsx";
import { Pending } from "../parts/states.tsx";
import { href } from "../place.ts";
import { authorOf, number } from "../wording.ts";

const perRequestMax = 200;

/** Its positions are those of the first request, so nothing that it shows is older. */
export async function fetchSummaries(seqs: readonly number[], action?: string): Promise<Summaries> {
  const fetchFrom = (at: number): Promise<Summaries> =>
    call(withParams("summaries", { seqs: seqs.slice(at, at + perRequestMax).join(), action }));
  const all = await fetchFrom(0);
  for (let at = perRequestMax; at < seqs.length; at += perRequestMax)
    all.entries.push(...(await fetchFrom(at)).entries);
  return all;
}

interface EntryListProps {
  seqs: readonly number[];
  /** How many there are, if `seqs` is cut. */
  total?: number;
  shownAtFirst?: number;
}

/** Entries with their text. All of them can be read without leaving the page. */
export function EntryList({ seqs, total = seqs.length, shownAtFirst = 20 }: EntryListProps): JSX.Element | null {
  const [count, setCount] = useState(shownAtFirst);
  const shown = seqs.slice(0, count);
  const query = useQuery({
    queryKey: ["summaries", shown],
    queryFn: () => fetchSummaries(shown),
    placeholderData: (last) => last,
    enabled: shown.length > 0,
  });
  if (shown.length === 0) return null;
  const left = seqs.length - shown.length;
  return (
    <div class="entry-list">
      <ul>
        {query.data?.entries.map((row) => (
          <li key={row.seq}>
            <EntryLine row={row} />
          </li>
        ))}
      </ul>
      {(!query.data || query.isError) && <Pending query={query} />}
      {left > 0 && (
        <button type="button" onClick={() => setCount(count + perRequestMax)}>
          {left > perRequestMax ? `Show ${perRequestMax} more of ${number(total)}` : `Show all ${number(seqs.length)}`}
        </button>
      )}
      {left === 0 && total > seqs.length && <p class="meta">{number(total - seqs.length)} more are not listed.</p>}
    </div>
  );
}

/** The start of an entry, which opens in place to the whole of it and what the verifier found. */
export function EntryLine({ row, children }: { row: Row; children?: ComponentChildren }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details class="entry-line" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <span class="meta">
          <b>#{row.seq}</b>
          <bdi>{authorOf(row)}</bdi>
          <bdi>{row.topic}</bdi>
          <VerdictBadge verdict={row.verdict} />
          {row.standing !== "live" && <StandingBadge {...row} />}
          {children}
        </span>
        <span class="excerpt" dir="auto">
          <RowText row={row} />
        </span>
      </summary>
      {isOpen && <WholeEntry seq={row.seq} />}
    </details>
  );
}

function WholeEntry({ seq }: { seq: number }): JSX.Element {
  const query = useLive<CaseFile>(`entries/${seq}`);
  if (!query.data) return <Pending query={query} />;
  const { entry, verdict } = query.data;
  return (
    <div class="whole">
      <RowText row={entry}>
        <EntryBody body={entry.body} />
      </RowText>
      {verdict && <p class="judge">The verifier: {verdict.reason}</p>}
      {/* biome-ignore lint/security/noBlankTarget: the page is ours, and `opener` gives it this tab's reviewer */}
      <a href={href(`entry/${seq}`)} target="_blank" rel="opener">
        Open #{seq} in a new tab
      </a>
    </div>
  );
}
