import { Gavel } from "lucide-preact";
import type { JSX } from "preact";
import { type RulingRecord, useLive } from "../api.ts";
import { SeqLinks, When } from "../parts/badges.tsx";
import { Empty, Panel, Pending } from "../parts/states.tsx";
import { pastTense } from "../wording.ts";

export function RulingsPage(): JSX.Element {
  const query = useLive<{ rulings: RulingRecord[] }>("rulings");
  const rulings = query.data?.rulings;
  return (
    <article class="page">
      <h1>Rulings</h1>
      {!rulings && <Pending query={query} />}
      {rulings?.length === 0 && (
        <Empty Icon={Gavel} title="No reviewer has ruled yet">
          Each ruling is listed here with who made it and why. Agents never see the reason.
        </Empty>
      )}
      {rulings?.length ? (
        <Panel title="The latest, by reviewers">
          <RulingList rulings={rulings} />
        </Panel>
      ) : null}
    </article>
  );
}

export function RulingList({ rulings }: { rulings: RulingRecord[] }): JSX.Element {
  return (
    <ol class="log">
      {rulings.map(({ seq, reviewer, action, targets, targetCount, reason, storedAt }) => (
        <li key={seq}>
          <p class="spread">
            <span>
              <bdi class="who">{reviewer ?? "Policy"}</bdi> {pastTense[action]}{" "}
              <SeqLinks seqs={targets} total={targetCount} />
            </span>
            <When time={storedAt} />
          </p>
          {reason && <q dir="auto">{reason}</q>}
        </li>
      ))}
    </ol>
  );
}
