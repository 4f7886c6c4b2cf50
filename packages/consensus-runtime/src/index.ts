export { type DecideOptions, type Decision, decide, decideOn, type FullDecision, memberKeys } from "./decide.ts";
export { isFalseDecision, readDecision, readDecisions } from "./ledgers.ts";
export { runMember, serveMember } from "./node.ts";
