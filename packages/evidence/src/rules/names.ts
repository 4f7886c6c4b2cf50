import type { Dossier } from "../reading/dossier.ts";
import { termOf } from "../reading/lexicon.ts";
import type { Token } from "../reading/tokens.ts";
import { affinity, contextOf, maxBy } from "./context.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

/** Each name in the claim must be in the evidence, in full, in part or as initials. */
export function checkNames(subject: Case): Objection[] {
  const { part, dossier } = subject;
  return nameRuns(subject).flatMap((run): Objection | [] => {
    const [first] = run;
    if (!first || run.some((token) => isKnown(subject, token)) || dossier.has(initials(part.folded, run))) return [];
    const claimSpan = { start: first.start, end: run.at(-1)?.end ?? first.end };
    const said = excerpt(part, claimSpan);
    const rival = rivalOf(subject, first);
    if (!rival) return { verdict: "unsupported", reason: `the source does not mention ${said}`, claimSpan };
    const reason = `the claim says ${said}, the source says ${excerpt(rival.passage, rival.token)}`;
    return { verdict: "contradicted", reason, claimSpan, passage: rival.passage, passageSpan: rival.token };
  });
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
        /^(?:[ -]| of | & )?$/.test(part.text.slice(previous.end, token.start));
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

const variantSearchCharsMax = 200_000;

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
  return dossier.sources.some(({ source }) =>
    patterns.some((p) => p.test(source.text.slice(0, variantSearchCharsMax))),
  );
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
  return rival && score(rival) >= 1.5 ? { passage, token: rival } : undefined;
}
