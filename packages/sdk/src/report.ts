import { type Board, connectionOf } from "@swarmboard/board";
import { BoardError, builtIn } from "@swarmboard/core";

/**
 * A task's outputs as one document, with numbered sources and any doubts. It holds the verifier's words, so it needs
 * the operator's key, and is for people and never for agents.
 */
export async function renderReport(
  board: Board,
  task: string,
  { format = "markdown" }: { format?: "markdown" | "html" | undefined } = {},
): Promise<string> {
  if (format !== "markdown" && format !== "html")
    throw new BoardError("bad_argument", `"format" is "markdown" or "html", and not ${JSON.stringify(format)}.`);
  if (board.identity !== builtIn.operator)
    throw new BoardError("bad_credentials", "A report needs the operator's key. Other callers use the gateway.");
  const connection = connectionOf(board);
  // Agents import this package too, and should not load the renderers.
  const operator = await import("@swarmboard/operator");
  await operator.requireReportable(connection, task);
  return operator.renderReport(connection, task, { format });
}
