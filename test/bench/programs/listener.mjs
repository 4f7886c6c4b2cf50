// Tells its parent how long each of COUNT messages took to reach a handler. Both read the system's monotonic clock.
import { jetstream } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { runAgent } from "swarmboard";

const delaysMs = [];

function arrive({ sentNs }) {
  delaysMs.push(Number(process.hrtime.bigint() - BigInt(sentNs)) / 1e6);
  if (delaysMs.length === Number(process.env.COUNT)) process.send(delaysMs.splice(0));
}

process.send("ready");
if (process.env.RAW_URL) {
  const consumer = await jetstream(await connect({ servers: process.env.RAW_URL })).consumers.get("RAW", "reader");
  await consumer.consume({
    callback(message) {
      arrive(message.json());
      message.ack();
    },
  });
} else {
  await runAgent({ on: "timed", handle: ({ body }) => arrive(body) });
}
