import type { UnscoredPart } from "../finding.ts";
import type { Dossier } from "../reading/dossier.ts";
import type { Part } from "../reading/parts.ts";

/** Decides parts that the rules left open. */
export interface ModelJudge {
  name: string;
  /** Resolves to nothing when the part is not one for this model. Throws `ModelFailure`. */
  decide(part: Part, dossier: Dossier, signal: AbortSignal | undefined): Promise<UnscoredPart | undefined>;
  close(): Promise<void>;
}

/** The model gave no answer. The message becomes the reason of an `unverifiable`, retryable verdict. */
export class ModelFailure extends Error {}
