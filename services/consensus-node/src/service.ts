import { createModel } from "@swarmboard/agent";
import type { Connection } from "@swarmboard/board";
import { serveMember } from "@swarmboard/consensus-runtime";
import { readEndpoint } from "@swarmboard/model";
import { marksOnlyThinker, modelThinker } from "./model-thinker.ts";

export async function serveModelMember(connection: Connection, signal: AbortSignal): Promise<void> {
  // Fails now, and says why, rather than abstaining from every question.
  readEndpoint(process.env);
  const kept = new Set<string>();
  const keep = async ({ template }: { template: string }): Promise<void> => {
    if (kept.has(template)) return;
    kept.add(template);
    await connection.state.keepTemplate(template).catch(() => kept.delete(template));
  };
  await serveMember(
    connection,
    (modelCalls, { version }) => {
      const model = createModel({ trail: { modelCalls, toolCalls: [] }, keep });
      return version === 2 ? modelThinker(model) : marksOnlyThinker(model);
    },
    signal,
  );
}
