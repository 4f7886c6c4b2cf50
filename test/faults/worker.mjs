// The agents of the fault run, on the package as it ships. Every output names the attempt that made it.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { runAgent } from "swarmboard";

const source = new URL("sources/survey.txt", import.meta.url).href;

/** Takes a moment, as a model would, so that faults find handlers at work. */
async function attempt() {
  await sleep(Math.random() * 200);
  return randomUUID();
}

const agents = {
  finder: {
    on: "jobs",
    async handle({ body: { id, text, topic } }, { write }) {
      write(topic, { from: id, text, attempt: await attempt() }, { sources: [source] });
    },
  },
  splitter: {
    on: ["findings", "notices", "drafts"],
    async handle({ topic, body: { text, failsWithout } }, { write }) {
      const made = await attempt();
      if (failsWithout && !existsSync(failsWithout)) throw new Error("not fixed yet");
      if (topic === "drafts") return void write("summaries", { text, attempt: made });
      for (const index of [0, 1, 2]) write("parts", { text, index, attempt: made });
    },
  },
  reporter: {
    on: ["findings", "parts"],
    when: "all",
    async handle(_, { inputs, write }) {
      write("reports", { texts: [...new Set(inputs.map(({ body }) => body.text))], attempt: await attempt() });
    },
  },
  counter: {
    on: "ticks",
    async handle({ body: { id } }, { update }) {
      const made = await attempt();
      update("tallies", "total", (last) => ({ count: (last?.count ?? 0) + 1, tick: id, attempt: made }), {
        task: null,
      });
    },
  },
};

await runAgent(agents[JSON.parse(readFileSync(process.env.SWARMBOARD_CREDENTIALS, "utf8")).identity]);
