import type { JSX } from "preact";
import type { CaseFile } from "../api.ts";
import { href } from "../place.ts";
import { canSettle, differences } from "./conflicts.ts";

/** On an entry's page, the conflicts that wait to be settled. */
export function ConflictNotices({ file: { entry, conflicts } }: { file: CaseFile }): JSX.Element {
  return (
    <>
      {conflicts.filter(canSettle).map(({ other, kind }) => (
        <p key={other} class="notice flagged spread">
          It conflicts with #{other}: {differences[kind]}.
          <a href={href(`inbox/${Math.max(entry.seq, other)}`, { with: Math.min(entry.seq, other) })}>Compare them</a>
        </p>
      ))}
    </>
  );
}
