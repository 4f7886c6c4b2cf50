import type { Span, Verdict } from "../finding.ts";
import type { Dossier, Passage } from "../reading/dossier.ts";
import type { Part } from "../reading/parts.ts";
import type { Sentence } from "../reading/tokens.ts";

/** What every rule is given. */
export interface Case {
  part: Part;
  dossier: Dossier;
  /** The passages most like the part, the best first. */
  passages: Passage[];
}

/** A rule's reason not to call a part supported. */
export interface Objection {
  verdict: Exclude<Verdict, "supported">;
  reason: string;
  claimSpan?: Span;
  passage?: Passage;
  passageSpan?: Span;
  /** Rests on wording, which a model reads better, so a model may overrule it. */
  soft?: boolean;
}

const excerptCharsMax = 120;

export function excerpt({ text }: Sentence, { start, end }: Span): string {
  const words = text.slice(start, end).replace(/\s+/g, " ");
  return words.length > excerptCharsMax ? `${words.slice(0, excerptCharsMax)}…` : words;
}
