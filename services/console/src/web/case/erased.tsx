import type { JSX } from "preact";
import type { RulingRecord } from "../api.ts";
import { When } from "../parts/badges.tsx";

export function Erased({ ruling: { reviewer, reason, storedAt } }: { ruling: RulingRecord }): JSX.Element {
  return (
    <div class="notice retracted">
      <div>
        <b>
          Erased by <bdi>{reviewer ?? "policy"}</bdi>
        </b>
        , <When time={storedAt} />
        {reason && ": "}
        {reason && <q dir="auto">{reason}</q>}
        <p>Its content is destroyed, and cannot be brought back. Its place and lineage stay.</p>
      </div>
    </div>
  );
}
