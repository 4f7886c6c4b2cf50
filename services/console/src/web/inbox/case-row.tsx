import { GitFork, Scale } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { InboxPage } from "../api.ts";
import { RowText, StandingBadge, VerdictBadge } from "../parts/badges.tsx";
import { authorOf, caseReasonLabels, counted, number } from "../wording.ts";
import { type Selection, type Ticked, tickOf } from "./selection.ts";

interface CaseRowProps {
  item: InboxPage["cases"][number];
  isCurrent: boolean;
  /** The open entry, which may be one of those under this case. */
  openSeq: number | undefined;
  /** Missing for someone who may not rule. */
  selection: Selection | undefined;
  linkTo(seq: number, pairedWith?: number): string;
}

export function CaseRow({ item, isCurrent, openSeq, selection, linkTo }: CaseRowProps): JSX.Element {
  const row = useRef<HTMLLIElement>(null);
  const other = item.conflictsWith;
  const tick = (ticked: Ticked): JSX.Element | undefined =>
    selection && (
      <input
        type="checkbox"
        aria-label={`Select #${ticked.seq}`}
        checked={selection.has(ticked.seq)}
        onChange={() => selection.toggle(ticked)}
      />
    );
  const tickedUnder = item.repeats.filter(({ seq }) => selection?.has(seq)).length;
  useEffect(() => {
    if (isCurrent) row.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <li ref={row} class="row" data-seq={item.seq} aria-current={isCurrent}>
      {other ? <Scale size={14} /> : tick(tickOf(item))}
      <div>
        <a href={linkTo(item.seq, other?.seq)}>
          {(other ? [other, item] : [item]).map((entry) => (
            <div key={entry.seq}>
              <p class="meta">
                <b>#{entry.seq}</b>
                <bdi>{authorOf(entry)}</bdi>
                <bdi>{entry.topic}</bdi>
              </p>
              <p class="excerpt" dir="auto">
                <RowText row={entry} />
              </p>
            </div>
          ))}
          <p class="badges">
            {other ? <span class="badge flagged">Conflict</span> : <VerdictBadge verdict={item.verdict} />}
            {!other && item.standing !== "live" && <StandingBadge standing={item.standing} />}
            {caseReasonLabels[item.reason] && <span class="reach">{caseReasonLabels[item.reason]}</span>}
            {item.reason === "unsettled" && item.risk !== undefined && (
              <span class="reach">risk {item.risk.toFixed(2)}</span>
            )}
            {item.reach > 0 && (
              <span class="reach" title="Entries that rely on it, at any depth">
                <GitFork size={12} />
                reaches {number(item.reach)}
                {item.reachIsCut && "+"}
              </span>
            )}
          </p>
        </a>
        {item.repeatCount > 0 && (
          <details>
            <summary>
              {counted(item.repeatCount, "more case rests", "more cases rest")} on it
              {tickedUnder > 0 && `, ${tickedUnder} selected`}
            </summary>
            {item.repeats.map(({ seq, verdict, ...repeat }) => (
              <div key={seq} class="repeat" aria-current={seq === openSeq}>
                {tick({ seq, under: [] })}
                <a class="meta" href={linkTo(seq)}>
                  <b>#{seq}</b>
                  <bdi>{authorOf(repeat)}</bdi>
                  <VerdictBadge verdict={verdict} />
                </a>
              </div>
            ))}
          </details>
        )}
      </div>
    </li>
  );
}
