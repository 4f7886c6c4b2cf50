import { BoardError } from "@swarmboard/core";

/** Atomic batches came with 2.12. */
export function requireVersion(version: string, what: string): void {
  const [major = 0, minor = 0] = version.split(".").map((part) => Number.parseInt(part, 10));
  if (major > 2 || (major === 2 && minor >= 12)) return;
  throw new BoardError(
    "broker_too_old",
    `${what} is nats-server ${version}; Swarmboard needs 2.12 or later. Upgrade it.`,
  );
}
