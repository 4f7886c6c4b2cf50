import { z } from "zod";
import { type SigningContext, signRecord } from "./envelope.ts";
import { pack } from "./msgpack.ts";
import { builtIn } from "./names.ts";

/** What a charter may list under `requires` for this release to use its board. Python has its own list. */
export const supportedFeatures: readonly string[] = ["consensus-2", "erasable", "conflicts"];

/** The first release ignores `requires`, but it stops at a charter whose record has another kind. */
export const charterKinds = { plain: "charter", requiring: "charter+requires" } as const;

const names = z.array(z.string());

const topicSchema = z.object({
  name: z.string(),
  writers: names,
  /** Paths of the body fields that the verifier checks. */
  claims: names,
  held: z.boolean(),
  /** Whether `report` shows it. */
  output: z.boolean(),
  /** Set on a private topic: who may read its content, beside those who oversee the swarm. */
  readers: names.optional(),
  contention: z.enum(["open", "owned", "optimistic", "sequential"]),
  /** On a sequential topic, the topic that takes what others write to it. */
  submissions: z.string().optional(),
  /** Whether review reruns what only saw a wrong entry. It is here so that the reruns owed follow from the board alone. */
  redoExposed: z.boolean().optional(),
});

const viewSchema = z.object({
  topics: names.optional(),
  writers: names.optional(),
  /** Each body field, by its path, must have one of the values. */
  where: z.array(z.object({ path: z.string(), values: z.array(z.unknown()) })).optional(),
  reduce: z.enum(["latest", "append"]),
  tokensMax: z.int().positive(),
});

const agentSchema = z.object({
  name: z.string(),
  version: z.string().optional(),
  reads: names,
  ordered: z.boolean(),
  ownEntries: z.boolean(),
  /** Whether it runs again when a held entry that it went without is released. */
  rerunOnRelease: z.boolean().optional(),
  concurrency: z.int().positive(),
  attemptsMax: z.int().positive(),
  retryDelayMs: z.int().positive(),
  ackWaitMs: z.int().positive(),
  /** The topic on which a board-wide key with this agent's name sets its focus. */
  focus: z.string().optional(),
  view: viewSchema,
});

/**
 * What `swarm.yaml` declares that every reader must agree on. It is stored on the board, and a change
 * is a new charter, so an entry is always judged by the charter that was in force when it landed.
 */
export const charterSchema = z.object({
  name: z.string(),
  /** Features that a client must have. One that lacks any refuses the board, also after a later charter drops it. */
  requires: names.optional(),
  /** Copies of each stream. With more than one, a read ends by asking the leader. */
  replicas: z.int().positive(),
  topics: z.array(topicSchema),
  agents: z.array(agentSchema),
  /** Raw Ed25519 public keys in hex. An identity has two while its key is rotated, and none once revoked. */
  identities: z.array(z.object({ name: z.string(), publicKeys: names })),
  /** The members and rules of Proof-of-Thought, which `@swarmboard/consensus` reads. */
  consensus: z.object({ members: names, rules: z.record(z.string(), z.union([z.string(), z.number()])) }).optional(),
  limits: z.object({
    depthMax: z.int().positive(),
    taskEntriesMax: z.int().positive(),
    taskTokensMax: z.int().positive().optional(),
  }),
});

export type Charter = z.infer<typeof charterSchema>;
export type TopicCharter = z.infer<typeof topicSchema>;
export type AgentCharter = z.infer<typeof agentSchema>;
export type ViewCharter = z.infer<typeof viewSchema>;

export function signCharter(signing: SigningContext, charter: Charter): Uint8Array {
  return signRecord(signing, charter.requires?.length ? charterKinds.requiring : charterKinds.plain, pack(charter));
}

/** What a stored charter requires and this release lacks. */
export function missingFeatures(content: unknown): string[] {
  const requires = charterSchema.pick({ requires: true }).safeParse(content).data?.requires ?? [];
  return requires.filter((name) => !supportedFeatures.includes(name));
}

export function findTopic(charter: Charter | undefined, name: string): TopicCharter | undefined {
  return charter?.topics.find((topic) => topic.name === name);
}

/** Whether it only carries submissions to a sequential topic, where they may yet be held or retracted. */
export function isInbox(charter: Charter | undefined, name: string): boolean {
  return charter?.topics.some(({ submissions }) => submissions === name) ?? false;
}

/** Whether new entries are encrypted. A board that has been erasable stays so. */
export function isErasable(charter: Charter | undefined): boolean {
  return charter?.requires?.includes("erasable") ?? false;
}

/** They may read every topic. */
export const overseers: readonly string[] = [builtIn.admin, builtIn.operator, builtIn.review, builtIn.verifier];

/**
 * Whether the broker gives an identity the key of an entry. A topic's writer may read its own entries. A topic that is no longer
 * declared may have been private, so it stays closed.
 */
export function mayRead(
  charter: Charter | undefined,
  identity: string,
  entry: { topic: string; writer?: string },
): boolean {
  if (!isErasable(charter) || overseers.includes(identity)) return true;
  const topic = findTopic(charter, entry.topic);
  if (!topic?.readers) return topic !== undefined;
  return topic.readers.includes(identity) || (entry.writer === identity && topic.writers.includes(identity));
}

export function findAgent(charter: Charter | undefined, name: string): AgentCharter | undefined {
  return charter?.agents.find((agent) => agent.name === name);
}

export function publicKeysOf(charter: Charter | undefined, identity: string): string[] {
  return charter?.identities.find(({ name }) => name === identity)?.publicKeys ?? [];
}
