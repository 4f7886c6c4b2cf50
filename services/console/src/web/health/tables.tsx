import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { call, type Health, queries, useStatus } from "../api.ts";
import { SeqLinks, When } from "../parts/badges.tsx";
import { announce } from "../parts/overlays.tsx";
import { Panel, Scrolls } from "../parts/states.tsx";
import { counted, number, percent, spoken } from "../wording.ts";

const groupings = { byWriter: "Writer", byTopic: "Topic", byTemplate: "Template" };

export function Agents({ agents }: Pick<Health, "agents">): JSX.Element {
  return (
    <Panel title="Agents">
      <Table
        isNumeric
        heads={["Name", "Replicas", "Waiting", "Running", "Parked"]}
        rows={agents.map(({ name, paused, replicas, waiting, inProgress, parked }) => [
          <>
            <bdi>{name}</bdi> {paused && <span class="badge held">Paused</span>}
          </>,
          ...[replicas, waiting, inProgress, parked].map(number),
        ])}
      />
    </Panel>
  );
}

export function Shares({ stats }: Pick<Health, "stats">): JSX.Element {
  const [grouping, setGrouping] = useState<keyof typeof groupings>("byWriter");
  const tabs = (
    <div class="tabs">
      {(Object.keys(groupings) as (keyof typeof groupings)[]).map((value) => (
        <button key={value} type="button" aria-current={value === grouping} onClick={() => setGrouping(value)}>
          {groupings[value]}
        </button>
      ))}
    </div>
  );
  return (
    <Panel title="Since the board began" aside={tabs}>
      <Table
        isNumeric
        heads={[groupings[grouping], "Writes", "Supersede", "Were corrected"]}
        rows={stats[grouping].map(({ name, writes, update, correction, repair, corrected }) => [
          grouping === "byTemplate" ? name.slice(0, 12) : name,
          number(writes),
          percent(update + correction + repair, writes),
          percent(corrected, writes),
        ])}
      />
    </Panel>
  );
}

export function Parked({ parked }: Pick<Health, "parked">): JSX.Element | null {
  const canRule = useStatus().data?.canRule;
  if (parked.length === 0) return null;
  const retry = (request: object) => (): void =>
    void call<{ retried: unknown[] }>("retries", request)
      .then(
        ({ retried }) => announce(`Handed back ${counted(retried.length, "trigger")}.`),
        (error: Error) => announce(error.message),
      )
      .then(() => queries.invalidateQueries());
  const all = canRule && (
    <button type="button" onClick={retry({})}>
      Retry all
    </button>
  );
  return (
    <Panel title="Parked triggers" aside={all}>
      <Table
        heads={["Trigger", "Agent", "Why", "Attempts", "Parked", ""]}
        rows={parked.map(({ agent, trigger, code, message, attempts, storedAt }) => [
          <SeqLinks key="trigger" seqs={[trigger]} />,
          agent,
          <p key="why" class="why" dir="auto">
            <b>{spoken(code)}.</b> {message}
          </p>,
          attempts,
          <When key="when" time={storedAt} />,
          canRule && (
            <button key="retry" type="button" onClick={retry({ agent, triggers: [trigger] })}>
              Retry
            </button>
          ),
        ])}
      />
    </Panel>
  );
}

export function Junk({ junk }: Pick<Health, "junk">): JSX.Element | null {
  if (junk.length === 0) return null;
  const why = (text: string): JSX.Element => <p class="why">{text}</p>;
  return (
    <Panel title="Stored, and skipped by readers">
      <Table
        heads={["Position", "Subject", "Why"]}
        rows={junk.map(({ seq, subject, code, reason }) => [
          `#${seq}`,
          why(subject),
          why(`${spoken(code)}: ${reason}`),
        ])}
      />
    </Panel>
  );
}

function Table({
  heads,
  rows,
  isNumeric,
}: {
  heads: string[];
  rows: ComponentChildren[][];
  isNumeric?: boolean;
}): JSX.Element {
  if (rows.length === 0) return <p class="quiet">None yet.</p>;
  return (
    <Scrolls name={`Table by ${heads[0]?.toLowerCase()}`}>
      <table class={isNumeric ? "numeric" : ""}>
        <thead>
          <tr>{heads.map((head) => (head ? <th key={head}>{head}</th> : <td key={head} />))}</tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolls>
  );
}
