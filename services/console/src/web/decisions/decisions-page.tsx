import { Vote } from "lucide-preact";
import type { JSX } from "preact";
import { type DecisionDetail, type DecisionList, useLive, withParams } from "../api.ts";
import { When } from "../parts/badges.tsx";
import { Plot } from "../parts/chart.tsx";
import { Empty, Panel, Pending } from "../parts/states.tsx";
import { href } from "../place.ts";
import { useKeptPlace } from "../visit.ts";
import { Attempt } from "./attempt.tsx";
import { Answer, Outcome, OutcomeBadge } from "./outcome.tsx";

export function DecisionsPage({ task }: { task: string | undefined }): JSX.Element {
  const query = useLive<DecisionList>("decisions");
  const list = query.data;
  const rows = useKeptPlace<HTMLUListElement>("decisions", list !== undefined);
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
        <ul ref={rows} class="rows">
          {list?.decisions.map((item) => (
            <li key={item.task} class="row" data-seq={item.asked} aria-current={item.task === shown}>
              <a href={href("decisions", { task: item.task })}>
                <p class="meta">
                  <b>#{item.asked}</b>
                  <When time={item.askedAt} />
                </p>
                <p class="excerpt" dir="auto">
                  {item.question}
                </p>
                <p class="badges">
                  <OutcomeBadge {...item} />
                  {(item.lot?.answers ?? 0) > 1 && <span class="badge flagged">By lot</span>}
                  <span class="answer">
                    <Answer {...item} />
                  </span>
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
  const { question, winner, attempts } = query.data;
  return (
    <>
      <h1 class="question" dir="auto">
        {question}
      </h1>
      <Outcome decision={query.data} />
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
