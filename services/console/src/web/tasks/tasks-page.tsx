import { ListChecks, Search } from "lucide-preact";
import type { JSX } from "preact";
import { Filter } from "../parts/filter.tsx";
import { Empty } from "../parts/states.tsx";
import { TextBox } from "../parts/text-box.tsx";
import { go, href, retype } from "../place.ts";
import { TaskTable, taskStates } from "./task-table.tsx";

const stateOptions = Object.entries(taskStates).map(([value, { label }]) => ({ value, label }));

export function TasksPage({ params: { state, prefix } }: { params: Record<string, string> }): JSX.Element {
  return (
    <article class="page">
      <h1>Tasks</h1>
      <div class="filters">
        <TextBox
          id="search"
          name="Task name"
          hint="Name starts with"
          Icon={Search}
          value={prefix}
          onChange={(typed) => retype("tasks", { state, prefix: typed }, "prefix")}
        />
        <Filter
          name="State"
          value={state}
          options={stateOptions}
          onChange={(next) => go("tasks", { prefix, state: next })}
        />
      </div>
      <TaskTable key={`${state} ${prefix}`} filters={{ state, prefix }}>
        <Empty Icon={ListChecks} title={state || prefix ? "No submitted task matches" : "No task has been submitted"}>
          This list has the tasks that were started with <code>swarmboard submit</code> or <code>board.submit</code>.
          Any other opens from its entries on the <a href={href("board", { task: prefix })}>board</a>.
        </Empty>
      </TaskTable>
    </article>
  );
}
