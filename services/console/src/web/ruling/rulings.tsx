import { useQuery } from "@tanstack/preact-query";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, type Row, type RulingRecord } from "../api.ts";
import { RowText, SeqLinks, When } from "../parts/badges.tsx";
import { Pending } from "../parts/states.tsx";
import { pastTense } from "../wording.ts";
import { entries } from "./effect.tsx";
import { EntryList } from "./entry-list.tsx";

/** More targets than this are counted, and listed on request. */
const namedMax = 3;

/** With `rows`, a ruling on one entry also shows how that entry starts. */
export function RulingList({ rulings, rows }: { rulings: RulingRecord[]; rows?: Map<number, Row> }): JSX.Element {
  return (
    <ol class="log">
      {rulings.map((ruling) => {
        const { seq, reviewer, action, targets, targetCount, reason, storedAt } = ruling;
        const row = targetCount === 1 && rows?.get(targets[0] as number);
        return (
          <li key={seq} data-seq={seq}>
            <p class="spread">
              <span>
                <bdi class="who">{reviewer ?? "Policy"}</bdi> {pastTense[action]}{" "}
                {targetCount > namedMax ? entries(targetCount) : <SeqLinks seqs={targets} />}
              </span>
              <When time={storedAt} />
            </p>
            {row && (
              <p class="excerpt" dir="auto">
                <RowText row={row} />
              </p>
            )}
            {reason && <q dir="auto">{reason}</q>}
            {targetCount > 1 && <Targets ruling={ruling} />}
          </li>
        );
      })}
    </ol>
  );
}

function Targets({ ruling: { seq, targetCount } }: { ruling: RulingRecord }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const query = useQuery({
    queryKey: ["targets", seq],
    queryFn: () => call<{ targets: number[] }>(`rulings/${seq}/targets`),
    enabled: isOpen,
  });
  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>Show the {entries(targetCount)}</summary>
      {isOpen && (query.data ? <EntryList seqs={query.data.targets} shownAtFirst={200} /> : <Pending query={query} />)}
    </details>
  );
}
