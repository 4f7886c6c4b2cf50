import type { Passage } from "../reading/dossier.ts";
import type { Part } from "../reading/parts.ts";
import type { Sentence, Token } from "../reading/tokens.ts";
import { agreement } from "./agreement.ts";
import { type Case, excerpt, type Objection } from "./objection.ts";

const everyDay = /\b(?:daily|every day|(?:7|seven) days a week)\b|每天|每日/;
const makesException =
  /\b(?:except|exception|var(?:y|ies|ying)|extended|different|earlier|later|shorter|longer|closed|rang(?:es?|ing)|most|typically|generally)\b|除/;
const week = [0, 1, 2, 3, 4, 5, 6];

/** "9 to 5, Monday to Friday" claims those hours for every day between, though it names only two. */
export function checkSchedule({ part, dossier }: Case): Objection[] {
  const claimed = ofKind(part, "time");
  const hasSpan = claimed.some(({ end }, at) =>
    /^ ?(?:-|to|and|until|till|through|至|到) ?$/.test(part.folded.slice(end, claimed[at + 1]?.start ?? end)),
  );
  if (!hasSpan || makesException.test(part.sentence.toLowerCase())) return [];
  return daysOf(part).flatMap((day): Objection | [] => {
    const rows = dossier.search([`#weekday${day}`], 4).filter(isTimetableRow);
    const unclaimed = (row: Passage): Token | undefined =>
      ofKind(row, "time").find(
        ({ figure }) => !claimed.some((token) => token.figure && figure && agreement(token.figure, figure) !== "none"),
      );
    const [passage] = rows;
    const passageSpan = passage && rows.every(unclaimed) ? unclaimed(passage) : undefined;
    if (!passage || !passageSpan) return [];
    const dayName = excerpt(passage, ofKind(passage, "weekday")[0] ?? passageSpan);
    const reason = `the source gives other hours for ${dayName}: ${excerpt(passage, passageSpan)}`;
    return { verdict: "contradicted", reason, passage, passageSpan };
  });
}

function isTimetableRow(passage: Passage): boolean {
  return ofKind(passage, "weekday").length === 1 && ofKind(passage, "time").length === 2;
}

function daysOf(part: Part): number[] {
  if (everyDay.test(part.folded)) return week;
  const named = ofKind(part, "weekday");
  const days = named.flatMap((token, at) => {
    const [first, next] = [token.figure?.value ?? 0, named[at + 1]];
    const isRange = next && /^ ?(?:-|to|through|thru|until|至|到) ?$/.test(part.folded.slice(token.end, next.start));
    const length = isRange ? ((next.figure?.value ?? 0) - first + 7) % 7 : 0;
    return week.slice(0, length + 1).map((step) => (first + step) % 7);
  });
  return [...new Set(days)];
}

function ofKind({ tokens }: Sentence, kind: "time" | "weekday"): Token[] {
  return tokens.filter(({ figure }) => figure?.kind === kind);
}
