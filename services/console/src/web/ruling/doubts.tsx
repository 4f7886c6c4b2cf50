import type { ComponentChildren, JSX } from "preact";
import type { CaseFile } from "../api.ts";
import type { Part } from "../case/grounds.tsx";
import { VerdictBadge } from "../parts/badges.tsx";
import type { Span } from "../spans.ts";
import { sentenceCase } from "../wording.ts";

export function doubtedParts({ verdict }: CaseFile): Part[] {
  return verdict?.parts.filter((part) => part.verdict !== "supported" && part.verdict !== "unverifiable") ?? [];
}

/** Every sentence that the verifier found wrong. A case shows one at a time, and a ruling is on them all. */
export function Doubts({ file }: { file: CaseFile }): JSX.Element | null {
  const parts = doubtedParts(file);
  if (parts.length === 0) return null;
  return (
    <ul class="doubts" aria-label="Doubted sentences">
      {parts.map(({ verdict, reason, text, claimSpan, passage, passageSpan }, index) => (
        <li key={index}>
          <p>
            <VerdictBadge verdict={verdict} /> <bdi>{sentenceCase(reason)}</bdi>
          </p>
          <dl>
            <dt>Entry</dt>
            <dd dir="auto">{marked(text, claimSpan)}</dd>
            {passage && <dt>Source</dt>}
            {passage && <dd dir="auto">{marked(passage, passageSpan)}</dd>}
          </dl>
        </li>
      ))}
    </ul>
  );
}

function marked(text: string, span: Span | undefined): ComponentChildren {
  if (!span) return text;
  return (
    <>
      {text.slice(0, span.start)}
      <b>{text.slice(span.start, span.end)}</b>
      {text.slice(span.end)}
    </>
  );
}
