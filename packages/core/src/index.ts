export { supersessionProblem } from "./admission.ts";
export type { AgentCharter, Charter, TopicCharter, ViewCharter } from "./charter.ts";
export {
  charterSchema,
  findAgent,
  findTopic,
  isErasable,
  isInbox,
  mayRead,
  overseers,
  publicKeysOf,
  signCharter,
} from "./charter.ts";
export { claimOf, missingClaim, textOf } from "./claims.ts";
export {
  type BoardCost,
  type Cost,
  CostFold,
  type CountedRun,
  costOf,
  distinctCalls,
  totalTokens,
  type Usage,
  usageOfEntry,
  usageOfVerdict,
} from "./cost.ts";
export {
  type DecisionBody,
  decisionKey,
  decisionProblem,
  decisionStatement,
  decisionsTopic,
  isPersonsCorrection,
  type Sealers,
  sealersOf,
} from "./decision.ts";
export { decrypt, encrypt, type KeyName, keyBytes, keyIdOf, nonceBytes } from "./encryption.ts";
export type { Draft, EntryKind, Link, Reason, Run, StoredEntry, Unreadable } from "./entry.ts";
export { addressOf, checkBody, encodeEntry, seqSchema, withoutContent } from "./entry.ts";
export type { Envelope, Header, JunkCode, Opened, SigningContext } from "./envelope.ts";
export { describeIssues, formatVersion, hasValidSignature, openRecord, saltBytes, signRecord } from "./envelope.ts";
export { BoardError, type ErrorCode, hasCode, messageOf } from "./errors.ts";
export { Fold, type Lookup, runSteps, type Steps } from "./fold.ts";
export { describeSubtask, type Subtask, upstreamOf } from "./gather-plan.ts";
export { JoinEntries } from "./join-entries.ts";
export { isJoinOpen, planJoin } from "./join-plan.ts";
export { type Json, toJson, valuesAt } from "./json.ts";
export { limits } from "./limits.ts";
export { dependenciesOf, isCorrectionOrRepair, keyId, Lineage, linkOf } from "./lineage.ts";
export { pack, unpack } from "./msgpack.ts";
export {
  builtIn,
  decodeName,
  encodeName,
  type NameKind,
  nameProblem,
  requireName,
  resourceName,
  wellFormed,
} from "./names.ts";
export type { ModelCall, Provenance, Source, ToolCall } from "./provenance.ts";
export { authorOf } from "./provenance.ts";
export type { BoardRecord, EntryRecord, Junk, StoredMessage } from "./record.ts";
export { decodeRecord, decryptRecord, encryptionProblem, junkRecord, readContent } from "./record.ts";
export { buildReport, type ReportItem, type Withdrawal } from "./report.ts";
export type { Progress, RulingAction, RulingTarget, StandingRuling, WorkRuling } from "./ruling.ts";
export { isOnPair, progressSchema } from "./ruling.ts";
export { type Root, Rulings } from "./rulings.ts";
export { positionsMax, queryCharactersMax, type SearchAnswer } from "./search.ts";
export { isEmptySelector, type Selector, selectorSchema, selects } from "./selector.ts";
export { createSigner, isSignedBy, type Signer, sha256 } from "./signing.ts";
export { type StaleInput, staleInputs } from "./stale-inputs.ts";
export type { Entry, Standing, StandingDetail } from "./standing.ts";
export { ascending, isCurrent, isHidden, Standings } from "./standing.ts";
export { describeRise, type NamedTally, type Rise, type Stats, StatsFold, type Tally } from "./stats.ts";
export { inMemory, type Store, type Stores } from "./store.ts";
export { type Address, type AddressFilter, apiPrefix, consumerName, Subjects } from "./subjects.ts";
export type {
  QueryAnswers,
  QueryInput,
  QueryMethod,
  QueryRequest,
  TaskChecks,
  TaskFailure,
  TaskState,
  TaskStatus,
} from "./task.ts";
export { querySchemas, requestKey, taskStates } from "./task.ts";
export { directSubtask, parentTask, rootTask, subtaskName, subtaskPrefix, subtasksPerBatch } from "./task-names.ts";
export { checkOf, decideState, resultCandidates } from "./task-rules.ts";
export { estimateTokens } from "./tokens.ts";
export type {
  Conflict,
  KeptEvidence,
  Note,
  Refresh,
  StoredVerdict,
  Verdict,
  VerdictKind,
  VerifierStatus,
} from "./verdict.ts";
export {
  conflictKinds,
  entryHash,
  evidenceSchema,
  isSuspect,
  isVerdictOn,
  noteSchema,
  recheckSchema,
  refreshSchema,
  sourceId,
  verdictKinds,
  verdictSchema,
  verifierStatusSchema,
} from "./verdict.ts";
export {
  awaitsRelease,
  buildView,
  declaredFilter,
  quoteForPrompt,
  type Reducer,
  renderEntry,
  type View,
  type ViewShape,
} from "./view.ts";
