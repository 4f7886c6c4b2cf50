// Faults that take several steps. Each only provokes and records: the checker judges what came of it.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Bell, boardOf, pause, StreamLog, untilIdle } from "@swarmboard/board";
import { servicesOf } from "@swarmboard/config";
import { hasCode } from "@swarmboard/core";
import { applySwarm } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { until } from "../support/cluster.ts";
import type { Fault, scenarios } from "./schedule.ts";
import { reviewLeader, type Stage, startReplica } from "./stage.ts";

export const scenarioSteps: Record<(typeof scenarios)[number], (stage: Stage, fault: Fault) => Promise<void>> = {
  /** Every service of an idle swarm is killed and started again, and its swarm.yaml applied. */
  async restart_idle(stage) {
    const { local, operator, admin, history } = stage;
    const services = servicesOf(local.swarm);
    const idle = () => untilIdle(operator, () => new Set(services.map(({ identity }) => identity)), 180_000);
    const verdicts = new StreamLog(admin, admin.subjects.verdictStream);
    const ends = async () => ({
      board: await operator.log.position(),
      verdicts: (await verdicts.last(admin.subjects.verdict()))?.seq ?? 0,
    });
    const release = await stage.workload.hold();
    try {
      await idle();
      const before = await ends();
      const replicas = services.flatMap(({ identity }) => local.replicas(identity));
      await Promise.all(replicas.map((replica) => replica.kill()));
      await Promise.all([apply(stage), ...replicas.map(({ program }) => startReplica(stage, program.label))]);
      await reviewLeader(stage);
      // The progress that `idle` reads may still be the last leader's, so the new one is given time to go wrong.
      await pause(1500);
      await idle();
      history.restarts.push({ before, after: await ends() });
    } finally {
      release();
    }
  },

  /** A draft is retracted and restored, a person corrects its summary, and review's leader is replaced. */
  async correct_output(stage) {
    const draft = await postDraft(stage);
    await summaryOf(stage, draft);
    await rule(stage, "retract", draft.seq);
    await rule(stage, "restore", draft.seq);
    await correct(stage, (await summaryOf(stage, draft)).seq);
    await (await reviewLeader(stage)).kill();
    await startReplica(stage, "review");
  },

  /** A draft is corrected while the agent that summarised it is out of swarm.yaml. */
  async remove_agent(stage, { lastsMs }) {
    const { local } = stage;
    const whole = local.swarm;
    const { splitter, ...agents } = whole.agents;
    const draft = await postDraft(stage);
    await summaryOf(stage, draft);
    await Promise.all(local.replicas("splitter").map((replica) => replica.kill()));
    await apply(stage, { ...whole, agents });
    await until("the removal to be in force", () => !local.swarm.agents.splitter);
    await correct(stage, draft.seq);
    await pause(lastsMs);
    await apply(stage, whole);
    const isBack = () => local.replicas("splitter").filter(({ pid }) => stage.ready.has(pid)).length;
    await until("the agent to be back", () => isBack() === splitter.replicas);
  },

  /** A trigger fails until it is parked, and is then retried twice at once. */
  async retry_twice(stage) {
    const { local, operator } = stage;
    const failsWithout = join(local.stateFolder, `fixed-${stage.history.faults.length}`);
    const draft = await postDraft(stage, { failsWithout });
    await until("the draft to be parked", async () => (await operator.state.parked()).length > 0);
    await writeFile(failsWithout, "");
    await Promise.allSettled([0, 1].map(() => askReview(operator.session, "retry", { triggers: [draft.seq] })));
    await summaryOf(stage, draft);
  },

  /** Review's leader is killed as the order to erase an entry is stored, or as its ruling is. */
  async interrupt_erasure(stage, { aim }) {
    const { admin, operator, workload } = stage;
    const leak = await boardOf(operator).append("leaks", { text: "a secret" });
    const [stream, subject] =
      aim < 0.5
        ? [admin.subjects.verdictStream, admin.subjects.note]
        : [admin.subjects.boardStream, admin.subjects.standing];
    const release = await workload.hold();
    try {
      const leader = await reviewLeader(stage);
      const stored = new Bell();
      const stopListening = new StreamLog(admin, stream).onStored(subject, stored.ring);
      const asked = workload.erase(operator.session, { seq: leak.seq, body: { text: "a secret" } });
      await Promise.race([stored.wait(10_000), asked]).finally(stopListening);
      await leader.kill();
      await Promise.all([asked, startReplica(stage, "review")]);
    } finally {
      release();
    }
  },

  /** The board is filled to its quota, a person rules, and the quota is raised. */
  async fill_board(stage, { lastsMs }) {
    const { admin, operator } = stage;
    const { config, state } = await operator.log.info();
    await admin.call(`STREAM.UPDATE.${config.name}`, { ...config, max_bytes: state.bytes + 512 * 1024 });
    const fillers: number[] = [];
    for (const bytes of [65_536, 4096, 0]) {
      try {
        while (true) fillers.push((await boardOf(operator).append("padding", { pad: "x".repeat(bytes) })).seq);
      } catch (error) {
        if (!hasCode(error, "board_full")) throw error;
      }
    }
    // Together these are larger than the room that the last filler left.
    for (const seq of fillers.slice(0, 3)) await rule(stage, "retract", seq);
    await pause(lastsMs);
    await apply(stage);
  },
};

function apply({ local, url }: Stage, swarm = local.swarm) {
  return applySwarm(swarm, { url, stateFolder: local.stateFolder });
}

function postDraft({ operator }: Stage, more = {}) {
  return boardOf(operator).append("drafts", { text: "first draft", ...more });
}

function summaryOf({ operator }: Stage, { task }) {
  return until(`the summary in task ${task}`, async () => {
    const { entries } = await operator.read({ topics: ["summaries"], task });
    return entries.find(({ standing }) => standing === "live");
  });
}

function rule({ operator, workload }: Stage, action: "retract" | "restore", seq: number) {
  const ask = (reviewer: string) =>
    askReview(operator.session, "decide", { action, selector: { seqs: [seq] }, reviewer });
  return workload.record(action, async (id) => (await ask(id)).written, seq);
}

function correct({ operator, workload }: Stage, seq: number) {
  const ask = (id: string) => askReview(operator.session, "correct", { seq, body: { id, text: id }, reviewer: id });
  return workload.record("correct", async (id) => (await ask(id)).written, seq);
}
