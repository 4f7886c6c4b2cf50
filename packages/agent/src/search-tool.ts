import { type Entry, rootTask } from "@swarmboard/core";
import { z } from "zod";
import type { Context } from "./definition.ts";
import type { Tools } from "./model/tools.ts";

/** What a prompt agent may search: everything, or the task that its trigger is part of. */
export type SearchReach = "board" | "task";

/** Nobody can tell which entries the model used, so the answer relies on all that the tool showed it. */
export function searchTool(
  view: Context["view"],
  topics: string[],
  reach: SearchReach,
  trigger: Entry<unknown>,
): Tools {
  const task = reach === "board" ? undefined : trigger.task && rootTask(trigger.task);
  return {
    search: {
      description: "Find what the swarm already knows. Returns the entries that best match, best first.",
      inputSchema: z.object({ query: z.string().describe("A question, or some words.") }),
      async execute({ query }: { query: string }) {
        const { text } = await view({ query, task, topics, filter: ({ seq }) => seq !== trigger.seq, cite: true });
        return text || "No entries match.";
      },
    },
  };
}
