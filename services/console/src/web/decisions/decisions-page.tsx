import { Vote } from "lucide-preact";
import type { JSX } from "preact";
import { type DecisionDetail, type DecisionList, useLive, withParams } from "../api.ts";
import { SeqLinks, When } from "../parts/badges.tsx";
import { Plot } from "../parts/chart.tsx";
import { Empty, Panel, Pending } from "../parts/states.tsx";
import { href } from "../place.ts";
import { counted, spoken } from "../wording.ts";
import { Attempt } from "./attempt.tsx";

const tones = { decided: "supported", no_decision: "contradicted", open: "held" };

export function DecisionsPage({ task }: { task: string | undefined }): JSX.Element {
  const query = useLive<DecisionList>("decisions");
  const list = query.data;
  const shown = task ?? list?.decisions[0]?.task;
  return (
    <div class={`split ${task ? "has-detail" : ""} ${shown ? "" : "alone"}`}>
      <section class="list" aria-label="Decisions">
        <header>
          <h1>Decisions</h1>
        </header>
        {!list && <Pending query={query} />}
        {list?.total === 0 && (
          <Empty Icon={Vote} title="No question has been put to a vote">
            Add a <code>consensus</code> section to swarm.yaml, then ask with <code>swarmboard decide</code>.
          </Empty>
        )}
        <ul class="rows">
          {list?.decisions.map((item) => (
            <li key={item.task} class="row" aria-current={item.task === shown}>
              <a href={href("decisions", { task: item.task })}>
                <p class="meta">
                  <b>#{item.asked}</b>
                  <When time={item.askedAt} />
                </p>
                <p class="excerpt" dir="auto">
                  {item.question}
                </p>
                <p class="badges">
                  <span class={`badge ${tones[item.outcome]}`}>{spoken(item.outcome)}</span>
                  <bdi class="answer">{item.winner?.final}</bdi>
                </p>
              </a>
            </li>
          ))}
        </ul>
      </section>
      {list && shown && (
        <article class="page">
          <Decision key={shown} task={shown} />
          <Stakes list={list} />
        </article>
      )}
    </div>
  );
}

function Decision({ task }: { task: string }): JSX.Element {
  const query = useLive<DecisionDetail>(withParams("decision", { task }));
  if (!query.data) return <Pending query={query} />;
  const { question, outcome, winner, waiting, count, block, entry, faults, attempts, mode, quorum } = query.data;
  const certificate =
    block && `Block ${block.height}, ${block.hash.slice(0, 12)}, sealed by ${counted(block.sealedBy.length, "member")}`;
  const facts = {
    Answer: winner && <b dir="auto">{winner.final}</b>,
    Waiting: waiting && `For ${waiting.members.join(", ")} to ${waiting.phase}`,
    Count: count
      .map(({ answer, support, wordings = [answer] }) => `${wordings.join(" = ")} (${counted(support, "vote")})`)
      .join(", "),
    Certificate: certificate && (block.certified ? certificate : `${certificate}: not yet enough`),
    Entry: entry && <SeqLinks seqs={[entry]} />,
    Rules: `${mode === "paper" ? "The paper's" : "Default"}; a quorum is ${counted(quorum, "miner")}`,
    Faults: faults.map(({ member, code }) => `${member}: ${spoken(code).toLowerCase()}`).join("; "),
  };
  return (
    <>
      <h1 class="question" dir="auto">
        {question}
      </h1>
      <Panel title="Outcome" aside={<span class={`badge ${tones[outcome]}`}>{spoken(outcome)}</span>}>
        <dl class="facts">
          {Object.entries(facts)
            .filter(([, value]) => value)
            .map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
        </dl>
      </Panel>
      {attempts.map((attempt, index) => (
        <Attempt
          key={attempt.number}
          attempt={attempt}
          name={attempts.length > 1 ? `Committee ${index + 1}: ` : ""}
          winner={attempt.end === "passed" ? winner?.worker : undefined}
        />
      ))}
    </>
  );
}

function Stakes({ list: { members, stakeHistory } }: { list: DecisionList }): JSX.Element {
  const series = members.map((label, index) => ({
    label,
    colour: `hsl(${Math.round((220 + index * 137.5) % 360)} 62% ${index % 2 ? 42 : 58}%)`,
    values: stakeHistory.map(({ stakes }) => stakes[index] ?? null),
  }));
  const labels = stakeHistory.map(({ height }) => (height === 0 ? "Start" : `Block ${height}`));
  return (
    <Panel title="Stake over time">
      <Plot type="line" name="Each member's stake after each block" labels={labels} series={series} />
    </Panel>
  );
}
