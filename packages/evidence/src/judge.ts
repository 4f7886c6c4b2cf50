import { conclude, type Judge } from "./finding.ts";
import { JudgeError } from "./judge-error.ts";
import { Library } from "./reading/library.ts";
import { splitClaim } from "./reading/parts.ts";
import { applyRules, rulesName } from "./rules/rules.ts";

export type JudgeConfig =
  { kind: "rules" } | { kind: "nli"; model?: string } | { kind: "llm"; url: string; model: string; apiKey?: string };

export async function createJudge(config: JudgeConfig): Promise<Judge> {
  if (config.kind !== "rules") throw new JudgeError("bad_config", `The ${config.kind} judge is not available.`);
  const library = new Library();
  return {
    async check(claim, evidence, signal) {
      const dossier = await library.open(evidence, signal);
      return conclude(
        splitClaim(claim).map((part) => applyRules(part, dossier)),
        rulesName,
      );
    },
    async close() {},
  };
}
