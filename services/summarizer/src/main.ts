import { runAgent } from "swarmboard";
import { summarizer } from "./summarizer.ts";

await runAgent(summarizer);
