// Amends each draft in the pool: a tenth of the budget is kept for meals.
import { runAgent } from "swarmboard";
import { planning } from "./topics.mjs";

await runAgent({
  on: planning,
  handle({ body: { goal, constraints } }, { write }) {
    write(planning, { goal, constraints: { ...constraints, eurosMax: Math.floor(constraints.eurosMax * 0.9) } });
  },
});
