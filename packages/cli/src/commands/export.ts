import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Connection } from "@swarmboard/board";
import type { Command } from "commander";
import type { SwarmOption } from "../access.ts";
import { swarmCommand } from "../options.ts";
import { counted, plain } from "../terminal.ts";

export function registerExport(program: Command): void {
  swarmCommand(program, "export", "Write the whole board and its checkpoints as JSON Lines, for an audit offline")
    .argument("[file]", "where to write it (default: standard output)")
    .action(async (file: string | undefined, options: SwarmOption) => {
      const { asOperator } = await import("../access.ts");
      const { exportLines, readHistory } = await import("@swarmboard/audit");
      const { isErasable } = await import("@swarmboard/core");
      const exportFrom = async (connection: Connection): Promise<void> => {
        const history = await readHistory(connection, { withKeys: false });
        async function* text(): AsyncGenerator<string> {
          for await (const line of exportLines(history, () => connection.session.signing())) yield `${line}\n`;
        }
        if (file === undefined || file === "-") return pipeline(text, process.stdout, { end: false });
        await writeWhole(file, text());
        console.error(`Wrote ${counted(history.heading.position, "message")} to ${plain(file)}.`);
        if (isErasable(connection.charter))
          console.error('Encrypted entries stay encrypted in it, without their keys. "swarmboard read" shows content.');
      };
      await asOperator(options, exportFrom, { allowsLoss: true });
    });
}

/** An export that fails leaves an earlier file of that name as it was. */
async function writeWhole(path: string, text: AsyncIterable<string>): Promise<void> {
  const { BoardError, messageOf } = await import("@swarmboard/core");
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(text, createWriteStream(partial, { flags: "wx", flush: true }));
    await rename(partial, path);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {});
    if (cause instanceof BoardError) throw cause;
    throw new BoardError("bad_argument", `Cannot write ${path}: ${messageOf(cause)}.`, { cause });
  }
}
