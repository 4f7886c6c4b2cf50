// Copies each entry of one topic to another, after as long as a model might take.
import { setTimeout } from "node:timers/promises";
import { runAgent } from "swarmboard";

const [on, to, delayMs] = process.argv.slice(2);

await runAgent({
  on,
  async handle({ body }, { write }) {
    if (delayMs) await setTimeout(Number(delayMs));
    write(to, body);
  },
});
