import type { Dossier } from "../reading/dossier.ts";
import { isListed, termOf } from "../reading/lexicon.ts";
import type { Sentence, Token } from "../reading/tokens.ts";
import { affinity, contextOf, maxBy } from "./context.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

const rivalAffinityMin = 1.5;
const legalForm = /^(?:Corp|Corporation|Inc|Ltd|LLC|GmbH|Labs|Group|University)$/;

/** Each name in the claim must be in the evidence, in full, in part or as initials. */
export function checkNames(subject: Case): Objection[] {
  const { part, dossier } = subject;
  const absent = nameRuns(subject).flatMap((run): Objection | [] => {
    const [first] = run;
    if (!first || dossier.has(initials(part.folded, run))) return [];
    const distinctive = run.filter((token) => run.length === 1 || !legalForm.test(excerpt(part, token)));
    if (distinctive.length === 0 || distinctive.some((token) => isKnown(subject, token)))
      return checkSurname(subject, run);
    const claimSpan = { start: first.start, end: run.at(-1)?.end ?? first.end };
    const said = excerpt(part, claimSpan);
    const rival = rivalOf(subject, first);
    if (!rival) return { verdict: "unsupported", reason: `the source does not mention ${said}`, claimSpan };
    const reason = `the claim says ${said}, the source says ${excerpt(rival.passage, rival.token)}`;
    return { verdict: "contradicted", reason, claimSpan, passage: rival.passage, passageSpan: rival.token };
  });
  return [...absent, ...checkOpening(subject), ...checkSpeaker(subject)];
}

const hanSpeaker =
  /(?<=董事长|总裁|经理|部长|主席|教授|发言人|局长|市长|院长|主任|执行官)[王李张刘陈杨黄赵吴徐孙马朱胡郭何林罗郑梁谢宋唐韩冯邓曹彭][^\P{sc=Han}也还则曾在对]{1,2}?(?=表示|称|说|指出|认为|介绍)/u;

/** Chinese has no capitals, but a common surname between a title and "said" starts a name. */
function checkSpeaker({ part, dossier }: Case): Objection[] {
  const found = hanSpeaker.exec(part.text);
  if (!found || dossier.sources.some(({ source }) => source.text.includes(found[0]))) return [];
  const claimSpan = { start: found.index, end: found.index + found[0].length };
  return [{ verdict: "unsupported", reason: `the source does not mention ${found[0]}`, claimSpan }];
}

/** "Dana Smith" where the source has "Dana Whitfield". */
function checkSurname(subject: Case, run: Token[]): Objection | [] {
  const {
    part,
    passages: [passage],
  } = subject;
  const [given, surname] = run.slice(-2);
  if (!passage || !given || !surname || isKnown(subject, surname)) return [];
  const at = passage.tokens.findIndex(({ term }) => term === given.term);
  const [known, rival] = [passage.tokens[at], passage.tokens[at + 1]];
  if (!known || rival?.name !== "proper" || rival.start !== known.end + 1) return [];
  const [claimSpan, passageSpan] = [
    { start: given.start, end: surname.end },
    { start: known.start, end: rival.end },
  ];
  const reason = `the claim says ${excerpt(part, claimSpan)}, the source says ${excerpt(passage, passageSpan)}`;
  return { verdict: "contradicted", reason, claimSpan, passage, passageSpan, soft: true };
}

/** A capital at the start of a sentence marks no name, unless the word stands where the source has one. */
function checkOpening(subject: Case): Objection[] {
  const {
    part,
    passages: [passage],
  } = subject;
  const [first, second] = part.tokens;
  if (!passage || !first || first.name || second?.name || !mayBeName(part, first) || isKnown(subject, first)) return [];
  const rival = passage.tokens.find(
    (token, at) => passage.tokens[at + 1]?.term === second?.term && (token.name || mayBeName(passage, token)),
  );
  if (!rival || part.tokens.some(({ term }) => term === rival.term)) return [];
  if (affinity(contextOf(part, first), contextOf(passage, rival)) < rivalAffinityMin) return [];
  const reason = `the claim says this of ${excerpt(part, first)}, the source of ${excerpt(passage, rival)}`;
  return [{ verdict: "unsupported", reason, claimSpan: first, passage, passageSpan: rival, soft: true }];
}

function mayBeName({ text }: Sentence, { start, end, term }: Token): boolean {
  const word = text.slice(start, end);
  const hasCommonEnding = /(?:s|ly|ing|ed|ion|ment|[ae]nce|ity|th|al|ure|ive|ship|put|ate|age)$/.test(word);
  return start === 0 && /^\p{Lu}/u.test(word) && !hasCommonEnding && !isListed(term);
}

/** Adjacent capitalised words are one name. A code stands alone. */
function nameRuns({ part }: Case): Token[][] {
  const runs: Token[][] = [];
  let previous: Token | undefined;
  for (const token of part.tokens) {
    if (token.name) {
      const joins =
        previous &&
        token.name === "proper" &&
        previous.name !== "code" &&
        /^[A-Z]/.test(part.text[previous.start] ?? "") &&
        /^(?:[ -]| of | of the | & )?$/.test(part.text.slice(previous.end, token.start));
      if (joins && previous?.name) runs.at(-1)?.push(token);
      else runs.push(joins && previous ? [previous, token] : [token]);
    }
    previous = token;
  }
  return runs;
}

function isKnown({ part, dossier, passages }: Case, token: Token): boolean {
  if (dossier.has(token.term)) return true;
  const word = part.folded.slice(token.start, token.end).replace(/[.-]/g, "");
  if (token.name === "code") {
    // "GPT-4" may be written "GPT 4", and "COVID-19" just "COVID".
    const [, letters = "", digits = ""] = /^([a-z]*)(.*)$/.exec(token.term) ?? [];
    return (
      dossier.has(termOf(letters)) &&
      (dossier.has(`#${digits}`) ||
        (letters.length > 4 &&
          !passages.some((p) => p.tokens.some((t, at) => t.term === termOf(letters) && p.tokens[at + 1]?.figure))))
    );
  }
  return hasVariant(dossier, word, part.text.slice(token.start, token.end));
}

/** "Germany" and "German"; "WHO" and "World Health Organization"; "California" and "CA". */
function hasVariant(dossier: Dossier, word: string, written: string): boolean {
  if (!/^[a-z]+$/.test(word)) return false;
  const patterns = [new RegExp(`\\b${word.slice(0, Math.max(4, word.length - 3))}`, "i")];
  if (written === written.toUpperCase() && word.length <= 6) {
    const words = [...word].map((letter) => `${letter}[a-z]{1,20}`);
    patterns.push(new RegExp(`\\b${words.join("[ -](?:(?:of|and|for|the) ){0,2}")}`, "i"));
  } else {
    patterns.push(new RegExp(`(?:, |")${word[0]?.toUpperCase()}[${word.slice(1).toUpperCase()}]\\b`));
  }
  return patterns.some((pattern) => dossier.matches(pattern));
}

function initials(folded: string, run: Token[]): string {
  return run.length > 1 ? termOf(run.map(({ start }) => folded[start]).join("")) : "";
}

/** The name that the best passage has in the same place. */
function rivalOf({ part, passages: [passage] }: Case, token: Token) {
  if (!passage) return undefined;
  const score = (other: Token): number => affinity(contextOf(part, token), contextOf(passage, other));
  const others = passage.tokens.filter(
    (t) => t.name === token.name && !part.tokens.some(({ term }) => term === t.term),
  );
  const rival = maxBy(others, score);
  return rival && score(rival) >= rivalAffinityMin ? { passage, token: rival } : undefined;
}
