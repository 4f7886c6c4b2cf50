import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { CaseFile } from "../api.ts";
import { ClaimBox } from "../entry/claim-box.tsx";
import { EntryText } from "../entry/entry-text.tsx";
import { placeSentences } from "../entry/sentences.ts";
import { Panel } from "../parts/states.tsx";
import { Grounds, groundsOf, type Part } from "./grounds.tsx";

type Verdict = NonNullable<CaseFile["verdict"]>;

/** A claim that was right when it was written, above its source as it was then and as it is now. */
export function Outdated({ file, before, now }: { file: CaseFile; before: Verdict; now: Verdict }): JSX.Element {
  const { entry } = file;
  const sentences = useMemo(() => {
    const earlier = new Map(before.parts.map(({ text, verdict }) => [text, verdict]));
    return placeSentences(entry.claim, now.parts).map((placed) => {
      const { text, verdict } = now.parts[placed.part] as Part;
      const hasExpired = verdict !== "supported" && verdict !== earlier.get(text);
      return {
        ...placed,
        hasExpired,
        tone: hasExpired ? "outdated" : verdict,
        label: hasExpired ? "Out of date" : "Unchanged",
      };
    });
  }, [entry.claim, before, now]);
  const [choice, setChoice] = useState<{ part: number }>();
  const chosen = choice?.part ?? sentences.find(({ hasExpired }) => hasExpired)?.part ?? 0;
  const part = now.parts[chosen];
  const moments = [
    { title: "Then", verdict: before, part: before.parts.find(({ text }) => text === part?.text) },
    { title: "Now", verdict: now, part },
  ];
  return (
    <>
      <p class="notice outdated">
        <span>
          <b>Out of date, not a mistake.</b> It passed its check, and its source has changed since. Correct it to bring
          it up to date, retract it, or dismiss the warning if it still serves.
        </span>
      </p>
      <Panel title="The entry says">
        <ClaimBox chosen={chosen}>
          <EntryText text={entry.claim} marking={{ sentences, chosen, onChoose: (part) => setChoice({ part }) }} />
        </ClaimBox>
      </Panel>
      <div class="pair">
        {moments.map(({ title, verdict, part }) => (
          <Panel key={title} title={title} aside={<time>{new Date(verdict.storedAt).toLocaleString()}</time>}>
            {groundsOf({ ...file, verdict }).length > 0 && (
              <Grounds file={{ ...file, verdict }} part={part} choice={choice}>
                {null}
              </Grounds>
            )}
          </Panel>
        ))}
      </div>
    </>
  );
}
