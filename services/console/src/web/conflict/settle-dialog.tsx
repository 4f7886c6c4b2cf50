import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type CaseFile, call, type RulingResult } from "../api.ts";
import { useDraft } from "../ruling/drafts.ts";
import { Effect } from "../ruling/effect.tsx";
import { EntryLine } from "../ruling/entry-list.tsx";
import { RulingForm } from "../ruling/ruling-form.tsx";
import { usePreview } from "../ruling/submission.ts";
import { canSettle } from "./conflicts.ts";

export interface Settlement {
  /** The pair as the reviewer saw it. */
  seen: CaseFile[];
  keep: number[];
}

const ledes = [
  "Neither holds. Agents stop seeing both, and all that relies on them. You can undo each retraction.",
  "The other is retracted: agents stop seeing it, and all that relies on it. Undoing that reopens the conflict.",
  "They do not conflict after all. Both lose their mark, and this pair is never reported again.",
];

export function SettleDialog({ seen, keep, onClose }: Settlement & { onClose(): void }): JSX.Element {
  const [files, setFiles] = useState(seen);
  const seqs = files.map(({ entry }) => entry.seq);
  const dropped = seqs.filter((seq) => !keep.includes(seq));
  const reason = useDraft(`reason ${seqs.join(" ")}`, () => "");
  const request = { seqs, keep, seenAt: Math.min(...files.map(({ position }) => position)) };
  const applies = canSettle(files[0]?.conflicts.find(({ other }) => other === seqs[1]));
  const preview = usePreview<RulingResult>("settlements", applies ? request : undefined);
  const names = (some: number[]): string => some.map((seq) => `#${seq}`).join(" and ");
  return (
    <RulingForm
      title={keep.length > 0 ? `Keep ${names(keep)}` : `Retract ${names(dropped)}`}
      verb="Settle"
      isDanger={keep.length === 0}
      lede={ledes[keep.length] as string}
      attempt={{ path: "settlements", request: { ...request, reason: reason.value }, seqs }}
      preview={preview}
      reason={reason}
      success={`Settled ${names(seqs)}.`}
      onLookAgain={async () => setFiles(await Promise.all(seqs.map((seq) => call<CaseFile>(`entries/${seq}`))))}
      onClose={onClose}
    >
      <ul class="entry-list">
        {files.map(({ entry }) => (
          <li key={entry.seq}>
            <EntryLine row={entry}>
              {applies && (keep.includes(entry.seq) ? <b>Stays</b> : <b class="loses">Will be retracted</b>)}
            </EntryLine>
          </li>
        ))}
      </ul>
      {!applies && <p class="notice flagged">There is nothing left to settle.</p>}
      {applies && dropped.length > 0 && !preview.error && <Effect action="retract" outcome={preview.data} />}
    </RulingForm>
  );
}
