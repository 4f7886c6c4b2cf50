// A judge of the user's own, loaded from a JavaScript module.
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { describeIssues, isSuspect, messageOf, verdictKinds } from "@swarmboard/core";
import { renderDocument } from "@swarmboard/sources";
import { z } from "zod";
import {
  type CheckOptions,
  type Evidence,
  type Judge,
  leastTrusted,
  type PartFinding,
  unknownRisk,
  type Verdict,
} from "./finding.ts";
import { JudgeError } from "./judge-error.ts";

/** The default export of a judge's module. If `check` throws, the claim waits and is tried again. */
export interface CustomJudge {
  /** Goes into each verdict. The default is the file's name. */
  name?: string;
  check(
    claim: string,
    evidence: (Evidence & { text: string })[],
    options: CheckOptions,
  ): CustomFinding | Promise<CustomFinding>;
}

export interface CustomFinding {
  verdict: Verdict;
  reason: string;
  /** From 0 to 1. The default is 0 for `supported`, 0.5 for `unverifiable` and 1 otherwise. */
  risk?: number;
  /** The `id` of the evidence that decided it. The default is the least trusted one. */
  evidenceId?: string;
  passage?: string;
}

const findingSchema = z.object({
  verdict: z.enum(verdictKinds).exclude(["outdated"]),
  reason: z.string(),
  risk: z.number().min(0).max(1).optional(),
  evidenceId: z.string().optional(),
  passage: z.string().optional(),
});

const defaultRisks = { supported: 0, unverifiable: unknownRisk, unsupported: 1, contradicted: 1 };

export async function loadJudge(path: string): Promise<Judge> {
  const module = await import(pathToFileURL(path).href).catch((cause: unknown) => {
    throw new JudgeError("bad_config", `The judge ${path} could not be loaded: ${messageOf(cause)}`, { cause });
  });
  const custom: CustomJudge | undefined = module.default;
  if (typeof custom?.check !== "function") {
    throw new JudgeError("bad_config", `The default export of ${path} must be an object with a "check" function.`);
  }
  const name = `module:${custom.name ?? basename(path)}`;
  return {
    name,
    async check(claim, evidence, options = {}) {
      const withText = evidence.map((item) => ({ ...item, text: renderDocument(item.document) }));
      let given: unknown;
      try {
        given = await custom.check(claim, withText, options);
      } catch (cause) {
        options.signal?.throwIfAborted();
        throw new JudgeError("model_unavailable", `The judge ${name} failed: ${messageOf(cause)}`, { cause });
      }
      const parsed = findingSchema.safeParse(given);
      if (!parsed.success) {
        throw new JudgeError("bad_config", `The judge ${name} returned no finding: ${describeIssues(parsed.error)}`);
      }
      const { verdict, reason, risk = defaultRisks[verdict], passage } = parsed.data;
      const evidenceId = (evidence.find(({ id }) => id === parsed.data.evidenceId) ?? leastTrusted(evidence))?.id;
      const part: PartFinding = { text: claim, verdict, risk, reason, evidenceId, passage };
      return { verdict, suspect: isSuspect(verdict), risk, reason, parts: [part], judge: name };
    },
    async close() {},
  };
}
