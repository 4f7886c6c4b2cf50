import { findServer } from "@swarmboard/deploy";
import { chooseBroker } from "../packages/testing/src/broker-choice.ts";

export default async function setup() {
  const { kind, description } = await chooseBroker(process.env.SWARMBOARD_TEST_BROKER);
  console.log(`Test swarms get their broker from ${description}.`);
  // Workers inherit the choice, so none of them can make another.
  process.env.SWARMBOARD_TEST_BROKER = kind;
  // Tests of `up` and of clusters always use the embedded server. Install it before they race to.
  await findServer();
}
