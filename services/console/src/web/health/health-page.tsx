import { CircleCheck, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Health, useLive, useStatus } from "../api.ts";
import { verdictMarks } from "../parts/badges.tsx";
import { Plot } from "../parts/chart.tsx";
import { Filter } from "../parts/filter.tsx";
import { JudgeNote } from "../parts/judge-note.tsx";
import { Panel, Pending } from "../parts/states.tsx";
import { href } from "../place.ts";
import { number, percent, spoken } from "../wording.ts";
import { Agents, Junk, Parked, Shares } from "./tables.tsx";

const ranges = { hour: "Last hour", day: "24 hours", month: "30 days" };
const reasonColours = { correction: "var(--red)", repair: "var(--violet)", update: "var(--blue)" };
const verdictColours = {
  contradicted: "var(--red)",
  unsupported: "var(--honey)",
  outdated: "var(--orange)",
  unverifiable: "var(--edge)",
  supported: "var(--green)",
};

export function HealthPage({ range: given = "hour" }: { range: string | undefined }): JSX.Element {
  const range = given in ranges ? given : "hour";
  const query = useLive<Health>(`health?range=${range}`, { keepsLast: true, everyMs: 2000 });
  const alerts = useStatus().data?.alerts;
  const health = query.data;
  return (
    <article class="page">
      <header>
        <h1>Health</h1>
        <div class="tabs">
          {Object.entries(ranges).map(([value, label]) => (
            <a key={value} href={href("health", { range: value })} aria-current={value === range}>
              {label}
            </a>
          ))}
        </div>
      </header>
      {alerts?.length === 0 && (
        <p class="notice supported">
          <CircleCheck size={15} /> No alerts.
        </p>
      )}
      {alerts?.map(({ message, lastError }) => (
        <p key={message} class="notice flagged" role="alert">
          <TriangleAlert size={15} />
          <span>
            {message} {lastError && <bdi>Last error: {lastError}</bdi>}
          </span>
        </p>
      ))}
      <JudgeNote />
      {health ? (
        <>
          <Totals health={health} />
          <Charts health={health} isByDay={range === "month"} />
          <Parked parked={health.parked} />
          <div class="columns">
            <Agents agents={health.agents} />
            <Shares stats={health.stats} />
          </div>
          <Junk junk={health.junk} />
        </>
      ) : (
        <Pending query={query} />
      )}
    </article>
  );
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function Totals({ health: { writes, verdicts, agents } }: { health: Health }): JSX.Element {
  const all = sum(writes.all);
  const judged = sum(verdicts.flatMap(({ series }) => Object.values(series).flat()));
  const suspect = sum(verdicts.flatMap(({ series }) => [...series.contradicted, ...series.unsupported]));
  const totals = {
    Writes: number(all),
    "Writes that supersede": percent(sum([...writes.update, ...writes.correction, ...writes.repair]), all),
    Corrections: percent(sum(writes.correction), all),
    "Suspect verdicts": percent(suspect, judged),
    "Triggers waiting now": number(sum(agents.map(({ waiting }) => waiting))),
  };
  return (
    <dl class="totals">
      {Object.entries(totals).map(([name, value]) => (
        <div key={name} class="panel">
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Charts({ health: { times, writes, verdicts }, isByDay }: { health: Health; isByDay: boolean }): JSX.Element {
  const [writer, setWriter] = useState<string>();
  const format = new Intl.DateTimeFormat(
    undefined,
    isByDay
      ? { month: "short", day: "numeric", timeZone: "UTC" }
      : { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  );
  const labels = times.map((time) => format.format(new Date(time)));
  const shares = (Object.keys(reasonColours) as (keyof typeof reasonColours)[]).map((reason) => ({
    label: spoken(reason),
    colour: reasonColours[reason],
    values: writes.all.map((all, at) => (all ? Math.round((1000 * (writes[reason][at] ?? 0)) / all) / 10 : null)),
  }));
  const chosen = verdicts.filter((item) => (writer ?? item.writer) === item.writer);
  const counts = (Object.keys(verdictColours) as (keyof typeof verdictColours)[]).map((kind) => ({
    label: verdictMarks[kind].label,
    colour: verdictColours[kind],
    values: times.map((_, at) => sum(chosen.map(({ series }) => series[kind][at] ?? 0))),
  }));
  const choice = (
    <Filter name="Writer" value={writer} options={verdicts.map((item) => item.writer)} onChange={setWriter} />
  );
  return (
    <div class="columns">
      <Panel title="Share of writes that supersede">
        <Plot
          type="bar"
          name="Share of writes that supersede, over time"
          labels={labels}
          series={shares}
          unit="%"
          blank="Nothing was superseded in this time."
        />
      </Panel>
      <Panel title="Verdicts" aside={choice}>
        <Plot
          type="bar"
          name="Verdicts over time"
          labels={labels}
          series={counts}
          blank="No verdict was given in this time."
        />
      </Panel>
    </div>
  );
}
