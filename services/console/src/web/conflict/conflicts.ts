import type { CaseFile } from "../api.ts";

export type Conflict = CaseFile["conflicts"][number];

export const differences: Record<Conflict["kind"], string> = {
  figure: "they give different figures",
  date: "they give different dates",
  name: "they give different names",
  negation: "one denies what the other says",
  other: "they cannot both be true",
};

export function canSettle(conflict: Conflict | undefined): boolean {
  return conflict !== undefined && conflict.state !== "settled" && conflict.state !== "ended";
}
