import type { ConsoleContext } from "../context.ts";
import type { CaseFile } from "./shapes.ts";

/** The conflicts reported on an entry, as seen from its side. */
export async function readConflicts(
  { state, verdicts, swarm }: ConsoleContext,
  seq: number,
): Promise<CaseFile["conflicts"]> {
  const conflicts: CaseFile["conflicts"] = [];
  for (const pair of state.conflicts.of(seq)) {
    const verdict = await verdicts.at(state.conflicts.reportedBy(pair) as number);
    const found = verdict?.conflicts?.find(({ entry }) => pair.includes(entry));
    if (!found) continue;
    const isOwnVerdict = found.entry !== seq;
    conflicts.push({
      other: pair[0] === seq ? pair[1] : pair[0],
      state: state.conflicts.stateOf(pair, swarm, state.standings()),
      kind: found.kind,
      span: isOwnVerdict ? found.span : found.otherSpan,
      otherSpan: isOwnVerdict ? found.otherSpan : found.span,
      judge: found.judge,
      settledBy: state.conflicts.settledBy(pair),
    });
  }
  return conflicts;
}
