import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import type { DecisionDetail } from "../api.ts";
import { SeqLinks } from "../parts/badges.tsx";
import { Panel, Scrolls } from "../parts/states.tsx";
import { spoken } from "../wording.ts";

type Committee = DecisionDetail["attempts"][number];
type Round = Committee["rounds"][number];
type Marks = Pick<Round["ranking"][number], "consistency" | "redundancy" | "relevance">;

/** One committee's work: what its members answered, then each round's votes, vetoes and scores. */
export function Attempt(props: { attempt: Committee; name: string; winner: string | undefined }): JSX.Element {
  const { attempt, name, winner } = props;
  return (
    <>
      <div class="columns">
        <Panel
          title={`${name}Workers' proposals`}
          aside={attempt.end !== "passed" && attempt.end && <p class="meta">{spoken(attempt.end)}</p>}
        >
          {attempt.proposals.length === 0 && <p class="quiet">None has been revealed.</p>}
          <ol class="log">
            {attempt.proposals.map(({ worker, seq, final, text }) => (
              <li key={worker}>
                <details>
                  <summary>
                    <bdi class="who">{worker}</bdi> answers <bdi class="who">{final}</bdi>{" "}
                    {worker === winner && <span class="badge held">Chosen</span>}
                  </summary>
                  <q dir="auto">{text}</q>
                  <SeqLinks seqs={[seq]} />
                </details>
              </li>
            ))}
          </ol>
        </Panel>
        <Panel title={`${name}Miners' answers`}>
          <ol class="log">
            {attempt.miners.map((miner) => {
              const answer = attempt.minerAnswers.find((item) => item.miner === miner);
              return (
                <li key={miner} class="spread">
                  <span>
                    <bdi class="who">{miner}</bdi> {answer?.final ? "answers " : "gave no answer here"}
                    <bdi class="who">{answer?.final}</bdi>
                  </span>
                  {answer && <SeqLinks seqs={[answer.seq]} />}
                </li>
              );
            })}
          </ol>
        </Panel>
      </div>
      {attempt.rounds.map((round) => (
        <Panel
          key={round.number}
          title={`${name}Round ${round.number}`}
          aside={<p class="meta">{round.end ? spoken(round.end) : "Under way"}</p>}
        >
          <Votes miners={attempt.miners} round={round} />
          <Matrix attempt={attempt} round={round} name={`${name}Round ${round.number}'s scores`} />
          <Reasons round={round} />
        </Panel>
      ))}
    </>
  );
}

function Votes({ miners, round: { votes, winner, leader } }: { miners: string[]; round: Round }): JSX.Element {
  return (
    <div class="votes">
      <h3>
        {winner === null
          ? "No proposal has been put to the vote"
          : `${votes.filter(({ accept }) => accept).length} of ${miners.length} miners accept ${winner}'s proposal`}
      </h3>
      <ul>
        {(winner === null ? [] : miners).map((miner) => {
          const vote = votes.find((item) => item.miner === miner);
          return (
            <li key={miner}>
              <span class={`badge ${vote ? (vote.accept ? "supported" : "contradicted") : "unchecked"}`}>
                {vote && (vote.accept ? <Check size={12} /> : <X size={12} />)}
                {vote ? (vote.accept ? "Accepts" : "Rejects") : "No vote"}
              </span>{" "}
              <bdi class="who">{miner}</bdi>
              {miner === leader && " (leader)"}
              {vote?.accept === false && <q dir="auto">{vote.reason}</q>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function Matrix(props: { attempt: Committee; round: Round; name: string }): JSX.Element {
  const { attempt, round, name } = props;
  return (
    <Scrolls name={name}>
      <table class="matrix">
        <caption>Marks out of 10 for consistency, lack of redundancy, and relevance</caption>
        <thead>
          <tr>
            <th scope="col">Proposal</th>
            <th scope="col">Aggregate</th>
            {attempt.miners.map((miner) => (
              <th key={miner} scope="col">
                {miner}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {attempt.proposals.map(({ worker }) => {
            const ranked = round.ranking.find((item) => item.worker === worker);
            return (
              <tr key={worker}>
                <th scope="row" aria-current={worker === round.winner}>
                  {worker}
                </th>
                <Score marks={ranked} isVetoed={ranked?.vetoed} note={ranked?.upheld ? "upheld" : undefined} />
                {attempt.miners.map((miner) => {
                  const cards = round.scores.find((sheet) => sheet.miner === miner)?.cards;
                  const card = cards?.find((item) => item.worker === worker);
                  return <Score key={miner} marks={card} isVetoed={card?.veto} note={card?.finding} />;
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scrolls>
  );
}

function Score({ marks, isVetoed, note }: { marks?: Marks; isVetoed?: boolean; note?: string }): JSX.Element {
  if (!marks) return <td>–</td>;
  const values = [marks.consistency, marks.redundancy, marks.relevance];
  const share = values.reduce((total, value) => total + value, 0) / 30;
  const background = `color-mix(in srgb, var(${isVetoed ? "--red" : "--blue"}) ${isVetoed ? 20 : Math.round(20 * share ** 2)}%, transparent)`;
  return (
    <td style={{ background }}>
      {values.map((value) => Math.round(value * 10) / 10).join(" · ")}
      {(note || isVetoed) && <small>{[note, isVetoed && "veto"].filter(Boolean).join(", ")}</small>}
    </td>
  );
}

/** Vetoes are always in sight. The reasons for other marks are a click away. */
function Reasons({ round }: { round: Round }): JSX.Element {
  const cards = round.scores.flatMap(({ miner, cards }) => cards.map((card) => ({ ...card, miner })));
  const others = cards.filter(({ veto, reason }) => !veto && reason);
  const list = (shown: typeof cards, name: string): JSX.Element => (
    <ul class={`log ${name}`}>
      {shown.map(({ miner, worker, veto, reason }) => (
        <li key={`${miner} ${worker}`}>
          <bdi class="who">{miner}</bdi> {veto ? <span class="badge contradicted">vetoes</span> : "on"}{" "}
          <bdi class="who">{worker}</bdi>
          <q dir="auto">{reason || "No reason was given."}</q>
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {cards.some(({ veto }) => veto) &&
        list(
          cards.filter(({ veto }) => veto),
          "vetoes",
        )}
      {others.length > 0 && (
        <details>
          <summary>The miners' reasons for their marks</summary>
          {list(others, "reasons")}
        </details>
      )}
    </>
  );
}
