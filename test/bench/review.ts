import { copyFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pause } from "@swarmboard/board";
import { hasCode } from "@swarmboard/core";
import { askReview } from "@swarmboard/operator";
import type { TestBed } from "@swarmboard/testing";
import { largeBoard } from "./large-board.ts";
import { alternate, elapsedMs, type Row } from "./measure.ts";

/** Writes an entry, and asks until review has flagged it. */
async function flagOne(swarm: TestBed): Promise<void> {
  const { seq } = await swarm.board.append("a", "a new entry");
  while ((await swarm.board.get(seq))?.standing !== "flagged") {
    await swarm.rule("flag", seq).catch((error: unknown) => {
      if (!hasCode(error, "review_unreachable", "outcome_unknown", "ruling_conflict")) throw error;
    });
  }
}

async function untilReplicas({ operator }: TestBed, count: number): Promise<void> {
  const ready = async () =>
    (await askReview(operator.session, "replicas", {})).find(({ identity }) => identity === "review")?.replicas;
  while ((await ready()) !== count) await pause(200);
}

/** How soon review rules again on a large board: after a restart, and when a standby takes over. */
export async function review({ share }: { share: number }): Promise<Row[]> {
  const size = Math.ceil(1000 * share) * 1000;
  const { swarm, build } = await largeBoard(size);
  const { local } = swarm;
  const rows: Row[] = [];
  const report = (work: string, unit: string, ours: number[]) =>
    rows.push({ work: `${size.toLocaleString("en")} entries: ${work}`, unit, ours });
  const secondsToRule = async () => (await elapsedMs(() => flagOne(swarm))) / 1000;
  let [leader] = local.replicas("review");
  report("review builds its projection", "s", [build.seconds]);
  const restart = (how: "stop" | "kill") => async () => {
    await leader[how]();
    leader = local.start("review");
    return secondsToRule();
  };
  const [stopped, killed] = await alternate(3, [restart("stop"), restart("kill")]);
  report("first ruling after a restart", "s", stopped);
  report("first ruling after kill -9 and a restart", "s", killed);
  const folder = join(local.stateFolder, "projection");
  const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  report("the projection on disk", "MB", [bytes / 1e6]);

  // The replicas take turns with two files. The second is a copy, since building it would take minutes again.
  await leader.stop();
  for (const name of readdirSync(folder)) copyFileSync(join(folder, name), join(folder, name.replace("-1.", "-2.")));
  leader = local.start("review");
  await flagOne(swarm);

  const takeOver = (signal: "SIGKILL" | "SIGSTOP") => async () => {
    await untilReplicas(swarm, 1);
    const standby = local.start("review");
    await untilReplicas(swarm, 2);
    if (signal === "SIGKILL") await leader.kill();
    else process.kill(leader.pid, signal);
    const seconds = await secondsToRule();
    await leader.kill();
    leader = standby;
    return seconds;
  };
  const [afterKill, afterFreeze] = await alternate(3, [takeOver("SIGKILL"), takeOver("SIGSTOP")]);
  report("rulings resume with a standby, the leader killed", "s", afterKill);
  report("rulings resume with a standby, the leader frozen", "s", afterFreeze);
  return rows;
}
