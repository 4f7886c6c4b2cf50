import type { Document } from "@swarmboard/sources";
import { useQuery } from "@tanstack/preact-query";
import { ChevronDown, ChevronUp, Search } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { call } from "../api.ts";
import { Pending } from "../parts/states.tsx";
import { TextBox } from "../parts/text-box.tsx";
import { number } from "../wording.ts";
import { type Line, lineAt, linesOf, type SourceText, windowAround } from "./lines.ts";
import { findAll, locatePassage, matchesMax, type Passage } from "./locate.ts";
import { type Highlight, SourceLines } from "./source-lines.tsx";

/** A copy kept by the first release has only its text. */
interface Copy {
  text?: string;
  truncated?: boolean;
  document?: Document;
}

interface SourceViewProps {
  /** The API path of the copy, such as `evidence/HASH`. */
  path: string;
  /** All are highlighted, and it opens at the first. It opens there again whenever it is given a new array. */
  passages?: readonly Passage[];
}

const noPassages: Passage[] = [];
const unreadShownMax = 20;

/** The whole of a source as the verifier read it, with find. */
export function SourceView({ path, passages = noPassages }: SourceViewProps): JSX.Element {
  const query = useQuery({
    queryKey: ["source", path],
    queryFn: () => call<Copy>(path),
    staleTime: Infinity,
    structuralSharing: false,
  });
  return query.data ? <Reader key={path} copy={query.data} passages={passages} /> : <Pending query={query} />;
}

function Reader({ copy, passages }: { copy: Copy; passages: readonly Passage[] }): JSX.Element {
  const source = useMemo(() => linesOf(copy.document ?? plainDocument(copy.text)), [copy]);
  const located = useMemo(() => passages.map((passage) => locatePassage(source, passage)), [source, passages]);
  const [wanted, setWanted] = useState("");
  const [current, setCurrent] = useState(0);
  const matches = useMemo(() => findAll(source.text, wanted), [source, wanted]);
  const { box, shown, centre, reveal, onScroll } = useWindow(source);
  const [first] = located;
  useLayoutEffect(() => reveal((first?.words ?? first?.passage)?.start ?? 0, ".words, .passage"), [located]);
  const showMatch = (index: number): void => {
    const at = (index + matches.length) % matches.length;
    if (!matches[at]) return;
    setCurrent(at);
    reveal(matches[at].start, ".current");
  };
  useLayoutEffect(() => showMatch(0), [matches]);

  const [from = 0, to = 0] = [source.lines[shown.start]?.start, source.lines[shown.end - 1]?.end];
  const highlights = [
    ...located.flatMap((found): Highlight[] => (found ? [{ ...found.passage, kind: "passage" }] : [])),
    ...located.flatMap((found): Highlight[] => (found?.words ? [{ ...found.words, kind: "words" }] : [])),
    ...matches.flatMap((match, at): Highlight[] =>
      match.end > from && match.start < to ? [{ ...match, kind: at === current ? "current" : "match" }] : [],
    ),
  ];
  const unread = copy.document?.unread ?? [];
  const total = `${number(matches.length)}${matches.length === matchesMax ? "+" : ""}`;
  return (
    <div class="source">
      <div class="find">
        <TextBox
          name="Find in the source"
          Icon={Search}
          value={wanted}
          onChange={setWanted}
          onEnter={({ shiftKey }) => showMatch(current + (shiftKey ? -1 : 1))}
        />
        <output>{wanted.trim() && (matches.length > 0 ? `${number(current + 1)} of ${total}` : "No match")}</output>
        {[ChevronUp, ChevronDown].map((Icon, isNext) => (
          <button
            key={isNext}
            type="button"
            class="icon"
            title={isNext ? "Next match" : "Previous match"}
            disabled={matches.length === 0}
            onClick={() => showMatch(current + (isNext ? 1 : -1))}
          >
            <Icon size={16} />
          </button>
        ))}
      </div>
      {passages[0] && !first && (
        <div class="aside">
          The judge's passage is not in this copy word for word: <q dir="auto">{passages[0].text}</q>
        </div>
      )}
      {copy.truncated && (
        <p class="aside warning">Only the start of this source is kept. Reverify to fetch it again.</p>
      )}
      {unread.length > 0 && (
        <details class="aside">
          <summary class="warning">Some of it was not read</summary>
          {unread
            .slice(0, unreadShownMax)
            .map(({ reason }) => reason)
            .join("; ")}
          {unread.length > unreadShownMax && `; and ${number(unread.length - unreadShownMax)} more parts`}
        </details>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={box} class="source-text" tabIndex={0} onScroll={onScroll}>
        <SourceLines source={source} shown={shown} highlights={highlights} />
      </div>
      {shown.end - shown.start < source.lines.length && (
        <label class="position">
          <span>{number(source.lines.length)} lines</span>
          <input
            type="range"
            aria-label="Position in the source"
            max={source.lines.length - 1}
            value={centre}
            onInput={({ currentTarget }) => reveal((source.lines[currentTarget.valueAsNumber] as Line).start)}
          />
        </label>
      )}
    </div>
  );
}

function plainDocument(text = ""): Pick<Document, "blocks"> {
  return { blocks: text.split("\n").map((line) => ({ kind: "paragraph", text: line, scope: [] })) };
}

interface View {
  line: number;
  /** How far below the top of the box the line is to stay. Without it, the line comes to the middle. */
  topPx?: number;
  /** Within the line, what to bring into view. The first of the selectors that matches is taken. */
  selector?: string;
}

/** Only the lines around the view are drawn. The window moves on before the reviewer scrolls to its edge. */
function useWindow({ lines }: SourceText) {
  const box = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View>({ line: 0, topPx: 0 });
  const shown = useMemo(
    () => (lines.length > 0 ? windowAround(lines, view.line) : { start: 0, end: 0 }),
    [lines, view],
  );
  useLayoutEffect(() => {
    const frame = box.current;
    const line = frame?.querySelector(`[data-line="${view.line}"]`);
    if (!frame || !line) return;
    const target =
      view.selector
        ?.split(", ")
        .map((selector) => line.querySelector(selector))
        .find(Boolean) ?? line;
    const [outer, inner] = [frame.getBoundingClientRect(), target.getBoundingClientRect()];
    frame.scrollTop += inner.top - outer.top - (view.topPx ?? Math.max(40, (outer.height - inner.height) / 2));
    if (view.topPx !== undefined) return;
    frame.scrollLeft = Math.max(0, frame.scrollLeft + (target === line ? 0 : inner.right + 32 - outer.right));
  }, [view]);
  const onScroll = (): void => {
    const frame = box.current as HTMLDivElement;
    const isNearStart = shown.start > 0 && frame.scrollTop < frame.clientHeight;
    const isNearEnd = shown.end < lines.length && frame.scrollHeight - frame.scrollTop < 2 * frame.clientHeight;
    if (!isNearStart && !isNearEnd) return;
    const { top } = frame.getBoundingClientRect();
    for (const element of frame.querySelectorAll<HTMLElement>(":not(thead) > [data-line]")) {
      const topPx = element.getBoundingClientRect().top - top;
      const line = Number(element.dataset.line);
      if (topPx >= 0) return void (line !== view.line && setView({ line, topPx }));
    }
  };
  const reveal = (offset: number, selector?: string): void => setView({ line: lineAt(lines, offset), selector });
  return { box, shown, centre: view.line, reveal, onScroll };
}
