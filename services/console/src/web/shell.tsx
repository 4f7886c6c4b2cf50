import {
  Activity,
  CircleHelp,
  Gavel,
  Hexagon,
  Inbox,
  Keyboard,
  ListChecks,
  LogOut,
  Rows3,
  SunMoon,
  Vote,
  WifiOff,
} from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useStatus } from "./api.ts";
import { BoardPage } from "./board/board-page.tsx";
import { CaseView } from "./case/case-view.tsx";
import { DecisionsPage } from "./decisions/decisions-page.tsx";
import { HealthPage } from "./health/health-page.tsx";
import { InboxPage } from "./inbox/inbox-page.tsx";
import { shortcuts, useKeys } from "./keys.ts";
import { Dialog, Toast } from "./parts/overlays.tsx";
import { href, type Place, usePlace, useTitle } from "./place.ts";
import { RulingsPage } from "./ruling/rulings-page.tsx";
import { signOut } from "./session.ts";
import { keep } from "./storage.ts";
import { TaskPage } from "./tasks/task-page.tsx";
import { TasksPage } from "./tasks/tasks-page.tsx";
import { number, spoken } from "./wording.ts";

const pages = {
  inbox: Inbox,
  board: Rows3,
  rulings: Gavel,
  decisions: Vote,
  health: Activity,
  unsettled: CircleHelp,
  tasks: ListChecks,
};
/** The order above gives each page its key. This is the order shown. */
const navigation = ["inbox", "unsettled", "tasks", "board", "rulings", "decisions", "health"] as const;

export function Shell(): JSX.Element {
  const place = usePlace();
  const { data: status, isError } = useStatus();
  const [showsKeys, setShowsKeys] = useState(false);
  const goTo = (page: string) => (): void => location.assign(href(page));
  useKeys({
    ...Object.fromEntries(Object.keys(pages).map((page, index) => [index + 1, goTo(page)])),
    "/": () => (place.page === "board" ? document.getElementById("search")?.focus() : goTo("board?search=1")()),
    "?": () => setShowsKeys(true),
  });
  useTitle(`${status?.lists.inbox ? `(${status.lists.inbox}) ` : ""}${status ? `${status.board} · ` : ""}Swarmboard`);
  const outage = isError ? "the review service" : status?.brokerIsUp === false ? "the broker" : undefined;
  const counts: Record<string, number | undefined> = { ...status?.lists, health: status?.alerts.length };
  const current = { entry: "board", task: "tasks" }[place.page] ?? place.page;
  return (
    <div class="shell">
      <nav aria-label="Pages">
        <div class="brand">
          <Hexagon size={26} />
          <div>
            <strong>Swarmboard</strong>
            <bdi>{status?.board}</bdi>
          </div>
        </div>
        {navigation.map((page) => {
          const Icon = pages[page];
          return (
            <a key={page} href={href(page)} aria-current={page === current ? "page" : undefined} title={spoken(page)}>
              <Icon size={16} />
              <span>{spoken(page)}</span>
              {counts[page] ? <b class={`count ${page}`}>{number(counts[page])}</b> : null}
            </a>
          );
        })}
        <footer>
          <p class={`pulse ${outage ? "down" : ""}`}>
            {outage ? "Disconnected" : status ? `Live at #${status.position}` : "Connecting"}
          </p>
          <div>
            <bdi title="Rulings are recorded under this name">{status?.reviewer}</bdi>
            <button type="button" class="icon" title="Keyboard shortcuts" onClick={() => setShowsKeys(true)}>
              <Keyboard size={15} />
            </button>
            <button type="button" class="icon" title="Light or dark" onClick={switchTheme}>
              <SunMoon size={15} />
            </button>
            <button type="button" class="icon" title="Sign out" onClick={signOut}>
              <LogOut size={15} />
            </button>
          </div>
        </footer>
      </nav>
      <main>
        {outage && (
          <p class="outage" role="alert">
            <WifiOff size={15} /> The connection to {outage} is lost. What you see may be old. Reconnecting…
          </p>
        )}
        <Page {...place} />
      </main>
      {showsKeys && (
        <Dialog title="Keyboard shortcuts" onClose={() => setShowsKeys(false)}>
          <dl class="facts">
            {Object.entries(shortcuts).map(([keys, effect]) => (
              <div key={keys}>
                <dt>{keys}</dt>
                <dd>{effect}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
      <Toast />
    </div>
  );
}

function Page({ page, seq, params }: Place): JSX.Element {
  if (page === "entry" && seq) return <CaseView key={seq} seq={seq} />;
  if (page === "task" && params.name)
    return <TaskPage key={params.name} name={params.name} offset={Number(params.offset) || 0} />;
  if (page === "tasks") return <TasksPage params={params} />;
  if (page === "board") return <BoardPage params={params} />;
  if (page === "rulings") return <RulingsPage before={params.before} />;
  if (page === "decisions") return <DecisionsPage task={params.task} />;
  if (page === "health") return <HealthPage range={params.range} />;
  const list = page === "unsettled" ? page : "inbox";
  return <InboxPage key={list} list={list} seq={seq} params={params} />;
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = next === system ? "" : next;
  keep("theme", dataset.theme || null);
  dispatchEvent(new Event("themechange"));
}
