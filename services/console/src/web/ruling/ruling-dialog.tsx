import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type CaseFile, call, type RulingResult } from "../api.ts";
import { pastTense, spoken } from "../wording.ts";
import { type Action, actions, outdatedEffects } from "./actions.ts";
import { CorrectionEditor, correctionOf, problemOf } from "./correction-editor.tsx";
import { Doubts } from "./doubts.tsx";
import { draftName, useDraft } from "./drafts.ts";
import { Effect, ExposedChoice } from "./effect.tsx";
import { EntryLine } from "./entry-list.tsx";
import { RulingForm } from "./ruling-form.tsx";
import { RulingList } from "./rulings.tsx";
import { usePreview } from "./submission.ts";

interface RulingDialogProps {
  action: Action;
  /** The case as the reviewer saw it. Whoever has ruled since then wins. */
  seen: CaseFile;
  onClose(): void;
}

/** A ruling on one entry. */
export function RulingDialog({ action, seen, onClose }: RulingDialogProps): JSX.Element {
  const [file, setFile] = useState(seen);
  const { entry, position: seenAt, verdictPosition: seenVerdictsAt } = file;
  const { seq } = entry;
  const isCorrection = action === "correct";
  const reason = useDraft(`reason ${draftName(seen)}`, () => "");
  const correction = useDraft(`correction ${draftName(seen)}`, () => correctionOf(file));
  const [includeExposed, setIncludeExposed] = useState(false);
  const path = isCorrection ? "corrections" : "rulings";
  const request = isCorrection
    ? { seq, body: null, seenAt }
    : { action, selector: { seqs: [seq] }, includeExposed, seenAt, seenVerdictsAt };
  const applies = file.actions.includes(action);
  const preview = usePreview<RulingResult>(path, applies ? request : undefined);
  const { body } = correction.value;
  const isCorrected = !problemOf(correction.value) && JSON.stringify(body) !== JSON.stringify(entry.body);
  const lookAgain = async (): Promise<void> => {
    let now = await call<CaseFile>(`entries/${seq}`);
    while (isCorrection && now.entry.supersededBy) now = await call<CaseFile>(`entries/${now.entry.supersededBy}`);
    setFile(now);
  };
  const since = file.rulings.filter((ruling) => ruling.seq > seen.position);
  return (
    <RulingForm
      title={`${spoken(action)} #${seq}`}
      verb={spoken(action)}
      isDanger={action === "retract"}
      lede={(entry.verdict === "outdated" && outdatedEffects[action]) || actions[action].effect}
      attempt={{
        path,
        request: { ...request, ...(isCorrection && { body }), reason: reason.value },
        seqs: [seq],
      }}
      preview={preview}
      isComplete={!isCorrection || isCorrected}
      reason={reason}
      draft={isCorrection ? correction : undefined}
      success={`${spoken(pastTense[action])} #${seq}.`}
      onLookAgain={lookAgain}
      onClose={onClose}
    >
      <div class="entry-list">
        <EntryLine row={entry} />
      </div>
      <Doubts file={file} />
      {since.length > 0 && <RulingList rulings={since} />}
      {!applies && <p class="notice flagged">{spoken(action)} no longer applies to it.</p>}
      {isCorrection && <CorrectionEditor file={file} correction={correction.value} onChange={correction.set} />}
      {applies && (preview.data || !preview.error) && <Effect action={action} outcome={preview.data} />}
      {action === "retract" && (
        <ExposedChoice outcome={preview.data} isOn={includeExposed} onChange={setIncludeExposed} />
      )}
    </RulingForm>
  );
}
