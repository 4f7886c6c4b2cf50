export { type DecideOptions, type Decision, decide, decideOn, memberKeys } from "./decide.ts";
export { serveModelMember } from "./model-thinker.ts";
export { runMember } from "./node.ts";
