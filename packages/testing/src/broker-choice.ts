import { BoardError } from "@swarmboard/core";
import { type BrokerLauncher, brokerImage, launchEmbeddedBroker } from "@swarmboard/deploy";
import { findContainerProblem, launchContainerBroker } from "./container-broker.ts";

export interface BrokerChoice {
  kind: "testcontainers" | "embedded";
  /** Which it is and why, for people. */
  description: string;
  launch: BrokerLauncher;
}

/** `wanted` is the value of SWARMBOARD_TEST_BROKER. A broker that is asked for by name never falls back. */
export async function chooseBroker(
  wanted: string | undefined,
  findProblem = findContainerProblem,
): Promise<BrokerChoice> {
  const embedded = (why: string): BrokerChoice => ({
    kind: "embedded",
    description: `the embedded server, because ${why}`,
    launch: launchEmbeddedBroker,
  });
  if (wanted === "embedded") return embedded("SWARMBOARD_TEST_BROKER says so");
  if (wanted && wanted !== "testcontainers") {
    const expected = 'expected "testcontainers" or "embedded"';
    throw new BoardError("bad_config", `SWARMBOARD_TEST_BROKER is ${JSON.stringify(wanted)}; ${expected}.`);
  }
  const problem = await findProblem();
  if (!problem) {
    return { kind: "testcontainers", description: `testcontainers (${brokerImage})`, launch: launchContainerBroker };
  }
  if (!wanted) return embedded(problem);
  throw new BoardError("broker_missing", `SWARMBOARD_TEST_BROKER asks for testcontainers, but ${problem}.`);
}

let choice: Promise<BrokerChoice> | undefined;

/** Chooses once in a process. */
export const launchTestBroker: BrokerLauncher = async (request) => {
  choice ??= chooseBroker(process.env.SWARMBOARD_TEST_BROKER);
  return (await choice).launch(request);
};
