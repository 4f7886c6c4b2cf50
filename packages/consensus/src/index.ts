// Proof-of-Thought as a pure state machine: no I/O, clock or randomness.
export { type CertificateCheck, type MemberKeys, verifyCertificate } from "./certificate.ts";
export { applyEntry, emptyChain, isCertified, type Refusal } from "./chain.ts";
export { checkTexts, memoryBlocks } from "./checks.ts";
export { honestConduct, type Judge, type Question, type Scoring } from "./honest.ts";
export { type Duty, dutyOf, type Member, perform } from "./member.ts";
export { type Answer, type Ask, askSchema, type Charter, charterSchema, type Marks, type Message } from "./message.ts";
export { parseRecordings } from "./recording.ts";
export { type ReplayLine, type ReplayOptions, replay } from "./replay.ts";
export { type ConsensusReport, type DecisionReport, reportChain, reportConsensus } from "./report.ts";
export { membersMax, type Rules, rulesSchema } from "./rules.ts";
export type { Block, Certificate, Chain, LogEntry, Task } from "./state.ts";
