export { type DecideOptions, type Decision, decide, decideOn, type FullDecision, memberKeys } from "./decide.ts";
export { isFalseDecision } from "./follower.ts";
export { serveModelMember } from "./model-thinker.ts";
export { runMember } from "./node.ts";
