import { GitFork } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { InboxPage } from "../api.ts";
import { StandingBadge, VerdictBadge } from "../parts/badges.tsx";
import { caseReasonLabels, counted, number } from "../wording.ts";

interface CaseRowProps {
  item: InboxPage["cases"][number];
  current: number | undefined;
  isTicked: boolean;
  linkTo(seq: number): string;
  onTick(): void;
}

export function CaseRow({ item, current, isTicked, linkTo, onTick }: CaseRowProps): JSX.Element {
  const row = useRef<HTMLLIElement>(null);
  const isCurrent = current === item.seq;
  useEffect(() => {
    if (isCurrent) row.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <li ref={row} class="row" aria-current={isCurrent}>
      <input type="checkbox" aria-label={`Select #${item.seq}`} checked={isTicked} onChange={onTick} />
      <div>
        <a href={linkTo(item.seq)}>
          <p class="meta">
            <b>#{item.seq}</b>
            <bdi>{item.writer}</bdi>
            <bdi>{item.topic}</bdi>
          </p>
          <p class="excerpt" dir="auto">
            {item.text}
          </p>
          <p class="badges">
            <VerdictBadge verdict={item.verdict} />
            {item.standing !== "live" && <StandingBadge standing={item.standing} />}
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
            <summary>{counted(item.repeatCount, "more case rests", "more cases rest")} on it</summary>
            {item.repeats.map(({ seq, writer, verdict }) => (
              <a key={seq} class="meta" href={linkTo(seq)} aria-current={seq === current}>
                <b>#{seq}</b>
                <bdi>{writer}</bdi>
                <VerdictBadge verdict={verdict} />
              </a>
            ))}
          </details>
        )}
      </div>
    </li>
  );
}
