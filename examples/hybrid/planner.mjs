// Drafts a plan in the pool. When the treasurer has answered, seeds the task's goal and constraints.
import { runAgent } from "swarmboard";
import { goals, planning, requests } from "./topics.mjs";

await runAgent({
  on: [requests, planning],
  handle({ topic, writer, body }, { write }) {
    if (topic === requests.name) {
      const { city, nights, euros } = body;
      write(planning, { goal: { city, nights }, constraints: { eurosMax: euros, starsMin: 3 } });
    } else if (writer === "treasurer") {
      write(goals, body);
    }
  },
});
