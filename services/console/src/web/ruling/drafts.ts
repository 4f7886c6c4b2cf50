import { useState } from "preact/hooks";
import type { CaseFile } from "../api.ts";
import { keep, recall } from "../storage.ts";

export interface Draft<Value> {
  value: Value;
  set(value: Value): void;
  /** It was typed before this dialog opened. */
  isRestored: boolean;
  discard(): void;
}

/** Holds what is too large for the tab's storage, until a reload. */
const oversized = new Map<string, string>();

/** State that outlasts its dialog and a reload. It stays in this tab, until it is discarded or its reviewer signs out. */
export function useDraft<Value>(name: string, initial: () => Value): Draft<Value> {
  const key = `draft ${name}`;
  const [state, setState] = useState(() => {
    const saved = oversized.get(key) ?? recall(key, sessionStorage);
    return { value: saved === null ? initial() : (JSON.parse(saved) as Value), isRestored: saved !== null };
  });
  return {
    ...state,
    set(value) {
      save(key, value === "" ? null : JSON.stringify(value));
      setState({ ...state, value });
    },
    discard() {
      save(key, null);
      setState({ value: initial(), isRestored: false });
    },
  };
}

/** An entry shares its drafts with its corrections and repairs, so that they carry over to a winner's version. */
export function draftName({ entry, versions }: CaseFile): number {
  const isOriginal = ({ seq, supersedes }: CaseFile["versions"][number]): boolean =>
    seq <= entry.seq && (supersedes?.reason ?? "update") === "update";
  return versions.findLast(isOriginal)?.seq ?? entry.seq;
}

/** After an erasure, since a draft may quote what was erased. */
export function discardDrafts(seqs: readonly number[]): void {
  const erased = new Set(seqs.map(String));
  const isErased = (key: string): boolean => key.includes("draft ") && erased.has(key.split(" ").at(-1) ?? "");
  for (const key of Object.keys(sessionStorage).filter(isErased)) sessionStorage.removeItem(key);
  for (const key of [...oversized.keys()].filter(isErased)) oversized.delete(key);
}

function save(key: string, json: string | null): void {
  oversized.delete(key);
  try {
    keep(key, json, sessionStorage);
  } catch {
    if (json !== null) oversized.set(key, json);
  }
}
