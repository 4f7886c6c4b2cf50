// What the query service says of a task. It holds positions, enums and counts, and nothing that the verifier wrote.
import { z } from "zod";
import type { Cost } from "./cost.ts";
import { seqSchema } from "./entry.ts";
import { type SearchAnswer, searchSchema } from "./search.ts";

/** The key of a submitted task's request. Only one write can be a key's first, so a task is submitted once. */
export const requestKey = "swarmboard:task";

export const taskStates = ["working", "waiting", "done", "failed", "cancelled"] as const;
/** `waiting` is for a person. */
export type TaskState = (typeof taskStates)[number];

/** The claims among a result and all that it relies on, by how each was settled. */
export interface TaskChecks {
  supported: number;
  /** Cleared or written by a reviewer. */
  approved: number;
  /** The verifier could not tell. */
  unsettled: number;
  /** Found wrong, and let through by policy. */
  doubted: number;
  /** Never judged: left out of a sample, past a cap, or a result with no claim field. */
  unchecked: number;
}

export interface TaskFailure {
  /** A parked trigger's code, `no_result` or `withdrawn`. */
  code: string;
  message: string;
  /** The task or subtask in which it happened. */
  task: string;
  agent?: string | undefined;
  trigger?: number | undefined;
}

/** All of it covers the task's subtasks too. */
export interface TaskStatus {
  task: string;
  state: TaskState;
  /** The task's first entry. */
  seq: number;
  submitter: string;
  submittedAt: string;
  /** The entries that answer it so far. They are checked only when the state is `done`. */
  result: number[];
  /** Earlier results that have a later version. */
  replaced: number[];
  /** Earlier results that were retracted or withdrawn, with nothing in their place. */
  withdrawn: number[];
  checks: TaskChecks;
  /** Who has work queued or running, `verifier` and `review` included. */
  busy: { agent: string; count: number }[];
  /** The first 100 entries that wait for a person. */
  cases: number[];
  /** The first 100 entries that the result is or relies on, and that are in a conflict. Missing if there are none. */
  disputed?: number[] | undefined;
  /** The first 20. When the state is `failed`, the first is the cause. */
  failures: TaskFailure[];
  /** Its direct subtasks, by state. */
  subtasks: Record<TaskState, number>;
  cost: Cost;
}

const queryWaitMsMax = 3000;

const taskName = z.string().min(1);
/** An agent whose queues are left out, so that it can ask whether everyone else has finished. */
const ignore = z.string().optional();

export const querySchemas = {
  search: searchSchema,
  status: z.object({
    task: taskName,
    ignore,
    /** The answer waits until the status has another version than this, or `waitMs` has passed. */
    after: z.string().optional(),
    waitMs: z.int().min(0).max(queryWaitMsMax).default(queryWaitMsMax),
  }),
  tasks: z.object({
    state: z.enum(taskStates).optional(),
    submitter: z.string().optional(),
    prefix: z.string().optional(),
    parent: taskName.optional(),
    before: seqSchema.optional(),
    limit: z.int().min(1).max(500).default(100),
    ignore,
  }),
};

export type QueryMethod = keyof typeof querySchemas;
export type QueryRequest<Name extends QueryMethod> = z.output<(typeof querySchemas)[Name]>;
export type QueryInput<Name extends QueryMethod> = z.input<(typeof querySchemas)[Name]>;

export interface QueryAnswers {
  search: SearchAnswer;
  status: { status: TaskStatus; version: string };
  /** `next` is set if the search stopped short of `limit` and of the oldest task: ask again with it as `before`. */
  tasks: { tasks: TaskStatus[]; next?: number | undefined };
}
