import { useMutation, useQuery } from "@tanstack/preact-query";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ApiError, type CaseFile, call, queries, type RulingResult } from "../api.ts";
import { SeqLinks } from "../parts/badges.tsx";
import { announce, Dialog } from "../parts/overlays.tsx";
import { counted, number, pastTense, spoken } from "../wording.ts";
import { CorrectionEditor, type Draft } from "./correction-editor.tsx";

/** In the order offered. `reach` says what becomes of the entries that rely on the target. */
export const actions = {
  undo: {
    key: "u",
    effect: "The retraction is undone, and agents see it again. If it was flagged or found wrong, it is flagged.",
    reach: "no longer tainted by it",
  },
  restore: {
    key: "U",
    effect: "It was right after all: the retraction is undone, any doubt is dismissed, and agents get no warning.",
    reach: "no longer tainted by it",
  },
  correct: {
    key: "c",
    effect: "Your version replaces it, and agents redo the work that relied on it.",
    reach: "built on it",
  },
  retract: {
    key: "r",
    effect: "Agents stop seeing it, and all that relies on it. You can undo this later.",
    reach: "tainted",
  },
  release: {
    key: "e",
    effect: "It goes to the topic's subscribers. A release cannot be undone, but the entry can be retracted.",
    reach: "built on it",
  },
  dismiss: {
    key: "d",
    effect: "A false alarm: its flag is lifted, and a new verdict will not bring it back.",
    reach: "no longer flagged through it",
  },
  flag: {
    key: "f",
    effect: "Agents still see it, and all that relies on it, but with a warning.",
    reach: "flagged with it",
  },
};

export type Action = keyof typeof actions;

export interface Intent {
  action: Action;
  seqs: number[];
  /** The position that the reviewer was looking at. Whoever has ruled since then wins. */
  seenAt: number;
  /** A correction starts from it. */
  file?: CaseFile;
}

export function RulingDialog(props: { intent: Intent; onClose(): void; onDone?(): void }): JSX.Element {
  const { action, seqs, seenAt, file } = props.intent;
  const [reason, setReason] = useState("");
  const [includeExposed, setIncludeExposed] = useState(false);
  const [draft, setDraft] = useState<Draft>({ body: file?.entry.body });
  const send = (dryRun: boolean): Promise<RulingResult> =>
    action === "correct"
      ? call("corrections", { seq: seqs[0], body: dryRun ? null : draft.body, reason, seenAt, dryRun })
      : call("rulings", { action, selector: { seqs }, includeExposed, reason, seenAt, dryRun });
  const preview = useQuery({
    queryKey: ["preview", action, seqs, seenAt, includeExposed],
    queryFn: () => send(true),
    placeholderData: (last) => last,
    gcTime: 0,
  });
  const ruling = useMutation({
    // Its options are taken only after a paint, so what was typed last comes in with the call.
    mutationFn: (latest: typeof send) => latest(false),
    networkMode: "always",
    onSettled: () => void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "preview" }),
    onSuccess({ counts, targets }) {
      announce(
        `${spoken(pastTense[action])} ${counts.targets === 1 ? `#${targets[0]}` : `${counts.targets} entries`}.`,
      );
      props.onDone?.();
      props.onClose();
    },
  });
  const error = ruling.error ?? preview.error;
  const isConflict = error instanceof ApiError && error.code === "ruling_conflict";
  const isUnchanged = action === "correct" && JSON.stringify(draft.body) === JSON.stringify(file?.entry.body);
  const isReady = preview.isSuccess && !preview.isPlaceholderData && !ruling.isPending;
  const canRule = isReady && !isConflict && !isUnchanged && !draft.problem;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (canRule) ruling.mutate(send);
  };
  return (
    <Dialog
      title={`${spoken(action)} ${seqs.length === 1 ? `#${seqs[0]}` : `${seqs.length} entries`}`}
      onClose={props.onClose}
    >
      <form
        onSubmit={submit}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
      >
        <p class="lede">{actions[action].effect}</p>
        {action === "correct" && file && <CorrectionEditor file={file} draft={draft} onChange={setDraft} />}
        {!preview.error && <Preview action={action} named={seqs.length} outcome={preview.data} />}
        {action === "retract" && (includeExposed || Boolean(preview.data?.counts.exposed)) && (
          <label class="tick">
            <input type="checkbox" checked={includeExposed} onChange={() => setIncludeExposed(!includeExposed)} />
            Also taint what only saw it
          </label>
        )}
        <label>
          <span>
            Reason <small>Kept with your name. Agents cannot read it.</small>
          </span>
          <input maxLength={10_000} value={reason} onInput={({ currentTarget }) => setReason(currentTarget.value)} />
        </label>
        {error && (
          <p class="notice retracted" role="alert">
            {error.message} {isConflict && "Nothing was changed."}
          </p>
        )}
        <footer>
          <button type="button" onClick={props.onClose}>
            {isConflict ? "Look again" : "Cancel"}
          </button>
          <button type="submit" class={action === "retract" ? "danger" : "primary"} disabled={!canRule}>
            {spoken(action)}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

function Preview({
  action,
  named,
  outcome,
}: {
  action: Action;
  named: number;
  outcome: RulingResult | undefined;
}): JSX.Element {
  if (!outcome) return <p class="preview">Working out the effect…</p>;
  const { counts, reruns, targets, affected, exposed, flagged = [], cleared = [] } = outcome;
  const entries = (count: number): string => counted(count, "entry", "entries");
  return (
    <ul class="preview" aria-label="Effect">
      <li>
        {entries(counts.targets)} {pastTense[action]}
        {counts.targets < named && `; it does not apply to the other ${number(named - counts.targets)}`}
        <SeqLinks seqs={targets} total={counts.targets} />
      </li>
      <li>
        {counts.affected > 0 ? `${entries(counts.affected)} ${actions[action].reach}` : "No other entry changes"}
        <SeqLinks seqs={affected} total={counts.affected} />
      </li>
      {flagged.length > 0 && (
        <li>
          {entries(flagged.length)} flagged again
          <SeqLinks seqs={flagged} />
        </li>
      )}
      {cleared.length > 0 && (
        <li>
          {entries(cleared.length)} cleared of a flag or a doubtful verdict
          <SeqLinks seqs={cleared} />
        </li>
      )}
      {counts.exposed > 0 && (
        <li>
          {entries(counts.exposed)} only saw it
          <SeqLinks seqs={exposed} total={counts.exposed} />
        </li>
      )}
      {(action === "correct" || action === "retract") && <li>{counted(reruns, "agent run")} to repair the work</li>}
    </ul>
  );
}
