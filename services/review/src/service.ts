import type { Connection } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { Clerk } from "./clerk.ts";
import { ReviewConsole } from "./console/console.ts";
import { Desk } from "./desk.ts";
import { swarmGauges } from "./gauges.ts";
import { answerOperator } from "./operator-line.ts";
import { watchQuotas } from "./quota-watch.ts";

export async function serveReview(reader: Connection, swarm: Swarm, signal: AbortSignal): Promise<void> {
  const clerk = new Clerk(reader, swarm);
  const desk = new Desk(clerk);
  const web = new ReviewConsole(desk);
  const loaded = web.load();
  const ended = new AbortController();
  const stopAnswering = answerOperator(reader.session, desk, web, loaded);
  let serving: Promise<void> | undefined;
  try {
    await loaded;
    reader.session.meter?.addGauges(() => swarmGauges(desk));
    void watchQuotas(reader.session, signal);
    reader.session.log.info({ position: clerk.docket.position }, "ready");
    serving = web.run(ended.signal);
    await clerk.run(signal);
  } finally {
    stopAnswering();
    ended.abort();
    await serving;
  }
}
