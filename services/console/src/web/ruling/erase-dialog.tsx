import { useQuery } from "@tanstack/preact-query";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, type Erasure } from "../api.ts";
import { counted } from "../wording.ts";
import { discardDrafts, useDraft } from "./drafts.ts";
import { EffectGroup, entries } from "./effect.tsx";
import { RulingForm } from "./ruling-form.tsx";

const extras = {
  dependents: {
    list: "affected",
    what: "built on it will be tainted, and stay readable",
    choice: "what is built on it",
  },
  exposed: { list: "exposed", what: "only saw it, and will stay readable", choice: "what only saw it" },
  matches: { list: "matches", what: "with the text will stay readable", choice: "the other entries with the text" },
} as const;

type Extra = keyof typeof extras;

/** Erases an entry, or without `seq` those that hold a text. It takes exactly what the preview on show lists. */
export function EraseDialog({ seq, onClose }: { seq?: number; onClose(): void }): JSX.Element {
  // The text is what must not be kept, so it is no draft.
  const [typed, setTyped] = useState("");
  const [text, setText] = useState("");
  const [include, setInclude] = useState<Extra[]>([]);
  const [confirmed, setConfirmed] = useState<Erasure>();
  const reason = useDraft(`erasure ${seq ?? "text"}`, () => "");
  const request = { selector: seq ? { seqs: [seq] } : {}, text: text || undefined, include };
  const isAsked = seq !== undefined || text !== "";
  const preview = useQuery({
    queryKey: ["preview", "erasures", request],
    queryFn: () => call<Erasure>("erasures", { ...request, dryRun: true }),
    enabled: isAsked,
    staleTime: Infinity,
    gcTime: 0,
  });
  const outcome = preview.data;
  const { targets = [], position: seenAt = 0, digest } = outcome ?? {};
  const isSearched = typed.trim() === text;
  const isConfirmed = outcome !== undefined && confirmed === outcome;
  const search = (event: Event): void => {
    event.preventDefault();
    if (isSearched && isAsked) void preview.refetch();
    setText(typed.trim());
  };
  const toggle = (extra: Extra): void =>
    setInclude(include.includes(extra) ? include.filter((other) => other !== extra) : [...include, extra]);
  return (
    <RulingForm
      title={seq ? `Erase #${seq}` : "Erase by text"}
      verb="Erase for good"
      isDanger
      lede="Erasing retracts entries and destroys their content, in every copy that the swarm made. Names, times and lineage stay."
      attempt={{
        path: "erasures",
        request: { ...request, seenAt, digest, reason: reason.value },
        seqs: targets,
      }}
      preview={preview}
      isComplete={isSearched && isConfirmed && reason.value.trim() !== ""}
      reason={reason}
      reasonHint="Required, and kept with your name. Do not repeat what you erase."
      success={`Erased ${targets.length === 1 ? `#${targets[0]}` : entries(outcome?.counts.targets ?? 0)}.`}
      onLookAgain={() => preview.refetch({ throwOnError: true })}
      onDone={() => discardDrafts(targets)}
      onClose={onClose}
    >
      <div class="with-button">
        <label>
          <span>
            Text to look for <small>Such as a name or a key. It is stored nowhere.</small>
          </span>
          <input
            autocomplete="off"
            spellcheck={false}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.isComposing && search(event)}
          />
        </label>
        <button type="button" class={isSearched ? "" : "primary"} onClick={search}>
          Search
        </button>
      </div>
      {preview.isFetching && <p class="preview">Working out the effect…</p>}
      {outcome && !preview.isFetching && <ErasureEffect outcome={outcome} hasText={text !== ""} />}
      {(Object.keys(extras) as Extra[])
        .filter((extra) => include.includes(extra) || outcome?.counts[extras[extra].list])
        .map((extra) => (
          <label key={extra} class="tick">
            <input type="checkbox" checked={include.includes(extra)} onChange={() => toggle(extra)} />
            Also erase {extras[extra].choice}
          </label>
        ))}
      {outcome && targets.length > 0 && (
        <label class="tick notice retracted">
          <input
            type="checkbox"
            checked={isConfirmed}
            onChange={() => setConfirmed(isConfirmed ? undefined : outcome)}
          />
          I understand that erasing {entries(outcome.counts.targets)} cannot be undone
        </label>
      )}
    </RulingForm>
  );
}

function ErasureEffect({ outcome, hasText }: { outcome: Erasure; hasText: boolean }): JSX.Element {
  const { counts, reruns, notes, warning } = outcome;
  const group = (list: keyof Erasure["counts"], what: string): JSX.Element => (
    <EffectGroup key={list} seqs={outcome[list]} total={counts[list]} what={what} />
  );
  return (
    <ul class="preview" aria-label="Effect">
      {counts.targets === 0 && <li>There is nothing to erase</li>}
      <EffectGroup seqs={outcome.targets} total={counts.targets} what="will be erased" shownAtFirst={20}>
        {counts.copies > 0 && (
          <small>With {counted(counts.copies, "copy or correction", "copies or corrections")}.</small>
        )}
      </EffectGroup>
      {Object.values(extras).map(({ list, what }) => group(list, what))}
      {hasText && counts.matches === 0 && counts.unerasable === 0 && <li>No other entry holds the text</li>}
      {group("unerasable", "from before the board was erasable will stay readable")}
      {group("named", "with the text in a task or key, which cannot be erased")}
      {group("alreadyErased", "erased before")}
      {notes > 0 && <li>{counted(notes, "reviewer's reason", "reviewers' reasons")} erased too</li>}
      {warning && <li class="warning">{warning}</li>}
      {reruns > 0 && <li>{counted(reruns, "agent run")} to repair the work</li>}
    </ul>
  );
}
