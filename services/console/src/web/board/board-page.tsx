import { Search, X } from "lucide-preact";
import type { JSX } from "preact";
import { useStatus } from "../api.ts";
import { standings, verdictOptions } from "../parts/badges.tsx";
import { Filter } from "../parts/filter.tsx";
import { TextBox } from "../parts/text-box.tsx";
import { go, href, retype } from "../place.ts";
import { spoken } from "../wording.ts";
import { Results } from "./results.tsx";

const standingOptions = Object.keys(standings).map((value) => ({ value, label: spoken(value) }));

export function BoardPage({ params }: { params: Record<string, string> }): JSX.Element {
  const { query, topic, writer, task, key, standing, verdict, order } = params;
  const filters = { query, topic, writer, task, key, standing, verdict, order };
  const status = useStatus().data;
  const filterBy = (name: string) => (value?: string) => go("board", { ...filters, [name]: value });
  const typeIn = (name: string) => (value: string) => retype("board", { ...filters, [name]: value }, name);
  const seq = /^#(\d+)$/.exec(query?.trim() ?? "")?.[1];
  // A key names one value in each task, and another outside any.
  const asked = { ...filters, query: query?.trim(), boardWide: key && !task ? "true" : undefined };
  return (
    <article class="page">
      <h1>Board</h1>
      <div class="filters">
        <TextBox
          id="search"
          name="Search"
          hint="Search in any script, or #42"
          Icon={Search}
          value={query}
          onChange={typeIn("query")}
          isFocused={"search" in params}
        />
        <Filter name="Topic" value={topic} options={status?.topics} onChange={filterBy("topic")} />
        <Filter name="Writer" value={writer} options={status?.writers} onChange={filterBy("writer")} />
        <Filter name="Standing" value={standing} options={standingOptions} onChange={filterBy("standing")} />
        <Filter name="Verdict" value={verdict} options={verdictOptions} onChange={filterBy("verdict")} />
        <TextBox id="task" name="Task" value={task} onChange={typeIn("task")} />
        {key && (
          <button type="button" class="chip" title="Show every key" onClick={() => filterBy("key")()}>
            {task ? "Key" : "Board-wide key"}: <bdi>{key}</bdi> <X size={13} />
          </button>
        )}
      </div>
      {asked.query && (
        <div class="tabs order">
          <a href={href("board", { ...filters, order: undefined })} aria-current={order !== "best"}>
            Every word, newest first
          </a>
          <a href={href("board", { ...filters, order: "best" })} aria-current={order === "best"}>
            Best matches
          </a>
        </div>
      )}
      {seq && <a href={href(`entry/${seq}`)}>Open entry #{seq}</a>}
      {task && <a href={href("task", { name: task })}>Open this task</a>}
      <Results key={JSON.stringify(asked)} filters={asked} />
    </article>
  );
}
