import { Bell, type Connection } from "@swarmboard/board";
import { messageOf, valuesAt } from "@swarmboard/core";

const refreshMs = 2000;

/** Follows the board-wide key with this agent's name on its focus topic, whose body is `{ topics: [...] }`. */
export async function followFocus(
  connection: Connection,
  topic: string,
  signal: AbortSignal,
): Promise<() => readonly string[]> {
  const { identity, subjects, log, nc } = connection.session;
  let focus: string[] = [];
  const refresh = async (): Promise<void> => {
    const { entry } = await connection.head(topic, null, identity);
    focus = valuesAt(entry?.body, "topics").filter((name) => typeof name === "string");
  };
  const changed = new Bell();
  const stopListening = connection.log.onStored(subjects.entry({ topic, task: null, key: identity }), changed.ring);
  await refresh();
  void (async (): Promise<void> => {
    // It also looks unprompted, since a retraction changes the focus without writing the key.
    for (
      await changed.wait(refreshMs, signal);
      !signal.aborted && !nc.isClosed();
      await changed.wait(refreshMs, signal)
    ) {
      await refresh().catch((error: unknown) => log.warn(`cannot read the focus: ${messageOf(error)}`));
    }
    stopListening();
  })();
  return () => focus;
}
