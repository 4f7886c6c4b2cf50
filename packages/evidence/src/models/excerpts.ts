import { type Dossier, neighbour, type Passage } from "../reading/dossier.ts";
import type { Part } from "../reading/parts.ts";
import { addressesJudge } from "../reading/steering.ts";
import { readSentence, termsOf } from "../reading/tokens.ts";

const hitsMax = 12;
const reachSentences = 40;

/**
 * What a model is shown, the most relevant first: the best passage, those that add the words it lacks, the next
 * best, and then their surroundings, up to `charsMax`. A short source is shown whole.
 */
export function chooseExcerpts(part: Part, dossier: Dossier, charsMax: number): Passage[] {
  const terms = termsOf(part);
  const hits: Passage[] = [];
  for (let wanted = terms; hits.length < 4; ) {
    const [hit] = dossier.search(wanted, 1);
    if (!hit) break;
    hits.push(hit);
    wanted = wanted.filter((term) => !hit.tokens.some((token) => token.term === term));
  }
  const [best] = hits;
  if (best) hits.push(neighbour(best, -1), neighbour(best, 1));
  hits.push(...dossier.search([...terms, ...termsOf(readSentence(part.sentence))], hitsMax));
  hits.push(...dossier.openings().slice(0, hitsMax));

  const chosen: Passage[] = [];
  let room = charsMax;
  for (let distance = 0; distance <= reachSentences && room > charsMax / 20; distance++) {
    for (const passage of hits.flatMap((hit) => [neighbour(hit, -distance), neighbour(hit, distance)])) {
      if (passage.text === "" || passage.text.length > room) continue;
      if (chosen.some(({ source, at }) => source === passage.source && at === passage.at)) continue;
      if (addressesJudge(passage.folded)) continue;
      chosen.push(passage);
      room -= passage.text.length + 1;
    }
  }
  return chosen;
}

export function inReadingOrder(passages: Passage[]): Passage[] {
  const sources = [...new Set(passages.map(({ source }) => source))];
  return passages.toSorted((a, b) => sources.indexOf(a.source) - sources.indexOf(b.source) || a.at - b.at);
}
