// Under version 2 of the consensus rules a decision entry carries the signatures of most members, so a reader can
// tell it from a forgery without replaying the chain. `docs/reference/wire-format.md` is the specification.
import { z } from "zod";
import { type Charter, publicKeysOf } from "./charter.ts";
import type { StoredEntry } from "./entry.ts";
import { builtIn } from "./names.ts";
import { isSignedBy } from "./signing.ts";

export const decisionsTopic = "consensus/decisions";
export const decisionKey = "decision";

/** Whose signatures count on a decision. Empty under a charter whose decisions carry none. */
export type Sealers = { name: string; keys: string[] }[];

const bodySchema = z.strictObject({
  question: z.string(),
  decided: z.boolean(),
  final: z.string().nullable(),
  text: z.string().nullable(),
  /** The hash of the block. */
  block: z.string(),
  /** By member, in base64. */
  seals: z.record(z.string(), z.string().regex(/^[A-Za-z0-9+/]{86}==$/)),
});

/** It holds no losing proposal, so planted text cannot reach a reader through it. */
export type DecisionBody = Omit<z.infer<typeof bodySchema>, "seals">;

export function sealersOf(charter: Charter | undefined): Sealers {
  if (charter?.consensus?.rules.version !== 2) return [];
  return charter.consensus.members.map((name) => ({ name, keys: publicKeysOf(charter, name) }));
}

/** The bytes that each member signs. */
export function decisionStatement(
  boardId: string,
  { task, body, reliesOn, saw }: Pick<StoredEntry<DecisionBody>, "task" | "body" | "reliesOn" | "saw">,
): Uint8Array {
  const fields = [boardId, task, body.question, body.decided, body.final, body.text, body.block, reliesOn, saw];
  return Buffer.from(`swarmboard decision\n${JSON.stringify(fields)}`);
}

/** A person may correct or end a decision, and needs no seals for that. */
export function isPersonsCorrection({ writer, supersedes }: StoredEntry): boolean {
  return (writer === builtIn.operator || writer === builtIn.review) && supersedes !== undefined;
}

/** Why an entry on the decisions topic is not one that the members sealed, if it is not. */
export function decisionProblem(boardId: string, entry: StoredEntry, sealers: Sealers): string | undefined {
  const { data: body } = bodySchema.safeParse(entry.body);
  if (!body || entry.key !== decisionKey) return "it does not have the key and the fields of a decision";
  // The seals do not cover these, and with them one member could have a decision flagged, replaced or stopped as a loop.
  const { sources, modelCalls, toolCalls } = entry.provenance;
  if (entry.supersedes || entry.run || entry.depth > 0 || sources.length + modelCalls.length + toolCalls.length > 0) {
    return "it has a history or evidence of its writer's own";
  }
  const seals = Object.entries(body.seals);
  const statement = decisionStatement(boardId, { ...entry, body });
  const isSealed =
    2 * seals.length > sealers.length &&
    seals.every(([member, signature]) =>
      sealers
        .find(({ name }) => name === member)
        ?.keys.some((key) => isSignedBy(key, statement, Buffer.from(signature, "base64"))),
    );
  return isSealed ? undefined : "it is not sealed by more than half of the members, and by nobody else";
}

/** A body as a model is shown it. A decision's seals have been checked by then, and would only use up tokens. */
export function withoutSeals({ topic, body }: Pick<StoredEntry<unknown>, "topic" | "body">): unknown {
  const isSealed = topic === decisionsTopic && typeof body === "object" && body !== null && "seals" in body;
  return isSealed ? { ...body, seals: undefined } : body;
}
