import { ChevronLeft, ChevronRight, Maximize2, Minimize2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CaseFile } from "../api.ts";
import { EntryBody } from "../entry/entry-body.tsx";
import { EntryText, type MarkedSentence } from "../entry/entry-text.tsx";
import { placeSentences } from "../entry/sentences.ts";
import { useKeys } from "../keys.ts";
import { VerdictBadge, verdictMarks, When } from "../parts/badges.tsx";
import { Panel } from "../parts/states.tsx";
import { number, sentenceCase } from "../wording.ts";
import { Grounds, groundsOf, type Part } from "./grounds.tsx";

const worstFirst = ["contradicted", "unsupported", "unverifiable", "supported"] as const;

/** The entry as written, with each sentence marked, beside the whole source of the chosen one. */
export function Evidence({ file, hasKeys = true }: { file: CaseFile; hasKeys?: boolean }): JSX.Element {
  const { entry, verdict } = file;
  const parts = verdict?.parts ?? [];
  const sentences = useMemo(() => markSentences(entry.claim, parts), [entry.claim, verdict]);
  const unplaced = [...parts.keys()].filter((part) => !sentences.some((sentence) => sentence.part === part));
  const order = [...sentences.map(({ part }) => part), ...unplaced];
  // A choice is of one verdict's sentences. It is a new object each time, so that choosing again scrolls again.
  const [choice, setChoice] = useState<{ part: number; verdictTime: string | undefined }>();
  const chosen = choice && choice.verdictTime === verdict?.storedAt ? choice.part : worstOf(parts, order);
  const choose = (part: number | undefined): void =>
    void (part !== undefined && setChoice({ part, verdictTime: verdict?.storedAt }));
  const at = order.indexOf(chosen ?? -1);
  const move = (step: number) => (): void => choose(order.at((at + step) % order.length));
  useKeys(hasKeys ? { n: move(1), p: move(-1) } : {});
  const [isPlain, setPlain] = useState(false);
  const [isWide, setWide] = useState(false);
  const text = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => revealChosen(text.current), [chosen, choice, isPlain, isWide]);

  const part = parts[chosen ?? -1];
  const hasGrounds = groundsOf(file).length > 0;
  const tallies = worstFirst.map((kind) => {
    const own = order.filter((index) => toneOf(parts[index] as Part) === kind);
    const next = own.find((index) => order.indexOf(index) > at) ?? own[0];
    return own.length === 0 ? null : (
      <button key={kind} type="button" class={`badge ${kind}`} title="Go to the next" onClick={() => choose(next)}>
        {number(own.length)} {kind}
      </button>
    );
  });
  return (
    <Panel
      title={entry.claim ? "Claim and source" : "Content"}
      aside={parts.length > 1 && <p class="badges">{tallies}</p>}
    >
      {part && (
        <div class={`finding ${toneOf(part)}`}>
          <p aria-live="polite">
            {toneOf(part) === "remark" ? <span class="badge">Remark</span> : <VerdictBadge verdict={part.verdict} />}{" "}
            <bdi>{sentenceCase(part.reason)}</bdi>
          </p>
          {parts.length > 1 && (
            <p class="pager">
              <span>
                Sentence {at + 1} of {parts.length}
              </span>
              <button type="button" class="icon" title="Previous sentence (p)" onClick={move(-1)}>
                <ChevronLeft size={16} />
              </button>
              <button type="button" class="icon" title="Next sentence (n)" onClick={move(1)}>
                <ChevronRight size={16} />
              </button>
            </p>
          )}
        </div>
      )}
      <div class={`comparison ${hasGrounds && !isWide ? "beside" : ""}`}>
        <div class="claim">
          <div class="caption">
            <h3>The entry says</h3>
            <button type="button" class="plain" aria-pressed={isPlain} onClick={() => setPlain(!isPlain)}>
              Plain text
            </button>
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div ref={text} class="entry-text" tabIndex={0}>
            {entry.claim && (
              <EntryText text={entry.claim} isPlain={isPlain} marking={{ sentences, chosen, onChoose: choose }} />
            )}
            {entry.kind === "tombstone" ? (
              <p>It withdraws the version before it.</p>
            ) : (
              <div class="other-fields">
                <EntryBody body={entry.body} claim={entry.claim} isPlain={isPlain} />
              </div>
            )}
            {unplaced.includes(chosen ?? -1) && (
              <p class="unplaced">
                The judge's words for this part, which are not the entry's: <q dir="auto">{part?.text}</q>
              </p>
            )}
          </div>
        </div>
        {hasGrounds && (
          <Grounds file={file} part={part} choice={choice}>
            <button
              type="button"
              class="icon widen"
              title={isWide ? "Show the source beside the entry" : "Show the source at full width"}
              onClick={() => setWide(!isWide)}
            >
              {isWide ? <Minimize2 size={14} /> : <Maximize2 size={14} />}
            </button>
          </Grounds>
        )}
      </div>
      {entry.verdict === "unchecked" && <p class="summary">The verifier has not checked this claim.</p>}
      {verdict && (
        <p class="summary">
          {verdict.reason !== `${part?.reason}.` && <bdi>{sentenceCase(verdict.reason)}</bdi>}{" "}
          {hasUnmarked(entry.claim, sentences) && "Text that is not marked has no finding of its own. "}
          Judged by {verdict.judge}, <When time={verdict.storedAt} />.
        </p>
      )}
    </Panel>
  );
}

function toneOf({ verdict, remark }: Part): Part["verdict"] | "remark" {
  return remark && verdict === "supported" ? "remark" : verdict;
}

function markSentences(claim: string, parts: Part[]): MarkedSentence[] {
  return placeSentences(claim, parts).map((placed) => {
    const part = parts[placed.part] as Part;
    const { claimSpan: span, verdict } = part;
    const tone = toneOf(part);
    const fault = span && { start: placed.start + span.start, end: placed.start + span.end };
    return { ...placed, tone, label: tone === "remark" ? "Remark" : verdictMarks[verdict].label, fault };
  });
}

function worstOf(parts: Part[], order: number[]): number | undefined {
  const rank = (index: number): number => [...worstFirst, "remark"].indexOf(toneOf(parts[index] as Part));
  return order.toSorted((a, b) => rank(a) - rank(b))[0];
}

function hasUnmarked(claim: string, sentences: MarkedSentence[]): boolean {
  const gaps = sentences.map(({ end }, at) => claim.slice(end, sentences[at + 1]?.start));
  return sentences.length > 0 && /\p{L}/u.test(claim.slice(0, sentences[0]?.start) + gaps.join(""));
}

/** Scrolls the entry's own box, and never the page. */
function revealChosen(box: HTMLElement | null): void {
  const chosen = box?.querySelector(".unplaced, [aria-pressed=true]");
  if (!box || !chosen) return;
  const [outer, inner] = [box.getBoundingClientRect(), chosen.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 3;
}
