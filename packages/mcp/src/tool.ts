import { BoardError, type Entry } from "@swarmboard/core";
import { z } from "zod";
import type { Seat } from "./seat.ts";

/** Its name and input are promises to hosts. Its description is written for a model. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  writes?: boolean;
  run(seat: Seat, input: z.output<Input>, signal: AbortSignal): Promise<string>;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}

/** Inputs that several tools share. */
export const inputs = {
  // Gemini hosts reject `exclusiveMinimum`, which `positive()` would add.
  id: z.union([z.int().min(1), z.string().regex(/^#?[1-9]\d{0,14}$/)], 'expected an id such as 42 or "#42"'),
  topics: z.array(z.string()).optional().describe("The default is the topics that you read."),
  task: z.string().optional().describe("Only this task. The default is all tasks."),
  keyTask: z.string().optional().describe("The task that the key belongs to. Leave it out for a board-wide key."),
  tokensMax: z.int().min(50).optional().describe("The budget for entries. The default is that of your view."),
};

export async function findEntry({ reader }: Seat, id: number | string): Promise<Entry> {
  const seq = Number(String(id).replace("#", ""));
  const entry = await reader.get(seq);
  if (!entry) throw new BoardError("unknown_entry", `The board has no entry #${seq}.`);
  return entry;
}
