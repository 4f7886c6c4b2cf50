// Copies each entry of one topic to another, after as long as a model might take.
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const { BENCH_SDK: sdk = "swarmboard", BENCH_START_FILE: startFile } = process.env;
const { runAgent } = await import(sdk);
const [on, to, delayMs] = process.argv.slice(2);

while (startFile && !existsSync(startFile)) await setTimeout(50);
await runAgent({
  on,
  async handle({ body }, { write }) {
    if (delayMs) await setTimeout(Number(delayMs));
    write(to, body);
  },
});
