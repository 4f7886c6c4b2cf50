// The shape of swarm.yaml. Every key here is a promise to users; `docs/reference/swarm-yaml.md` describes each.
import { membersMax, rulesSchema } from "@swarmboard/consensus";
import { hostPatternProblem } from "@swarmboard/sources";
import { z } from "zod";

const text = z.string().min(1);
const count = z.int().positive();

const name = z.string();
const variable = z.string().regex(/^[A-Za-z_]\w*$/, "Expected the name of an environment variable, such as MY_KEY.");
const port = z.int().min(1).max(65_535);

/** A user who lists one name need not write a list. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : value === null ? [] : [value]), z.array(item));

/** YAML reads `a, b` and `“a”` as one name each, and nothing later would notice these: it would match nothing. */
const uncheckedName = text
  .refine((item) => !/[,，、]/.test(item), "Write several as a list, with plain commas: [a, b].")
  .refine(
    (item) => item === item.trim(),
    "There is a space, perhaps an invisible one, around this name. Type it again.",
  )
  .refine((item) => !/^[“”‘’]/.test(item), 'Use straight quotes ("), or none.');

/** A heading with nothing under it is an empty section. */
const section = <Shape extends z.ZodType>(shape: Shape) => z.preprocess((value) => value ?? {}, shape);

const sizePattern = /^(\d+(?:\.\d+)?) ?([KMGT])i?B$/i;
const sizeAdvice = "Expected a size such as 500MiB or 4GiB.";
const bytes = z
  .union(
    [
      count,
      z
        .string()
        .regex(sizePattern, sizeAdvice)
        .transform((size) => {
          const [, amount = "", unit = ""] = sizePattern.exec(size) ?? [];
          return Math.floor(Number(amount) * 1024 ** ("KMGT".indexOf(unit.toUpperCase()) + 1));
        }),
    ],
    sizeAdvice,
  )
  .pipe(z.number().min(64 * 1024, `This is under 64KiB. ${sizeAdvice}`));

const unitsMs = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const intervalAdvice = "Expected a time such as 30s, 15m, 6h or 1d.";
const interval = z
  .string(intervalAdvice)
  .regex(/^\d+(\.\d+)? ?[smhd]$/, intervalAdvice)
  .transform((time) => Math.round(Number.parseFloat(time) * unitsMs[time.at(-1) as keyof typeof unitsMs]))
  .pipe(z.number().min(1000, `This is under a second. ${intervalAdvice}`));

const action = z.enum(["ignore", "queue", "flag", "redo"]);

/** Only a supported entry can be released by policy, so an outage never releases one. */
const policy = z.strictObject({
  supported: z.enum(["ignore", "queue", "flag", "release"]).optional(),
  contradicted: action.optional(),
  unsupported: action.optional(),
  unverifiable: action.optional(),
  outdated: action.optional(),
  /** Who settles two claims that cannot both be true. */
  conflict: z.enum(["queue", "consensus"]).optional(),
  /** For an entry whose writer only saw one that was later retracted, corrected or redone. */
  exposed: z.enum(["ignore", "redo"]).optional(),
});

const risk = z.number().min(0).max(1);

/** By a verdict's risk: at `flag` or above it is suspect, and it can be supported only at `release` or below. */
const thresholds = z.strictObject({
  flag: risk.positive("A flag at 0 would make every claim suspect.").optional(),
  release: risk.optional(),
});

const topic = z.strictObject({
  claims: listOf(uncheckedName).default([]),
  output: z.boolean().default(false),
  held: z.boolean().default(false),
  /** Makes the topic private. The verifier, review and the operator can always read it. */
  readers: listOf(name).optional(),
  contention: z.enum(["open", "owned", "optimistic", "sequential"]).default("open"),
  policy: section(policy),
  thresholds: section(thresholds),
  sample: z.number().min(0).max(1).default(1),
  /** Which earlier claims of the topic a new one is compared with: all, or those of its own task. */
  conflicts: z.union([z.boolean(), z.literal("task")], 'Expected true, false or "task".').default(false),
  /** How often its sources are fetched again, in milliseconds. */
  recheck: interval.optional(),
  /** The age, in milliseconds, at which its entries are erased. */
  eraseAfter: interval.optional(),
});

const scalar = z.union([z.string(), z.number(), z.boolean()], "Expected text, a number, true or false.");

const view = z.strictObject({
  topics: listOf(name).optional(),
  writers: listOf(name).optional(),
  where: z.record(z.string(), listOf(scalar)).optional(),
  reduce: z.enum(["latest", "append"]).default("latest"),
  tokensMax: count.default(4000),
});

const model = z.strictObject({
  url: z.url({ protocol: /^https?$/ }),
  name: text,
  /** The name of the variable that holds the API key, which keeps the key out of the file. */
  keyEnv: variable.optional(),
});

const agent = z.strictObject({
  reads: listOf(name).default([]),
  writes: listOf(name).default([]),
  start: z
    .union([z.enum(["beginning", "now"]), count], 'Expected "beginning", "now" or a position.')
    .default("beginning"),
  run: z.union([text, z.array(name).min(1)], "Expected a command, as text or as a list of words.").optional(),
  image: text.optional(),
  prompt: text.optional(),
  /** Gives a prompt agent a search tool, over the whole board, or over its trigger's task. */
  search: z.enum(["board", "task"], 'Expected "board" or "task".').optional(),
  model: model.optional(),
  version: name.optional(),
  env: section(z.record(variable, z.string())),
  replicas: z.int().min(0).max(256).default(1),
  concurrency: count.max(1024).default(1),
  ordered: z.boolean().default(false),
  ownEntries: z.boolean().default(false),
  rerunOnRelease: z.boolean().default(false),
  attemptsMax: count.default(5),
  retryDelayMs: count.default(500),
  ackWaitMs: z.int().min(500).default(15_000),
  focus: name.optional(),
  view: section(view),
});

