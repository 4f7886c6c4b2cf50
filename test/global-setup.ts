import { findServer } from "@swarmboard/deploy";
import { chooseBroker } from "../packages/testing/src/broker-choice.ts";

export default async function setup() {
  const { kind, description } = await chooseBroker(process.env.SWARMBOARD_TEST_BROKER);
  console.log(`Test swarms get their broker from ${description}.`);
  // Workers inherit the choice, so none of them can make another.
  process.env.SWARMBOARD_TEST_BROKER = kind;
  // Tests of `up` and of clusters always use the embedded server. Install it before they race to.
  await findServer();
  // Node takes 0.2 s to load extra certificates, in each of the many processes that tests start. Only the tests on
  // real models leave this machine.
  if (!process.env.SWARMBOARD_TEST_MODEL_URL && !process.env.SWARMBOARD_TEST_NLI_MODEL) {
    delete process.env.NODE_EXTRA_CA_CERTS;
  }
}
