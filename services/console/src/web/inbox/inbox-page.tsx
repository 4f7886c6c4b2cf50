import { ChevronLeft, ChevronRight, CircleCheckBig, ListFilter } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type InboxPage as Page, useLive, useStatus, withParams } from "../api.ts";
import { CaseView } from "../case/case-view.tsx";
import { ConflictView } from "../conflict/conflict-view.tsx";
import { useKeys } from "../keys.ts";
import { verdictOptions } from "../parts/badges.tsx";
import { Filter } from "../parts/filter.tsx";
import { JudgeNote } from "../parts/judge-note.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { go, href, type Place, shift } from "../place.ts";
import { useKeptPlace } from "../visit.ts";
import { number, spoken } from "../wording.ts";
import { BulkBar } from "./bulk-bar.tsx";
import { BulkDialog, type BulkIntent } from "./bulk-dialog.tsx";
import { CaseRow } from "./case-row.tsx";
import { tickOf, useSelection } from "./selection.ts";

const pageSize = 50;

const lists = {
  inbox: {
    order: "worst reach first",
    empty: "Entries that the verifier finds wrong, and those that are held, appear here as they land.",
  },
  unsettled: {
    order: "by risk and reach",
    empty: "Claims that the judge can neither support nor fault appear here. Agents see them as live.",
  },
};

export function InboxPage({ list, seq, params }: Omit<Place, "page"> & { list: keyof typeof lists }): JSX.Element {
  const { topic, writer, verdict } = params;
  const offset = Number(params.offset) || 0;
  const other = Number(params.with) || undefined;
  const filters = { topic, writer, verdict };
  const status = useStatus().data;
  const query = useLive<Page>(withParams("inbox", { list, ...filters, offset }), { keepsLast: true });
  const { cases = [], total = 0 } = query.data ?? {};
  const isLoaded = query.data !== undefined && !query.isPlaceholderData;
  const rows = useKeptPlace<HTMLUListElement>("cases", isLoaded);
  const selection = useSelection(list);
  const [intent, setIntent] = useState<BulkIntent>();
  // A conflict is settled with both sides in view, and never in bulk.
  const tickable = cases.filter(({ conflictsWith }) => !conflictsWith).map(tickOf);

  const linkTo = (to: number, pairedWith?: number): string =>
    href(`${list}/${to}`, { ...filters, offset, with: pairedWith });
  const open = (item: Page["cases"][number] | undefined): void =>
    item && shift(`${list}/${item.seq}`, { ...filters, offset, with: item.conflictsWith?.seq });
  const index = cases.findIndex((item) => item.seq === seq && item.conflictsWith?.seq === other);
  // A case that has been decided stays in view, and leaves the list. Moving on starts from where it was.
  const lastIndex = useRef(0);
  if (index >= 0) lastIndex.current = index;
  const turn = (step: number): void => go(list, { ...filters, offset: Math.max(0, offset + step * pageSize) });
  const move = (step: 1 | -1): void => {
    if (!isLoaded) return;
    const to = (index < 0 && step === 1 ? lastIndex.current - 1 : lastIndex.current) + step;
    if (to >= cases.length && offset + pageSize < total) turn(1);
    else open(cases[Math.max(0, Math.min(cases.length - 1, to))]);
  };
  useEffect(() => {
    if (!isLoaded) return;
    if (offset > 0 && offset >= total) shift(list, filters);
    else if (seq === undefined && matchMedia("(min-width: 1000px)").matches) open(cases[0]);
  });
  const tickOpenCase = (): void => {
    const nested = tickable.flatMap(({ under }) => under.map((one) => ({ seq: one, under: [] })));
    const ticked = [...tickable, ...nested].find((item) => item.seq === seq);
    if (ticked && !other) selection.toggle(ticked);
  };
  useKeys({ j: () => move(1), k: () => move(-1), x: status?.canRule === false ? undefined : tickOpenCase });

  const filterBy = (name: string) => (value?: string) => go(list, { ...filters, [name]: value });
  const isFiltered = Boolean(topic ?? writer ?? verdict);
  const summary = `${number(total)} open, ${lists[list].order}`;
  return (
    <div class={`split ${seq ? "has-detail" : "alone"}`}>
      <section class="list" aria-label={spoken(list)}>
        <header>
          <h1>{spoken(list)}</h1>
          <div class="filters">
            <Filter name="Topic" value={topic} options={status?.topics} onChange={filterBy("topic")} />
            <Filter name="Writer" value={writer} options={status?.writers} onChange={filterBy("writer")} />
            <Filter name="Verdict" value={verdict} options={verdictOptions} onChange={filterBy("verdict")} />
          </div>
        </header>
        <JudgeNote />
        {status?.canRule ? (
          <BulkBar selection={selection} page={tickable} summary={summary} onBegin={setIntent} />
        ) : (
          <p class="bulk">
            <span>{summary}</span>
            {status && "Read-only"}
          </p>
        )}
        <ul ref={rows} class="rows">
          {cases.map((item, at) => (
            <CaseRow
              key={`${item.seq} ${item.conflictsWith?.seq}`}
              item={item}
              isCurrent={at === index}
              openSeq={seq}
              selection={status?.canRule ? selection : undefined}
              linkTo={linkTo}
            />
          ))}
        </ul>
        {!query.data && <Pending query={query} />}
        {query.data && total === 0 && isFiltered && (
          <Empty Icon={ListFilter} title="No case matches">
            <a href={href(list)}>Clear the filters</a>
          </Empty>
        )}
        {query.data && total === 0 && !isFiltered && (
          <Empty Icon={CircleCheckBig} title="Nothing waits for you">
            {lists[list].empty}
          </Empty>
        )}
        {total > pageSize && (
          <footer>
            <span>
              {number(offset + 1)} to {number(offset + cases.length)} of {number(total)}
            </span>
            <button type="button" class="icon" title="Previous page" disabled={offset === 0} onClick={() => turn(-1)}>
              <ChevronLeft size={16} />
            </button>
            <button
              type="button"
              class="icon"
              title="Next page"
              disabled={offset + pageSize >= total}
              onClick={() => turn(1)}
            >
              <ChevronRight size={16} />
            </button>
          </footer>
        )}
      </section>
      {seq && other && <ConflictView key={`${seq} ${other}`} seqs={[other, seq]} />}
      {seq && !other && <CaseView key={seq} seq={seq} linkTo={linkTo} />}
      {intent && <BulkDialog {...intent} onDone={selection.remove} onClose={() => setIntent(undefined)} />}
    </div>
  );
}
