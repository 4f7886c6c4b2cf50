import { type Json, type TopicCharter, valuesAt } from "@swarmboard/core";

/** Whether a correction says nothing: as a whole, or in the fields where the entry that it replaces made its claim. */
export function isEmptyCorrection(body: Json, old: Json, topic: Pick<TopicCharter, "claims"> | undefined): boolean {
  const paths = topic?.claims.length ? topic.claims : ["text"];
  const claimsOf = (value: Json): unknown[] => paths.flatMap((path) => valuesAt(value, path));
  const claims = claimsOf(body);
  return isBlank(body) || (claims.length > 0 && isBlank(claims) && !isBlank(claimsOf(old)));
}

function isBlank(value: unknown): boolean {
  if (typeof value === "string") return !/[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(value);
  return value === null || (typeof value === "object" && Object.values(value).every(isBlank));
}
