import { runAgent } from "swarmboard";
import { analyses, summaries } from "./topics.mjs";

const unusualPercent = 10;

await runAgent({
  on: summaries,
  handle({ body: { symbol, changePercent } }, { write }) {
    const finding = Math.abs(changePercent) >= unusualPercent ? "unusual, look into it" : "an ordinary day";
    write(analyses, { text: `${symbol} moved ${changePercent}%: ${finding}.` });
  },
});
