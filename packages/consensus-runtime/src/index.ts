export { type DecideOptions, type Decision, decide, decideOn, type FullDecision, memberKeys } from "./decide.ts";
export { isFalseDecision } from "./follower.ts";
export { runMember, serveMember } from "./node.ts";
