import type { ComponentChildren, JSX } from "preact";
import type { RulingResult } from "../api.ts";
import { counted, pastTense } from "../wording.ts";
import { type Action, actions } from "./actions.ts";
import { EntryList } from "./entry-list.tsx";

export const entries = (count: number): string => counted(count, "entry", "entries");

/** What a ruling would do, entry by entry. Its targets are shown above it. */
export function Effect({ action, outcome }: { action: Action; outcome: RulingResult | undefined }): JSX.Element {
  if (!outcome) return <p class="preview">Working out the effect…</p>;
  const { counts, reruns, affected, exposed, flagged = [], cleared = [] } = outcome;
  return (
    <ul class="preview" aria-label="Effect">
      <li class="meta">If you confirm</li>
      <li>
        {entries(counts.targets)} {pastTense[action]}
      </li>
      {flagged.length > 0 && <li>{entries(flagged.length)} flagged again</li>}
      {cleared.length > 0 && <li>{entries(cleared.length)} cleared of a flag or a doubtful verdict</li>}
      {counts.affected === 0 && <li>No other entry changes</li>}
      <EffectGroup seqs={affected} total={counts.affected} what={actions[action].reach}>
        {action === "dismiss" && <small>Only a flag that came from it is lifted. A case among them stays open.</small>}
      </EffectGroup>
      <EffectGroup seqs={exposed} total={counts.exposed} what="only saw it" />
      {(action === "correct" || action === "retract") && <li>{counted(reruns, "agent run")} to repair the work</li>}
    </ul>
  );
}

interface GroupProps {
  seqs: readonly number[];
  total: number;
  what: string;
  shownAtFirst?: number;
  children?: ComponentChildren;
}

export function EffectGroup({ seqs, total, what, shownAtFirst = 3, children }: GroupProps): JSX.Element | null {
  if (total === 0) return null;
  return (
    <li>
      <p>
        {entries(total)} {what}
      </p>
      {children}
      <EntryList seqs={seqs} total={total} shownAtFirst={shownAtFirst} />
    </li>
  );
}

export function ExposedChoice(props: {
  outcome: RulingResult | undefined;
  isOn: boolean;
  onChange(isOn: boolean): void;
}): JSX.Element | null {
  const { outcome, isOn, onChange } = props;
  if (!isOn && !outcome?.counts.exposed) return null;
  return (
    <label class="tick">
      <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
      Also taint what only saw it
    </label>
  );
}
