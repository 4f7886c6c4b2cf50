import { useQuery } from "@tanstack/preact-query";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RulingResult, Summaries } from "../api.ts";
import { Pending } from "../parts/states.tsx";
import { actions } from "../ruling/actions.ts";
import { useDraft } from "../ruling/drafts.ts";
import { Effect, ExposedChoice, entries } from "../ruling/effect.tsx";
import { EntryLine, fetchSummaries } from "../ruling/entry-list.tsx";
import { RulingForm } from "../ruling/ruling-form.tsx";
import { usePreview } from "../ruling/submission.ts";
import { counted, pastTense, spoken } from "../wording.ts";
import type { Ticked } from "./selection.ts";

export const bulkActions = ["retract", "dismiss", "release"] as const;
export type BulkAction = (typeof bulkActions)[number];

export interface BulkIntent {
  action: BulkAction;
  ticked: readonly Ticked[];
}

interface BulkDialogProps extends BulkIntent {
  /** With the cases that were ruled on. */
  onDone(seqs: number[]): void;
  onClose(): void;
}

type Summary = Summaries["entries"][number];

/** Further cases under the ticked ones are not offered, and stay open. */
const offeredUnderMax = 500;

/**
 * A ruling on several cases. It names exactly those that are ticked here, as they were when this list was fetched: a
 * case under a ticked one is offered, unticked, and one that arrives later is left alone.
 */
export function BulkDialog({ action, ticked, onDone, onClose }: BulkDialogProps): JSX.Element {
  const [groups] = useState(() => groupsOf(ticked, action));
  const listed = groups.flatMap(({ seq, under }) => [seq, ...under]);
  const shown = useQuery({
    queryKey: ["preview", "cases", action, listed],
    queryFn: () => fetchSummaries(listed, action),
    staleTime: Infinity,
    gcTime: 0,
  });
  const [wanted, setWanted] = useState<ReadonlySet<number>>(new Set(groups.map(({ seq }) => seq)));
  const want = (seqs: number[], isOn: boolean): void =>
    setWanted(new Set(isOn ? [...wanted, ...seqs] : [...wanted].filter((seq) => !seqs.includes(seq))));
  const [includeExposed, setIncludeExposed] = useState(false);
  const reason = useDraft("reason selection", () => "");

  const { entries: rows = [], position: seenAt = 0, verdictPosition: seenVerdictsAt } = shown.data ?? {};
  const bySeq = new Map(rows.map((row) => [row.seq, row]));
  const seqs = rows.filter((row) => wanted.has(row.seq) && !obstacleTo(row)).map(({ seq }) => seq);
  const request = { action, selector: { seqs }, includeExposed, seenAt, seenVerdictsAt };
  const preview = usePreview<RulingResult>("rulings", seqs.length > 0 ? request : undefined);
  const what = seqs.length === 1 ? `#${seqs[0]}` : entries(seqs.length);
  const choice = (seq: number): JSX.Element | undefined => {
    const row = bySeq.get(seq);
    return row && <Choice row={row} isWanted={wanted.has(seq)} onChange={(isOn) => want([seq], isOn)} />;
  };
  return (
    <RulingForm
      title={`${spoken(action)} ${shown.data ? what : "the selected cases"}`}
      verb={spoken(action)}
      isDanger={action === "retract"}
      lede={`${actions[action].effect} This applies to each case that is ticked here.`}
      attempt={{ path: "rulings", request: { ...request, reason: reason.value }, seqs }}
      preview={preview}
      reason={reason}
      success={`${spoken(pastTense[action])} ${what}.`}
      onLookAgain={() => shown.refetch({ throwOnError: true })}
      onDone={() => onDone(seqs)}
      onClose={onClose}
    >
      {!shown.data && <Pending query={shown} />}
      <ul class="entry-list" aria-label="Cases" hidden={!shown.data}>
        {groups.map(({ seq, under }) => {
          const isAll = under.every((other) => wanted.has(other));
          return (
            <li key={seq}>
              {choice(seq)}
              {under.length > 0 && (
                <div class="under">
                  <p class="meta spread">
                    {counted(under.length, "case rests", "cases rest")} on it, and will stay open unless ticked
                    <button type="button" class="plain" onClick={() => want(under, !isAll)}>
                      {isAll ? "Untick these" : "Tick these"}
                    </button>
                  </p>
                  {under.map(choice)}
                </div>
              )}
            </li>
          );
        })}
      </ul>
      {seqs.length > 0 && (preview.data || !preview.error) && <Effect action={action} outcome={preview.data} />}
      {action === "retract" && (
        <ExposedChoice outcome={preview.data} isOn={includeExposed} onChange={setIncludeExposed} />
      )}
    </RulingForm>
  );
}

function Choice(props: { row: Summary; isWanted: boolean; onChange(isOn: boolean): void }): JSX.Element {
  const { row, isWanted, onChange } = props;
  const obstacle = obstacleTo(row);
  return (
    <div class="choice">
      <input
        type="checkbox"
        aria-label={`Include #${row.seq}`}
        checked={isWanted && !obstacle}
        disabled={obstacle !== undefined}
        onChange={() => onChange(!isWanted)}
      />
      <EntryLine row={row}>{obstacle && <span class="warning">Left out: it {obstacle}</span>}</EntryLine>
    </div>
  );
}

function obstacleTo({ reason, objection }: Summary): string | undefined {
  return objection ?? (reason === null ? "is no longer an open case" : undefined);
}

/** Each case once. A retraction taints the cases under it whatever is chosen, so its effect lists those. */
function groupsOf(ticked: readonly Ticked[], action: BulkAction): Ticked[] {
  const listed = new Set(ticked.map(({ seq }) => seq));
  return ticked.map(({ seq, under }) => {
    const room = action === "retract" ? 0 : offeredUnderMax + ticked.length - listed.size;
    const offered = under.filter((other) => !listed.has(other)).slice(0, room);
    for (const other of offered) listed.add(other);
    return { seq, under: offered };
  });
}
