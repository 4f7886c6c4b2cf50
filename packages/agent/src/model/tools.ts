import { BoardError, type Json, limits, messageOf, sha256, type ToolCall, toJson, wellFormed } from "@swarmboard/core";
import type { Tool } from "ai";

/** Each is `{ description, inputSchema, execute }`, as the AI SDK's `tool` makes. */
export type Tools = Record<string, Tool>;

const valueBytesMax = 256 * 1024;
/** Leaves the other half for sources and model calls. */
const runBytesMax = limits.provenanceBytesMax / 2;
const startCharacters = 500;

/** The same tools, each adding its calls to `calls`. A failure is recorded, and the model is told of it. */
export function recordTools(tools: Tools, calls: ToolCall[]): Tools {
  const recorded = Object.entries(tools).map(([name, tool]): [string, Tool] => {
    const { execute } = tool ?? {};
    if (typeof execute !== "function" || !tool.inputSchema) {
      throw new BoardError("bad_argument", `The tool ${JSON.stringify(name)} needs "inputSchema" and "execute".`);
    }
    const run: typeof execute = async (input, options) => {
      const record = (result: unknown): void => {
        const room = Math.min(valueBytesMax, (runBytesMax - Buffer.byteLength(JSON.stringify(calls))) / 2);
        calls.push({ name, arguments: toRecord(input, room), result: toRecord(result, room) });
      };
      try {
        const result: unknown = await execute(input, options);
        record(result);
        // The SDK clones a result, and fails on one that holds a function, as a view does.
        return tool.toModelOutput ? result : JSON.parse(JSON.stringify(result) ?? "null");
      } catch (error) {
        record({ error: messageOf(error) });
        throw error;
      }
    };
    return [name, { ...tool, execute: run } as Tool];
  });
  return Object.fromEntries(recorded);
}

/** The value as the model is sent it. What provenance cannot hold is kept as its size, hash and start. */
function toRecord(value: unknown, bytesMax: number): Json {
  const text = JSON.stringify(value) ?? "null";
  const bytes = Buffer.byteLength(text);
  const data: Json | undefined = bytes <= Math.max(bytesMax, startCharacters) ? JSON.parse(text) : undefined;
  // Checked at the depth at which the provenance holds it.
  if (data !== undefined && toJson({ toolCalls: [{ data }] }, "provenance").ok) return data;
  return { cut: true, bytes, hash: sha256(text), start: wellFormed(text.slice(0, startCharacters)) };
}
