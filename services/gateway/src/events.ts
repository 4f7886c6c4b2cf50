import { PassThrough, type Readable } from "node:stream";
import { BoardError, messageOf, type TaskStatus } from "@swarmboard/core";
import { statusShape } from "./shapes.ts";

/** Proxies close a connection that stays silent. */
const keepAliveMs = 15_000;

/**
 * Server-sent events: a `status` now and after each change. Each is whole, so a client that reconnects has missed
 * nothing that still holds. The stream ends when the task is cancelled, or with a `failure` if the gateway fails.
 */
export function statusEvents(statuses: AsyncIterable<TaskStatus>): Readable {
  const stream = new PassThrough();
  const timer = setInterval(() => stream.writableNeedDrain || stream.write(":\n\n"), keepAliveMs);
  // Resolves when the text is taken, so a client that reads slowly skips statuses and fills no buffer.
  const send = (event: string, data: object): Promise<unknown> =>
    new Promise((resolve) => stream.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`, resolve));
  const forward = async (): Promise<void> => {
    for await (const status of statuses) {
      await send("status", statusShape.parse(status));
      if (status.state === "cancelled") return;
    }
  };
  stream.once("close", () => clearInterval(timer));
  void forward()
    .catch((error: unknown) =>
      send("failure", { code: error instanceof BoardError ? error.code : "service_failed", message: messageOf(error) }),
    )
    .finally(() => {
      clearInterval(timer);
      stream.end();
    });
  return stream;
}
