// The public exports of `swarmboard`. Each one is a promise: later releases keep it working.
export {
  type Agent,
  type Context,
  defineAgent,
  type Model,
  type Prompt,
  prompt,
  type RunOptions,
  runAgent,
} from "@swarmboard/agent";
export type {
  Board,
  ConnectOptions,
  Head,
  Query,
  Reading,
  ResultOptions,
  SearchOptions,
  SearchResult,
  SubmitOptions,
  Submitted,
  TaskResult,
  Topic,
  ViewOptions,
  WriteOptions,
  Written,
} from "@swarmboard/board";
export { ConflictError, connect, TaskError, topic } from "@swarmboard/board";
export { type Certificate, type Thinker, verifyCertificate } from "@swarmboard/consensus";
export { type DecideOptions, type Decision, decide, memberKeys, runMember } from "@swarmboard/consensus-runtime";
export type { Entry, ErrorCode, Json, Provenance, Source, Standing, Subtask, TaskStatus, View } from "@swarmboard/core";
export { BoardError } from "@swarmboard/core";
export type { CustomFinding, CustomJudge } from "@swarmboard/evidence";
export { renderReport } from "./report.ts";
