import type { BoardReader } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/swarm";
import { Clerk } from "./clerk.ts";
import { Desk } from "./desk.ts";
import { swarmGauges } from "./gauges.ts";
import { answerOperator } from "./operator-line.ts";
import { watchQuotas } from "./quota-watch.ts";

export async function serveReview(reader: BoardReader, swarm: Swarm, signal: AbortSignal): Promise<void> {
  const clerk = new Clerk(reader, swarm);
  const desk = new Desk(clerk);
  const loaded = clerk.load();
  const stopAnswering = answerOperator(reader.session, desk, loaded);
  try {
    await loaded;
    reader.session.meter?.addGauges(() => swarmGauges(desk));
    void watchQuotas(reader.session, signal);
    reader.session.log.info({ position: clerk.docket.position }, "ready");
    await clerk.run(signal);
  } finally {
    stopAnswering();
  }
}
