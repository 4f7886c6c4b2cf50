import { ChevronLeft, ChevronRight } from "lucide-preact";
import { type ComponentChildren, createElement, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { covers, cutAt, type Span, splitText } from "../spans.ts";
import { type Element, parseMarkdown, type Run } from "./markdown.ts";

export interface MarkedSentence extends Span {
  part: number;
  /** The class that gives it its colour and underline. */
  tone: string;
  label: string;
  /** The words at fault. */
  fault?: Span | undefined;
}

export interface Marking {
  sentences: readonly MarkedSentence[];
  chosen: number | undefined;
  onChoose(part: number): void;
}

/** An entry can hold megabytes, which would freeze the page. */
const pageCharactersMax = 50_000;

/** An agent's text, with its Markdown rendered unless `isPlain`. Nothing in it can load, run or be followed. */
export function EntryText(props: { text: string; isPlain?: boolean; marking?: Marking }): JSX.Element {
  const { text, isPlain, marking } = props;
  const pages = useMemo(() => splitText(text, pageCharactersMax), [text]);
  const chosen = marking?.sentences.find(({ part }) => part === marking.chosen);
  // A page that the reviewer turned to holds until another sentence is chosen.
  const [turned, setTurned] = useState<{ page: number; chosen: number | undefined }>();
  const wanted =
    turned && turned.chosen === chosen?.part
      ? turned.page
      : pages.findIndex((page) => covers(page, chosen?.start ?? 0));
  const page = pages[wanted] ? wanted : 0;
  const { start, end } = pages[page] as Span;
  const elements = useMemo((): Element[] => {
    const written = text.slice(start, end);
    const plain = { tag: "p", children: [], runs: [{ text: written, start: 0, styles: [] }] };
    return (isPlain ? undefined : parseMarkdown(written)) ?? [plain];
  }, [text, start, end, isPlain]);
  const turn = (step: number) => (): void => setTurned({ page: page + step, chosen: chosen?.part });
  const tabStops = new Set<number>();
  const draw = ({ tag, value, children, runs }: Element): JSX.Element => {
    const content = [...children.map(draw), ...drawRuns(runs, start, marking, tabStops)];
    // Not real headings, so that an entry cannot pass for a part of the console's outline.
    if (/^h\d$/.test(tag)) return createElement("p", { class: `heading ${tag}`, dir: "auto" }, ...content);
    if (tag === "th" && children.every((cell) => cell.runs.length === 0)) return <td />;
    return createElement(
      tag,
      { value, dir: /^(p|li|td|th)$/.test(tag) ? "auto" : undefined },
      ...content,
    ) as JSX.Element;
  };
  return (
    <>
      {pages.length > 1 && (
        <p class="pager">
          <span>
            A long text: part {page + 1} of {pages.length}
          </span>
          <button type="button" class="icon" title="Previous part" disabled={page === 0} onClick={turn(-1)}>
            <ChevronLeft size={16} />
          </button>
          <button type="button" class="icon" title="Next part" disabled={page === pages.length - 1} onClick={turn(1)}>
            <ChevronRight size={16} />
          </button>
        </p>
      )}
      <div key={page} class="written">
        {elements.map(draw)}
      </div>
    </>
  );
}

/** Consecutive runs of one sentence share one element. A sentence in several cells has one tab stop. */
function drawRuns(
  runs: Run[],
  offset: number,
  marking: Marking | undefined,
  tabStops: Set<number>,
): ComponentChildren[] {
  const sentences = marking?.sentences ?? [];
  const edges = runs.length > 0 ? sentences.flatMap((sentence) => [sentence, sentence.fault ?? sentence]) : [];
  const groups: { sentence: MarkedSentence | undefined; content: ComponentChildren[] }[] = [];
  for (const { text, styles, isAdded, ...run } of runs) {
    const from = offset + run.start;
    for (const { start, end } of cutAt({ start: from, end: from + text.length }, isAdded ? [] : edges)) {
      const sentence = sentences.find((span) => covers(span, start));
      const styled = styles.reduceRight<ComponentChildren>(
        (inner, tag) => createElement(tag, null, inner),
        text.slice(start - from, end - from),
      );
      if (groups.length === 0 || groups.at(-1)?.sentence !== sentence) groups.push({ sentence, content: [] });
      groups.at(-1)?.content.push(sentence?.fault && covers(sentence.fault, start) ? <mark>{styled}</mark> : styled);
    }
  }
  return groups.map(({ sentence, content }) => {
    if (!sentence || !marking) return content;
    const { part, tone, label } = sentence;
    const tabIndex = tabStops.has(part) ? -1 : 0;
    tabStops.add(part);
    const press = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      marking.onChoose(part);
    };
    return (
      // biome-ignore lint/a11y/useSemanticElements: a button cannot wrap across lines
      <span
        key={part}
        role="button"
        class={`sentence ${tone}`}
        title={label}
        tabIndex={tabIndex}
        aria-pressed={part === marking.chosen}
        onClick={() => marking.onChoose(part)}
        onKeyDown={press}
      >
        {content}
      </span>
    );
  });
}
