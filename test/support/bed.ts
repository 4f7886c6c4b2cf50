import { startTestBed } from "@swarmboard/testing";
import { onTestFinished } from "vitest";

/** A swarm that is stopped when the test ends. */
export async function bed(yaml: string, options: Omit<Parameters<typeof startTestBed>[0], "yaml"> = {}) {
  const started = await startTestBed({ yaml, ...options });
  onTestFinished(started.stop);
  return started;
}

/** A promise that a test resolves by hand. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
