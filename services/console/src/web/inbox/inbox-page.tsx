import { ChevronLeft, ChevronRight, CircleCheckBig, ListFilter } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type InboxPage as Page, useLive, useStatus, withParams } from "../api.ts";
import { CaseView } from "../case/case-view.tsx";
import { useKeys } from "../keys.ts";
import { verdictOptions } from "../parts/badges.tsx";
import { Filter } from "../parts/filter.tsx";
import { JudgeNote } from "../parts/judge-note.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { href, type Place, shift } from "../place.ts";
import { actions, type Intent, RulingDialog } from "../ruling/ruling-dialog.tsx";
import { number, spoken } from "../wording.ts";
import { CaseRow } from "./case-row.tsx";

const pageSize = 50;
const bulkActions = ["retract", "dismiss", "release"] as const;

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
  const filters = { topic, writer, verdict };
  const status = useStatus().data;
  const query = useLive<Page>(withParams("inbox", { list, ...filters, offset }), { keepsLast: true });
  const { cases = [], total = 0, position = 0 } = query.data ?? {};
  const [ticked, setTicked] = useState<ReadonlySet<number>>(new Set());
  const [intent, setIntent] = useState<Intent>();
  const chosen = cases.filter((item) => ticked.has(item.seq));

  const open = (next: number | undefined): void => void (next && shift(`${list}/${next}`, params));
  const index = cases.findIndex((item) => item.seq === seq);
  // A case that has been decided stays in view, and leaves the list. Moving on starts from where it was.
  const lastIndex = useRef(0);
  if (index >= 0) lastIndex.current = index;
  const move = (step: 1 | -1): void => {
    const from = index < 0 && step === 1 ? lastIndex.current - 1 : lastIndex.current;
    open(cases[Math.max(0, Math.min(cases.length - 1, from + step))]?.seq);
  };
  useEffect(() => {
    if (!query.data || query.isPlaceholderData) return;
    if (offset > 0 && offset >= total) shift(list, filters);
    else if (seq === undefined && matchMedia("(min-width: 1000px)").matches) open(cases[0]?.seq);
  });

  const tick = (item: number): void =>
    setTicked((now) => new Set(now.has(item) ? [...now].filter((other) => other !== item) : [...now, item]));
  const ruleOnChosen = (action: (typeof bulkActions)[number]): void => {
    // Retracting a root cause taints its repeats. Clearing it would leave them open.
    const seqs = chosen
      .flatMap((item) => [item, ...(action === "retract" ? [] : item.repeats)])
      .map((item) => item.seq);
    setIntent({ action, seqs, seenAt: position });
  };
  const bulkKeys = bulkActions.map((action) => [actions[action].key.toUpperCase(), () => ruleOnChosen(action)]);
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    x: () => seq && index >= 0 && tick(seq),
    ...(chosen.length > 0 && { ...Object.fromEntries(bulkKeys), Escape: () => setTicked(new Set()) }),
  });

  const filterBy = (name: string) => (value?: string) => shift(list, { ...filters, [name]: value });
  const turn = (step: number): void => shift(list, { ...filters, offset: offset + step * pageSize });
  const isFiltered = Boolean(topic ?? writer ?? verdict);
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
        {cases.length > 0 && (
          <div class="bulk">
            <input
              type="checkbox"
              aria-label="Select all on this page"
              checked={chosen.length === cases.length}
              indeterminate={chosen.length > 0 && chosen.length < cases.length}
              onChange={() => setTicked(new Set(chosen.length > 0 ? [] : cases.map((item) => item.seq)))}
            />
            <span>
              {chosen.length > 0 ? `${chosen.length} selected` : `${number(total)} open, ${lists[list].order}`}
            </span>
            {chosen.length > 0 &&
              bulkActions.map((action) => (
                <button key={action} type="button" onClick={() => ruleOnChosen(action)}>
                  {spoken(action)}
                </button>
              ))}
          </div>
        )}
        <ul class="rows">
          {cases.map((item) => (
            <CaseRow
              key={item.seq}
              item={item}
              current={seq}
              isTicked={ticked.has(item.seq)}
              linkTo={(to) => href(`${list}/${to}`, params)}
              onTick={() => tick(item.seq)}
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
      {seq && <CaseView key={seq} seq={seq} linkTo={(to) => href(`${list}/${to}`, params)} />}
      {intent && (
        <RulingDialog intent={intent} onClose={() => setIntent(undefined)} onDone={() => setTicked(new Set())} />
      )}
    </div>
  );
}
