import type { UseQueryResult } from "@tanstack/preact-query";
import { CircleAlert, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

export function Empty(props: { Icon: LucideIcon; title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <props.Icon size={28} strokeWidth={1.5} />
      <h2>{props.title}</h2>
      <p>{props.children}</p>
    </div>
  );
}

/** What stands in for an answer that is not there: a skeleton, or the failure with a way to try again. */
export function Pending({ query }: { query: Pick<UseQueryResult, "error"> & { refetch(): unknown } }): JSX.Element {
  if (query.error) {
    return (
      <Empty Icon={CircleAlert} title={query.error.message}>
        <button type="button" onClick={() => query.refetch()}>
          Try again
        </button>
      </Empty>
    );
  }
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function Panel(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <section class="panel" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

/** For a table that may be wider than the page. */
export function Scrolls(props: { name: string; isPanel?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class={props.isPanel ? "panel scrolls" : "scrolls"} aria-label={props.name} tabIndex={0}>
      {props.children}
    </section>
  );
}

/** Those that are empty are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): JSX.Element {
  return (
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
  );
}
