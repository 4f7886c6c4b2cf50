import type { JSX } from "preact";
import { type Task, useLive, withParams } from "../api.ts";
import { Results } from "../board/results.tsx";
import { Lineage } from "../case/lineage.tsx";
import { RowText, SeqLinks, When } from "../parts/badges.tsx";
import { Facts, Panel, Pending, Scrolls } from "../parts/states.tsx";
import { href } from "../place.ts";
import { authorOf, listCounts, number } from "../wording.ts";
import { Report } from "./report.tsx";
import { TaskBadge, TaskTable, taskRefreshMs } from "./task-table.tsx";

export function TaskPage({ name, offset }: { name: string; offset: number }): JSX.Element {
  const query = useLive<Task>(withParams("task", { task: name }), { everyMs: taskRefreshMs });
  const task = query.data;
  return (
    <article class="page">
      <header>
        <div class="badges">
          <h1 class="question">
            Task <bdi>{name}</bdi>
          </h1>
          {task && <TaskBadge state={task.state} />}
        </div>
      </header>
      {task ? (
        <>
          <div class="columns">
            <Progress task={task} />
            <Cost cost={task.cost} />
          </div>
          <Report task={task} offset={offset} />
          {listCounts(task.subtasks) && <TaskTable filters={{ parent: name }} />}
          <Lineage path={withParams("task/lineage", { task: name })} linkTo={(seq) => href(`entry/${seq}`)} />
          <Results filters={{ task: name }} />
        </>
      ) : (
        <Pending query={query} />
      )}
    </article>
  );
}

function Progress({ task }: { task: Task }): JSX.Element {
  const { request, parent, cases, disputed = [], busy, failures, checks, subtasks, replaced, withdrawn } = task;
  const links = (seqs: number[]): JSX.Element | false => seqs.length > 0 && <SeqLinks seqs={seqs} />;
  const facts = {
    Request: (
      <a href={href(`entry/${request.seq}`)} dir="auto">
        <RowText row={request} />
      </a>
    ),
    Submitted: (
      <>
        <When time={request.storedAt} /> by <bdi>{authorOf(request)}</bdi>
      </>
    ),
    "Part of": parent && <a href={href("task", { name: parent })}>{parent}</a>,
    "Open cases": links(cases),
    Disputed: links(disputed),
    "At work": busy.map(({ agent, count }) => `${agent} (${number(count)})`).join(", "),
    Failures:
      failures.length > 0 &&
      failures.map(({ agent, trigger, message }, index) => (
        <p key={index}>
          {trigger && (
            <>
              <bdi class="who">{agent}</bdi> on <SeqLinks seqs={[trigger]} />:{" "}
            </>
          )}
          <bdi>{message}</bdi>
        </p>
      )),
    Claims: listCounts(checks),
    Subtasks: listCounts(subtasks),
    Replaced: links(replaced),
    Withdrawn: links(withdrawn),
  };
  return (
    <Panel title="Status">
      <Facts facts={facts} />
    </Panel>
  );
}

function Cost({ cost }: Pick<Task, "cost">): JSX.Element {
  const rows = [...cost.by, { ...cost, agent: "Total", model: "" }];
  return (
    <Panel title="Cost" aside={<p class="meta">{number(cost.inputTokens + cost.outputTokens)} tokens</p>}>
      {cost.calls === 0 ? (
        <p class="quiet">No model call is recorded for it.</p>
      ) : (
        <Scrolls name="Tokens by agent and model">
          <table class="numeric cost">
            <thead>
              <tr>
                {["Agent and model", "Calls", "Tokens in", "Tokens out"].map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ agent, model, calls, inputTokens, outputTokens }, index) => (
                <tr key={index}>
                  <td>
                    <bdi>{agent}</bdi> <bdi class="model">{model}</bdi>
                  </td>
                  <td>{number(calls)}</td>
                  <td>{number(inputTokens)}</td>
                  <td>{number(outputTokens)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scrolls>
      )}
    </Panel>
  );
}
