// What a page remembers for one step in the browser's history, so that Back finds it as it was left.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const memory = new Map<string, unknown>();

/** Names the current step. A step that a link has just made gets its name here. */
export function visitId(): string {
  if (!history.state?.visit) history.replaceState({ ...history.state, visit: `${Date.now()} ${Math.random()}` }, "");
  return history.state.visit;
}

/** Like `useState`, but each step has its own value. */
export function useVisitState<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [, setChanges] = useState(0);
  const id = `${visitId()} ${name}`;
  const set = (value: Value): void => {
    memory.set(id, value);
    setChanges((count) => count + 1);
  };
  return [(memory.get(id) as Value | undefined) ?? initial, set];
}

interface ScrollPlace {
  scrollTop: number;
  /** The first row in view, and how far down the window it was. */
  row?: { seq: string; topPx: number };
}

/**
 * Keeps the scroll position of a list, or of the `.page` that holds it. Give the list the ref, and each row a
 * `data-seq`, so that the same row is in view even if others have come above it.
 */
export function useKeptPlace<List extends HTMLElement>(name: string, isLoaded: boolean): RefObject<List> {
  const list = useRef<List>(null);
  const visit = visitId();
  useLayoutEffect(() => {
    const element = list.current;
    if (!element || !isLoaded) return;
    const scroller = element.closest(".page") ?? element;
    const id = `${visit} ${name}`;
    const { scrollTop, row } = (memory.get(id) ?? {}) as Partial<ScrollPlace>;
    if (scrollTop !== undefined) scroller.scrollTop = scrollTop;
    const same = row && scrollTop ? element.querySelector(`[data-seq="${row.seq}"]`) : null;
    if (row && same) scroller.scrollTop += same.getBoundingClientRect().top - row.topPx;
    const remember = (): void => {
      if (visitId() !== visit || scroller.clientHeight === 0) return;
      const { top } = scroller.getBoundingClientRect();
      const first = [...element.querySelectorAll<HTMLElement>("[data-seq]")].find(
        (one) => one.getBoundingClientRect().bottom > top,
      );
      const row = first && { seq: first.dataset.seq as string, topPx: first.getBoundingClientRect().top };
      memory.set(id, { scrollTop: scroller.scrollTop, row } satisfies ScrollPlace);
    };
    remember();
    // A click may leave the page before the scroll that led to it has been reported.
    for (const type of ["scroll", "click"]) scroller.addEventListener(type, remember);
    return () => {
      for (const type of ["scroll", "click"]) scroller.removeEventListener(type, remember);
    };
  }, [visit, isLoaded]);
  return list;
}
