import type { Span } from "../finding.ts";
import { down, up } from "./lexicon.ts";
import { sentences, trim } from "./sentences.ts";
import { readSentence, type Sentence } from "./tokens.ts";

/** One statement of a claim, which gets its own evidence and verdict. */
export interface Part extends Sentence {
  /** A recommendation, an opinion or a question: only the figures in it can be wrong. */
  opinion: boolean;
  /** The whole sentence that it was cut from, which may name its subject. */
  sentence: string;
  /** The sentence's subject when this part leaves it out, as in "and hired 300 people"; otherwise empty. */
  subject: string;
}

const opinion =
  /^\W{0,4}(?:(?:i|we) (?:would |strongly |therefore |also )?)?(?:recommend(?:ation|ed)?|suggest(?:ion)?|advise|consider|next steps?|let's|let us|sure|here(?:'s| is| are))\b|\bi (?:hope|am unable|cannot|can't|apologi[sz]e)\b|\blet me know\b|\b(?:i|we) (?:think|believe|feel|recommend|should|must|ought)\b|\bin (?:my|our) (?:opinion|view)\b|\b(?:should|ought to|is worth|are worth|is recommended|is advisable)\b|\b(?:seems?|looks?|sounds?) (?:like|promising|good|great|bad)\b|\?$|建议|推荐|我们?认为|我觉得|应该|应当|值得/;
const label = /^\W{0,4}(?:recommendation|suggestion|next steps?|建议)\W{0,4}$/;
const grounds = /[:：](?!\d)| [-—–] |—|,? (?=(?:because|since|given|due to|based on|as it|as the|which)\b)|，/g;
const joints = /[;；]|，|,? (?=(?:and|but|while|whereas) )/g;
const finiteVerb =
  /\b(?:is|are|was|were|has|have|had|will|does|did|rose|fell|grew|cut|took|won|lost|sold|made|[a-z]{2,20}[^e ]ed)\b/;
const predicate = new RegExp(`^(?:and|but) (?:also )?${finiteVerb.source}`);

/** Splits a claim into sentences, a recommendation from its grounds, and a compound sentence into its clauses. */
export function* splitClaim(claim: string): Generator<Part> {
  for (const { start, end } of sentences(claim)) {
    const sentence = claim.slice(start, end);
    for (const text of splitGrounds(sentence).flatMap(splitClauses)) {
      if (!/[\p{L}\p{N}]/u.test(text)) continue;
      const read = readSentence(text);
      yield {
        ...read,
        opinion: opinion.test(read.folded),
        sentence,
        subject: predicate.test(text) ? subjectOf(sentence) : "",
      };
    }
  }
}

function subjectOf(sentence: string): string {
  return sentence.slice(0, finiteVerb.exec(sentence)?.index ?? 0).trim();
}

function splitGrounds(text: string): string[] {
  const joint = [...text.matchAll(grounds)].find(({ index }) => {
    const lead = text.slice(0, index).toLowerCase();
    return opinion.test(lead) && !label.test(lead);
  });
  if (joint) return cut(text, joint);
  const advice = /,? (?=(?:so|therefore|hence|thus) )|，/g;
  const last = [...text.matchAll(advice)].find(({ index }) => opinion.test(text.slice(index).toLowerCase()));
  return last ? cut(text, last) : [text];
}

const jointsTriedMax = 12;

function splitClauses(text: string): string[] {
  for (const joint of [...text.matchAll(joints)].slice(0, jointsTriedMax)) {
    const [left = "", right = ""] = cut(text, joint);
    const insideBrackets = left.split(/["“”()（）]/).length % 2 === 0;
    const next = right.split(/[,;，；]/, 1)[0] ?? "";
    if (
      !insideBrackets &&
      !joinsNouns(joint[0], left, next) &&
      isStatement(left) &&
      (isStatement(next) || (predicate.test(next) && /\d/.test(next)))
    )
      return [left, ...splitClauses(right)];
  }
  return [text];
}

/** "Smith and Jones founded it" and "a sales and marketing firm based here" are one statement each. */
function joinsNouns(joint: string, left: string, next: string): boolean {
  if (!next.startsWith("and ")) return false;
  if (/^and \p{Lu}/u.test(next) && /(?:\p{Lu}\p{L}{0,30}| he| she| they)$/u.test(left)) return true;
  const hasFigures = /\d/.test(left) && /\d/.test(next);
  return joint === " " && !hasFigures && !/^and (?:it|they|he|she|there|the|its|their) /.test(next);
}

/** Has a subject, and then a verb or a movement. */
function isStatement(text: string): boolean {
  const { folded, tokens } = readSentence(text);
  const [subject] = tokens;
  if (!subject || tokens.length < 2) return false;
  if (/\p{sc=Han}/u.test(text))
    return (
      subject.term !== up &&
      subject.term !== down &&
      !/^[同环]比/.test(text) &&
      tokens.some((t) => t.figure?.kind === "amount")
    );
  const verbAt = finiteVerb.exec(folded)?.index ?? tokens.find(({ term }) => term === up || term === down)?.start;
  return verbAt !== undefined && (verbAt > subject.start || /^(?:\w+ )?(?:it|they|he|she|there)\b/.test(folded));
}

function cut(text: string, joint: RegExpExecArray): string[] {
  const spans: Span[] = [
    { start: 0, end: joint.index },
    { start: joint.index + joint[0].length, end: text.length },
  ];
  return spans.map((span) => trim(text, span)).map(({ start, end }) => text.slice(start, end));
}
