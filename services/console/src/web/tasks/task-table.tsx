import { useInfiniteQuery } from "@tanstack/preact-query";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { call, type Task, type TaskList, withParams } from "../api.ts";
import { RowText, When } from "../parts/badges.tsx";
import { Pending, Scrolls } from "../parts/states.tsx";
import { href } from "../place.ts";
import { useKeptPlace, useVisitState } from "../visit.ts";
import { authorOf, counted, listCounts, number } from "../wording.ts";

const pageSize = 50;
/** Work can finish without a write to the board, so a task's state is asked for again this often. */
export const taskRefreshMs = 3000;

export const taskStates: Record<Task["state"], { label: string; tone: string }> = {
  working: { label: "Working", tone: "held" },
  waiting: { label: "Waiting for a person", tone: "flagged" },
  done: { label: "Done", tone: "supported" },
  failed: { label: "Failed", tone: "contradicted" },
  cancelled: { label: "Cancelled", tone: "superseded" },
};

export function TaskBadge({ state }: Pick<Task, "state">): JSX.Element {
  return <span class={`badge ${taskStates[state].tone}`}>{taskStates[state].label}</span>;
}

interface TaskTableProps {
  filters: Record<string, string | undefined>;
  /** Shown if there is no such task. */
  children?: ComponentChildren;
}

export function TaskTable({ filters, children }: TaskTableProps): ComponentChildren {
  const [wanted, setWanted] = useVisitState("tasks wanted", pageSize);
  const query = useInfiniteQuery({
    queryKey: ["tasks", filters],
    queryFn: ({ pageParam }) => call<TaskList>(withParams("tasks", { ...filters, before: pageParam })),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
    refetchInterval: ({ state }) => taskRefreshMs * (state.data?.pages.length ?? 1),
  });
  const tasks = query.data?.pages.flatMap((page) => page.tasks) ?? [];
  const isLooking = query.hasNextPage && tasks.length < wanted && !query.isError;
  useEffect(() => void (isLooking && !query.isFetching && query.fetchNextPage()));
  const table = useKeptPlace<HTMLTableElement>("tasks", !filters.parent && tasks.length > 0 && !isLooking);
  if (tasks.length === 0) return query.data && !query.hasNextPage ? children : <Pending query={query} />;
  return (
    <>
      <Scrolls name={filters.parent ? "Subtasks" : "Tasks"} isPanel>
        <table ref={table} class="entries">
          <thead>
            <tr>
              {[filters.parent ? "Subtask" : "Task", "Request", "State", "By", "Tokens", "Submitted"].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tasks.map((item) => (
              <tr key={item.task} data-seq={item.request.seq}>
                <td class="name">
                  <a href={href("task", { name: item.task })} title={item.task}>
                    {item.task.slice(filters.parent?.length)}
                  </a>
                </td>
                <td class="wide">
                  <a class="excerpt" dir="auto" href={href("task", { name: item.task })} tabIndex={-1}>
                    <RowText row={item.request} />
                  </a>
                </td>
                <td>
                  <TaskBadge state={item.state} />
                  <p class="why">{detailOf(item)}</p>
                </td>
                <td class="name">{authorOf(item.request)}</td>
                <td data-unit="tokens">{number(item.cost.inputTokens + item.cost.outputTokens)}</td>
                <td>
                  <When time={item.request.storedAt} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolls>
      {query.isError && <Pending query={query} />}
      {query.hasNextPage && !isLooking && (
        <button type="button" class="newer" onClick={() => setWanted(tasks.length + pageSize)}>
          Show older tasks
        </button>
      )}
    </>
  );
}

function detailOf({ state, cases, busy, failures: [cause], checks, disputed = [] }: Task): string {
  if (state === "waiting") return counted(cases.length, "open case");
  if (state === "working") return busy.map(({ agent }) => agent).join(", ");
  if (state === "failed") return cause?.agent ? `${cause.agent} gave up` : "No result stands";
  return state === "done" ? listCounts({ ...checks, disputed: disputed.length }) : "";
}
