import { BoardError, textOf } from "@swarmboard/core";
import { type Route, route } from "@swarmboard/http";
import { z } from "zod";
import type { ConsoleContext } from "../context.ts";
import { requireLink } from "./case-file.ts";
import { seqText } from "./shapes.ts";

/** Parsing shares a thread with review, so longer text is answered as it is. */
const parsedCharactersMax = 200_000;

const input = z.strictObject({
  seq: seqText,
  tool: z.string().optional().describe("The results of its calls to this tool, in place of its body."),
});

const output = z.object({
  text: z.string(),
  document: z.unknown().optional().describe("The text as the judge parsed it. Missing if it is very long."),
});

/** A claim is also judged against tool results and the entries that it relies on. Those are on the board. */
export function groundsRoute(context: ConsoleContext): Route {
  const spec = { path: "/api/entries/:seq/evidence", operation: "getEntryEvidence", summary: "An entry as evidence" };
  return route({ method: "GET", ...spec, input, output }, async ({ seq, tool }) => {
    await requireLink(context, seq);
    const entry = await context.connection.stored(seq);
    const results = entry?.provenance.toolCalls.filter(({ name }) => name === tool).map(({ result }) => result) ?? [];
    if (tool !== undefined && results.length === 0)
      throw new BoardError("unknown_entry", `#${seq} has no result of the tool ${JSON.stringify(tool)}.`);
    const texts = (tool === undefined ? [entry?.body ?? null] : results).map(textOf);
    const text = texts.join("\n\n");
    if (text.length > parsedCharactersMax) return { text };
    const { parseText } = await import("@swarmboard/sources");
    const parsed = texts.map(parseText);
    return {
      text,
      document: { blocks: parsed.flatMap(({ blocks }) => blocks), unread: parsed.flatMap(({ unread }) => unread) },
    };
  });
}
