import type { Evidence } from "../finding.ts";
import { splitSentences } from "../reading/claim.ts";
import { EvidenceIndex, type Hit } from "../reading/evidence-index.ts";
import { narrowTables } from "../reading/long-tables.ts";
import { missingFigures } from "../rules/missing-figures.ts";

/** What an entailment model is shown for one sentence. */
export interface Premises {
  /** The sentence's place in the claim. */
  at: number;
  /** A short premise is quick and sharp. The long one is tried next, for a sentence that draws on several passages. */
  texts: string[];
  evidenceId: string;
  passage: string;
  /** Some of the evidence was not read, so an absence proves nothing. */
  isIncomplete: boolean;
}

const premiseChars = [500, 1400];
const hitsMax = 12;

/** Premises for the sentences at these places. A model cannot clear a figure that the evidence lacks, so that gets none. */
export function premisesFor(claim: string, given: Evidence[], places: number[]): Premises[] {
  const evidence = narrowTables(claim, given);
  const sentences = splitSentences(claim);
  return places.flatMap((at): Premises | [] => {
    const sentence = sentences[at];
    if (sentence?.kind !== "sentence") return [];
    const cited = evidence.filter(({ citation }) => citation !== undefined && sentence.citations.includes(citation));
    const relevant = cited.length > 0 ? cited : evidence;
    const index = new EvidenceIndex(relevant);
    const hits = index.search(sentence.text, hitsMax).filter(({ isUnasserted }) => !isUnasserted);
    const [best] = hits;
    if (!best || missingFigures(sentence.text, relevant).length > 0) return [];
    // One kind of evidence at a time, so that the part names the kind that decided it.
    const alike = hits.filter((hit) => hit.evidence.kind === best.evidence.kind);
    return {
      at,
      texts: [...new Set(premiseChars.map((charsMax) => premiseOf(alike, charsMax)))],
      evidenceId: best.evidence.id,
      passage: best.text.slice(0, premiseChars.at(-1)),
      isIncomplete: index.gap !== undefined,
    };
  });
}

/** The best passages and then their neighbours, as many as fit, in reading order and under their headings. */
function premiseOf(hits: Hit[], charsMax: number): string {
  const documents = [...new Set(hits.map(({ index }) => index))];
  const around = (some: Hit[]): Hit[] =>
    some.flatMap((hit) => [0, -1, 1].map((step) => ({ ...hit, at: hit.at + step })));
  const chosen = new Map<number, string>();
  let room = charsMax;
  for (const { index, at } of [...around(hits.slice(0, 1)), ...hits, ...around(hits)]) {
    const passage = index.passages[at];
    const place = documents.indexOf(index) * 2 ** 32 + at;
    if (!passage || passage.isUnasserted || chosen.has(place)) continue;
    const text = [...passage.scope, passage.text].join(": ");
    if (text.length > room && chosen.size > 0) continue;
    chosen.set(place, text);
    room -= text.length + 1;
  }
  return [...chosen]
    .sort(([a], [b]) => a - b)
    .map(([, text]) => text)
    .join(" ");
}
