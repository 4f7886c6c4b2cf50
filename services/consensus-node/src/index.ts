export { replayMiner } from "./replay-miner.ts";
export { serveModelMember } from "./service.ts";
