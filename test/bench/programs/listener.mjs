// Reports how long each of COUNT messages took to reach a handler. Sender and handler read the system's monotonic clock.
import { createConnection } from "node:net";
import { jetstream } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";

const count = Number(process.env.COUNT);
const report = createConnection(Number(process.env.REPORT_PORT), "127.0.0.1").unref();
const delaysMs = [];

function arrive({ sentNs }) {
  delaysMs.push(Number(process.hrtime.bigint() - BigInt(sentNs)) / 1e6);
  if (delaysMs.length === count) report.write(`${JSON.stringify(delaysMs.splice(0))}\n`);
}

if (process.env.RAW_URL) {
  const consumer = await jetstream(await connect({ servers: process.env.RAW_URL })).consumers.get("RAW", "reader");
  await consumer.consume({
    callback(message) {
      arrive(message.json());
      message.ack();
    },
  });
} else {
  const { runAgent } = await import(process.env.BENCH_SDK);
  await runAgent({ on: "timed", handle: ({ body }) => arrive(body) });
}
