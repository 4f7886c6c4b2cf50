import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import type { DecisionDetail } from "../api.ts";
import { SeqLinks } from "../parts/badges.tsx";
import { Panel } from "../parts/states.tsx";
import { spoken } from "../wording.ts";

type Committee = DecisionDetail["attempts"][number];
type Round = Committee["rounds"][number];
type Marks = Pick<Round["ranking"][number], "consistency" | "redundancy" | "relevance">;

/** One committee's work: what the workers proposed, then each round's scores and votes. */
export function Attempt(props: { attempt: Committee; name: string; winner: string | undefined }): JSX.Element {
  const { attempt, name, winner } = props;
  return (
    <>
      <Panel
        title={`${name}Proposals`}
        aside={attempt.end !== "passed" && attempt.end && <p class="meta">{spoken(attempt.end)}</p>}
      >
        {attempt.proposals.length === 0 && <p class="quiet">None has been revealed.</p>}
        <ol class="log">
          {attempt.proposals.map(({ worker, seq, final, text }) => (
            <li key={worker}>
              <details>
                <summary>
                  <bdi class="who">{worker}</bdi> answers <bdi class="who">{final}</bdi>{" "}
                  {worker === winner && <span class="badge supported">Won</span>}
                </summary>
                <q dir="auto">{text}</q>
                <SeqLinks seqs={[seq]} />
              </details>
            </li>
          ))}
        </ol>
      </Panel>
      {attempt.rounds.map((round) => (
        <Panel
          key={round.number}
          title={`${name}Round ${round.number}`}
          aside={<p class="meta">{round.end ? spoken(round.end) : "Under way"}</p>}
        >
          <Matrix attempt={attempt} round={round} />
          <p class="quiet">Marks out of 10 for consistency, lack of redundancy, and relevance.</p>
        </Panel>
      ))}
    </>
  );
}

function Matrix({ attempt: { miners, proposals }, round }: { attempt: Committee; round: Round }): JSX.Element {
  const workers = proposals.map(({ worker }) => worker);
  return (
    <div class="scrolls">
      <table class="matrix" aria-label="Scores and votes">
        <thead>
          <tr>
            <th>Miner</th>
            {workers.map((worker) => (
              <th key={worker} aria-current={worker === round.winner}>
                {worker}
              </th>
            ))}
            <th>Vote</th>
          </tr>
        </thead>
        <tbody>
          {miners.map((miner) => {
            const cards = round.scores.find((sheet) => sheet.miner === miner)?.cards;
            const vote = round.votes.find((item) => item.miner === miner);
            return (
              <tr key={miner}>
                <th>
                  <bdi>{miner}</bdi> {miner === round.leader && <span class="badge held">Leader</span>}
                </th>
                {workers.map((worker) => {
                  const card = cards?.find((item) => item.worker === worker);
                  return (
                    <Score key={worker} marks={card} isVetoed={card?.veto} note={card?.finding} reason={card?.reason} />
                  );
                })}
                <td title={vote?.reason}>
                  {vote && (
                    <span class={`badge ${vote.accept ? "supported" : "contradicted"}`}>
                      {vote.accept ? <Check size={12} /> : <X size={12} />}
                      {vote.accept ? "Accepts" : "Rejects"}
                    </span>
                  )}
                  {vote?.accept === false && <p class="why">{vote.reason}</p>}
                  {!vote && "–"}
                </td>
              </tr>
            );
          })}
          <tr>
            <th>Aggregate</th>
            {workers.map((worker) => {
              const ranked = round.ranking.find((item) => item.worker === worker);
              return (
                <Score
                  key={worker}
                  marks={ranked}
                  isVetoed={ranked?.vetoed}
                  note={ranked?.upheld ? "upheld" : undefined}
                />
              );
            })}
            <td>
              {round.votes.length > 0 && `${round.votes.filter(({ accept }) => accept).length} of ${miners.length}`}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  );
}

function Score(props: { marks?: Marks; isVetoed?: boolean; note?: string; reason?: string }): JSX.Element {
  const { marks, isVetoed, note, reason } = props;
  if (!marks) return <td>–</td>;
  const values = [marks.consistency, marks.redundancy, marks.relevance];
  const share = values.reduce((total, value) => total + value, 0) / 30;
  const background = `color-mix(in srgb, var(${isVetoed ? "--red" : "--blue"}) ${isVetoed ? 20 : Math.round(30 * share ** 2)}%, transparent)`;
  return (
    <td style={{ background }} title={reason}>
      {values.map((value) => Math.round(value * 10) / 10).join(" · ")}
      {note && ` ${note}`}
      {isVetoed && <b> veto</b>}
    </td>
  );
}
