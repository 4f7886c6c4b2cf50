import { useQuery } from "@tanstack/preact-query";
import { Gavel, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type RulingRecord, useLive, useStatus, withParams } from "../api.ts";
import { Empty, Panel, Pending } from "../parts/states.tsx";
import { href } from "../place.ts";
import { fetchSummaries } from "./entry-list.tsx";
import { EraseDialog } from "./erase-dialog.tsx";
import { RulingList } from "./rulings.tsx";

export function RulingsPage({ before }: { before: string | undefined }): JSX.Element {
  const query = useLive<{ rulings: RulingRecord[]; next: number | null }>(withParams("rulings", { before }));
  const { rulings, next } = query.data ?? {};
  const seqs = rulings?.flatMap(({ targets }) => (targets.length === 1 ? targets : [])) ?? [];
  const summaries = useQuery({
    queryKey: ["live", "summaries", seqs],
    queryFn: () => fetchSummaries(seqs),
    placeholderData: (last) => last,
    enabled: seqs.length > 0,
  });
  const canRule = useStatus().data?.canRule;
  const [isErasing, setIsErasing] = useState(false);
  const rows = new Map(summaries.data?.entries.map((row) => [row.seq, row]));
  return (
    <article key={before} class="page">
      <header>
        <h1>Rulings</h1>
        {canRule && (
          <button type="button" onClick={() => setIsErasing(true)}>
            <Trash2 size={14} /> Erase by text
          </button>
        )}
      </header>
      {!rulings && <Pending query={query} />}
      {rulings?.length === 0 && (
        <Empty Icon={Gavel} title="No reviewer has ruled yet">
          Each ruling is listed here with who made it and why. Agents never see the reason.
        </Empty>
      )}
      {rulings?.length ? (
        <Panel title="By reviewers, newest first" aside={before && <a href={href("rulings")}>The latest</a>}>
          <RulingList rulings={rulings} rows={rows} />
        </Panel>
      ) : null}
      {isErasing && <EraseDialog onClose={() => setIsErasing(false)} />}
      {next && <a href={href("rulings", { before: next })}>Older rulings</a>}
    </article>
  );
}
