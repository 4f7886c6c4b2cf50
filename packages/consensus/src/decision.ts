// From a block to the entry that announces it.
import { type DecisionBody, decisionStatement, isSignedBy, type Sealers } from "@swarmboard/core";
import { proposalsOf } from "./count.ts";
import { majorityOf } from "./rules.ts";
import type { SealedBlock, Task } from "./state.ts";

/** The decision relies on the question and the winning proposal, and saw every other proposal. */
export function decisionOf({ block, hash }: SealedBlock): { body: DecisionBody; reliesOn: number[]; saw: number[] } {
  const { question, winner } = block;
  const proposals = block.attempts.flatMap((attempt) => proposalsOf(block, attempt).map(({ position }) => position));
  return {
    body: { question, decided: winner !== null, final: winner?.final ?? null, text: winner?.text ?? null, block: hash },
    reliesOn: winner ? [block.asked, winner.position] : [block.asked],
    saw: proposals.filter((position) => position !== winner?.position),
  };
}

/** What a member signs, in version 2, beside the block's hash. */
export function entryStatementOf(result: SealedBlock): Uint8Array {
  return decisionStatement(result.block.board, { task: result.block.task, ...decisionOf(result) });
}

/** The signatures that the decision entry needs under today's members and keys, or undefined if too few are in. */
export function entrySealsOf({ result, entrySeals }: Task, sealers: Sealers): Record<string, string> | undefined {
  if (!result || !entrySeals) return undefined;
  const statement = entryStatementOf(result);
  const valid = sealers.flatMap(({ name, keys }) => {
    const signature = entrySeals.get(name);
    return signature && keys.some((key) => isSignedBy(key, statement, signature))
      ? [[name, signature.toString("base64")]]
      : [];
  });
  const needed = majorityOf(sealers.length);
  return valid.length >= needed ? Object.fromEntries(valid.slice(0, needed)) : undefined;
}
