import { runAgent } from "swarmboard";
import { analyst } from "./analyst.ts";

await runAgent(analyst);
