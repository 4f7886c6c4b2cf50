import { findServer } from "@swarmboard/swarm";

/** Installs the broker once, before tests race to do it. */
export default async function setup() {
  await findServer();
}
