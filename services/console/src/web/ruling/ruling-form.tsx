import type { UseQueryResult } from "@tanstack/preact-query";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useStatus } from "../api.ts";
import { announce, Dialog } from "../parts/overlays.tsx";
import type { Draft } from "./drafts.ts";
import { type Attempt, hasCode, useSubmission } from "./submission.ts";

interface RulingFormProps {
  title: string;
  verb: string;
  isDanger?: boolean;
  lede: string;
  attempt: Attempt;
  preview: UseQueryResult<unknown>;
  /** False while something that the reviewer must fill in is missing. */
  isComplete?: boolean;
  reason: Draft<string>;
  reasonHint?: string;
  /** Any other text that the reviewer types. */
  draft?: Pick<Draft<unknown>, "isRestored" | "discard">;
  /** Announced when the ruling is recorded. */
  success: string;
  /** Shows the targets as they are now, after someone else has ruled. */
  onLookAgain(): Promise<unknown>;
  onDone?(): void;
  onClose(): void;
  children: ComponentChildren;
}

/** What every ruling's dialog has: a reason, one way to confirm, and the handling of a race or a lost answer. */
export function RulingForm(props: RulingFormProps): JSX.Element {
  const { preview, reason, draft, isComplete = true } = props;
  const reviewer = useStatus().data?.reviewer;
  const [lookError, setLookError] = useState<Error>();
  const discard = (): void => {
    reason.discard();
    draft?.discard();
  };
  const submission = useSubmission(props.attempt, (note) => {
    announce(props.success + note);
    discard();
    props.onDone?.();
    props.onClose();
  });
  const { isSending, isUnanswered } = submission;
  // Once sent, the ruling itself makes its preview fail.
  const error = lookError ?? submission.error ?? (isSending || isUnanswered ? undefined : preview.error);
  const mustLookAgain = lookError !== undefined || hasCode(error, "ruling_conflict");
  const isRefused = !preview.data || hasCode(submission.error, "ruling_conflict");
  const canRule = isComplete && !isRefused && !isSending;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (canRule) submission.send();
  };
  const lookAgain = async (): Promise<void> => {
    setLookError(
      await props.onLookAgain().then(
        () => undefined,
        (failure: Error) => failure,
      ),
    );
    submission.reset();
  };
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <form
        class="ruling"
        onSubmit={submit}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
      >
        <div class="scrolling">
          <p class="lede">{props.lede}</p>
          {(reason.isRestored || draft?.isRestored) && (
            <p class="notice held spread">
              What you typed before is kept.
              <button type="button" onClick={discard}>
                Discard it
              </button>
            </p>
          )}
          {props.children}
        </div>
        <label>
          <span>
            Reason <small>{props.reasonHint ?? "Kept with your name. Agents cannot read it."}</small>
          </span>
          <input
            maxLength={10_000}
            value={reason.value}
            onInput={({ currentTarget }) => reason.set(currentTarget.value)}
          />
        </label>
        {error && (
          <p class="notice retracted" role="alert">
            {error.message} {mustLookAgain && "What you typed is kept."}
          </p>
        )}
        {isUnanswered && (
          <p class="notice flagged" role="alert">
            No answer came, so your ruling may or may not be recorded. Checking… Sending it again cannot record it
            twice.
          </p>
        )}
        <footer>
          <p class="meta">
            <span>
              As <bdi class="who">{reviewer}</bdi>
            </span>
          </p>
          <button type="button" onClick={props.onClose}>
            Cancel
          </button>
          {mustLookAgain && (
            <button type="button" onClick={lookAgain}>
              Look again
            </button>
          )}
          <button type="submit" class={props.isDanger ? "danger" : "primary"} disabled={!canRule}>
            {props.verb}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
