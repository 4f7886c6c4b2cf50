import { runAgent } from "swarmboard";
import { prices, summaries } from "./topics.mjs";

await runAgent({
  on: prices,
  handle({ body: { symbol, open, close } }, { write }) {
    write(summaries, { symbol, changePercent: Math.round((1000 * (close - open)) / open) / 10 });
  },
});