const host = z.string().superRefine((pattern, context) => {
  const problem = hostPatternProblem(pattern);
  if (problem) context.addIssue(problem);
});

const verifier = z.strictObject({
  sources: section(
    z.strictObject({
      hosts: listOf(host).default([]),
      folders: listOf(text).default([]),
      userAgent: z
        .string()
        .regex(/^[\x20-\x7e]+$/, "Expected one line of ASCII.")
        .optional(),
      /** Host, then header, then the name of the variable that holds the header's value. */
      credentials: section(z.record(z.string(), z.record(z.string(), variable))),
    }),
  ),
  judge: z
    .union(
      [z.enum(["auto", "rules", "nli", "llm"]), z.string().regex(/\.[cm]?js$/)],
      'Expected "auto", "rules", "nli", "llm", or the path of a JavaScript module such as ./judge.mjs.',
    )
    .default("rules"),
  thresholds: section(thresholds),
  tokensPerHourMax: count.optional(),
  evidenceTokensMax: z.int().min(500).optional(),
  /** For one entry: the time spent parsing and judging it, and the heap of the process that does so. */
  entryMsMax: z.int().min(100).max(3_600_000).default(30_000),
  entryMemoryMax: bytes.pipe(z.number().min(64 * 1024 ** 2, "This is under 64MiB.")).default(192 * 1024 ** 2),
  nliModel: text.optional(),
  model: model.optional(),
  replicas: z.int().min(0).max(256).default(1),
  concurrency: count.max(1024).default(8),
});

const review = z.strictObject({
  /** One rules at a time, and the others stand by. */
  replicas: count.max(5).default(1),
  /** False means that only people rule: what policy would flag or release is queued. */
  automatic: z.boolean().default(true),
  policy: section(policy),
  flagsPerMinuteMax: count.default(120),
  rerunsPerMinuteMax: count.default(600),
  /** How often `redo` has an agent run again on one trigger. An agent parks a trigger that it has run 8 times in an hour. */
  redosMax: count.max(5).default(2),
  rerunDelayMs: z.int().min(0).max(60_000).default(1000),
  port: port.optional(),
  /** Names only: each one's token is derived from review's key. */
  reviewers: listOf(name.pipe(text.max(200))).default([]),
  /** They sign in as reviewers do, and may only read. */
  viewers: listOf(name.pipe(text.max(200))).default([]),
  webhook: z.url({ protocol: /^https?$/ }).optional(),
  /** The default follows from the address. */
  webhookFormat: z.enum(["json", "discord", "teams"]).optional(),
});

/** With no embedding model, search goes by words alone. */
const search = z
  .strictObject({ model: model.optional(), localModel: text.optional() })
  .refine(({ model, localModel }) => !(model && localModel), 'Give "model" or "localModel", and not both.');

const caller = z.strictObject({
  /** The name of the variable that holds its token. */
  tokenEnv: variable,
  writes: listOf(name).default([]),
  requestsPerMinuteMax: count.default(600),
  openRequestsMax: count.default(100),
});

const gateway = z.strictObject({
  callers: section(
    z.record(z.string(), section(caller), "Expected caller names, a line each, each followed by a colon."),
  ),
  port: port.default(7800),
  bodyMax: bytes.default(256 * 1024),
});

const limits = z.strictObject({
  depthMax: count.default(32),
  taskEntriesMax: count.default(10_000),
  taskTokensMax: count.optional(),
});

const broker = z.strictObject({
  port: port.optional(),
  quota: bytes.default(4 * 1024 ** 3),
  /** `lazy` acknowledges before the disk has the write, so a power cut can lose the last two minutes. */
  sync: z.enum(["always", "lazy"]).default("always"),
  replicas: z.union([z.literal(1), z.literal(3), z.literal(5)], "Expected 1, 3 or 5.").default(1),
});

const consensus = rulesSchema
  .extend({
    /** A number stands for `node-1`, `node-2` and so on. */
    members: z
      .union(
        [z.int().min(2).max(membersMax), z.array(name).min(2).max(membersMax)],
        `Expected a number from 2 to ${membersMax}, or a list of as many names.`,
      )
      .default(10),
    miners: count.optional(),
    run: agent.shape.run,
    image: agent.shape.image,
  })
  .transform(({ members: given, miners, ...rest }) => {
    const members = typeof given === "number" ? Array.from({ length: given }, (_, at) => `node-${at + 1}`) : given;
    return { ...rest, members, miners: miners ?? Math.floor(members.length / 2) };
  });

export { agent as agentSchema, topic as topicSchema };

export const swarmSchema = z.strictObject({
  board: name,
  /** Encrypts each new entry under a key of its own, so that it can be erased. It cannot be turned off again. */
  erasable: z.boolean().optional(),
  topics: section(z.record(z.string(), section(topic), "Expected topic names, a line each, each followed by a colon.")),
  agents: section(z.record(z.string(), section(agent), "Expected agent names, a line each, each followed by a colon.")),
  model: model.optional(),
  verifier: section(verifier),
  review: section(review),
  search: section(search),
  gateway: section(gateway),
  consensus: section(consensus).optional(),
  limits: section(limits),
  broker: section(broker),
});

export type SwarmSettings = z.output<typeof swarmSchema>;
export type AgentSettings = z.output<typeof agent>;
export type TopicSettings = z.output<typeof topic>;
export type CallerSettings = z.output<typeof caller>;
export type ModelSettings = z.output<typeof model>;
export type Policy = z.output<typeof policy>;

/** A checked swarm.yaml. Relative paths in it start from `folder`. */
export interface Swarm extends SwarmSettings {
  path: string;
  folder: string;
}
