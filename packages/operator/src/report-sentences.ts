// Finds, for each sentence of an output, the passages that it was checked against and any doubt about it.
import { dependenciesOf, type Entry, isSuspect, type Json, type Verdict } from "@swarmboard/core";
import type { CheckedReport, Report } from "./report.ts";

type Part = Verdict["parts"][number];

/** A sentence, or the text between two. Together they spell out their field. */
export interface Sentence {
  text: string;
  passages: { evidenceId: string; text: string }[];
  doubt?: Doubt | undefined;
}

export interface Doubt {
  /** False if the check merely could not settle it. */
  isSerious: boolean;
  text: string;
}

export interface Field {
  /** Its path in the body. Empty if the body is only a text. */
  name: string;
  sentences: Sentence[];
}

/** What the checks of an output's ancestors say about sentences that it took from them. */
interface Inherited {
  bySentence: Map<string, Omit<Sentence, "text">>;
  byFigure: Map<string, Omit<Sentence, "text">>;
}

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

export function fieldsOf(report: CheckedReport, item: Report["items"][number]): Field[] {
  const { seq, body, unreadable } = item.entry;
  if (unreadable) return [{ name: "", sentences: [{ text: `(${unreadable})`, passages: [] }] }];
  const inherited = inheritedBy(report, item);
  const own = (part: Part): Sentence => {
    const checked = checkOf(part, report.dismissed.has(seq));
    const taken = inherited.bySentence.get(part.text)?.doubt;
    return {
      text: part.text,
      ...checked,
      doubt: !checked.doubt?.isSerious && taken?.isSerious ? taken : checked.doubt,
    };
  };
  const unchecked = (text: string): Sentence[] =>
    [...segmenter.segment(text)].flatMap(({ segment }) => {
      const sentence = segment.trimEnd();
      const found =
        inherited.bySentence.get(sentence.trimStart()) ??
        figuresIn(sentence)
          .map((figure) => inherited.byFigure.get(figure))
          .find(Boolean);
      return [
        { text: sentence, passages: [], ...found },
        { text: segment.slice(sentence.length), passages: [] },
      ];
    });

  const leaves = leavesOf(body, "").map((leaf) => ({ ...leaf, at: 0, sentences: [] as Sentence[] }));
  const unplaced: Sentence[] = [];
  for (const part of report.verdicts.get(seq)?.parts.filter(({ text }) => text !== "") ?? []) {
    const leaf = leaves.find(({ text, at }) => text.includes(part.text, at));
    if (!leaf) {
      // Such as a number, which is checked together with the name of its field.
      unplaced.push(own(part), { text: "\n", passages: [] });
      continue;
    }
    const start = leaf.text.indexOf(part.text, leaf.at);
    leaf.sentences.push(...unchecked(leaf.text.slice(leaf.at, start)), own(part));
    leaf.at = start + part.text.length;
  }
  const fields = leaves.map(({ name, text, at, sentences }) => ({
    name: leaves.length === 1 && name === "text" ? "" : name,
    sentences: [...sentences, ...unchecked(text.slice(at))],
  }));
  return unplaced.length > 0 ? [...fields, { name: "as checked", sentences: unplaced }] : fields;
}

function inheritedBy(
  { entries, verdicts, dismissed }: CheckedReport,
  { entry, withdrawals }: Report["items"][number],
): Inherited {
  const inherited: Inherited = { bySentence: new Map(), byFigure: new Map() };
  const causes = new Map(withdrawals.map(({ seq, cause }) => [seq, cause]));
  const ancestors = new Set<Entry>([entry]);
  for (const item of ancestors) for (const seq of dependenciesOf(item)) ancestors.add(entries.get(seq) ?? item);
  ancestors.delete(entry);
  for (const { seq, body } of ancestors) {
    const cause = causes.get(seq);
    const parts = verdicts.get(seq)?.parts ?? [];
    const checks = parts.map((part) => ({ part, ...checkOf(part, dismissed.has(seq), `, in #${seq}`) }));
    for (const { part, ...check } of checks) {
      if (!inherited.bySentence.get(part.text)?.doubt?.isSerious) inherited.bySentence.set(part.text, check);
      const span = check.doubt?.isSerious && part.claimSpan;
      for (const figure of span ? figuresIn(part.text.slice(span.start, span.end)) : [])
        inherited.byFigure.set(figure, check);
    }
    // Where no sentence is singled out, the withdrawal touches them all.
    if (!cause || checks.some(({ doubt }) => doubt?.isSerious)) continue;
    const doubt = { isSerious: true, text: `repeats #${seq}, which is ${cause}` };
    for (const { segment } of leavesOf(body, "").flatMap(({ text }) => [...segmenter.segment(text)])) {
      const sentence = segment.trim();
      if (sentence)
        inherited.bySentence.set(sentence, { passages: inherited.bySentence.get(sentence)?.passages ?? [], doubt });
    }
  }
  return inherited;
}

function checkOf(part: Part, isDismissed: boolean, where = ""): Omit<Sentence, "text"> {
  const { verdict, reason, quotations, evidenceId, passage } = part;
  const passages = quotations?.length ? quotations : evidenceId && passage ? [{ evidenceId, text: passage }] : [];
  if (verdict === "supported" || isDismissed) return { passages };
  return { passages, doubt: { isSerious: isSuspect(verdict), text: `${verdict}${where}: ${reason}` } };
}

function figuresIn(text: string): string[] {
  return text.match(/\p{Nd}+(?:[.,]\p{Nd}+)*%?/gu) ?? [];
}

function leavesOf(value: Json, name: string): { name: string; text: string }[] {
  if (typeof value !== "object" || value === null) return [{ name, text: String(value) }];
  const label = (key: string): string => (Array.isArray(value) ? String(Number(key) + 1) : key);
  return Object.entries(value).flatMap(([key, item]) => leavesOf(item, name ? `${name} ${label(key)}` : label(key)));
}
