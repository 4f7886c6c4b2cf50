// Where the reviewer is, kept in the address's fragment: `#/board?topic=findings`.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Params, withParams } from "./api.ts";

export interface Place {
  page: string;
  seq: number | undefined;
  params: Record<string, string>;
}

/** The fragment that is on show. A link changes the address at once, and the page hears of it later. */
let shownHash = location.hash;

export function usePlace(): Place {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => {
      shownHash = location.hash;
      setHash(shownHash);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [, page = "inbox", seq, query] = /^#\/(\w+)(?:\/(\d+))?(?:\?(.*))?$/.exec(hash) ?? [];
  return { page, seq: seq ? Number(seq) : undefined, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function href(path: string, params?: Params): string {
  return `#/${withParams(path, params)}`;
}

/** Moves at once, so that the next key acts on the new place. Back returns to the old one. */
export function go(path: string, params?: Params): void {
  history.pushState(null, "", href(path, params));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Like `go`, but without a step in the history. It does nothing if the reviewer has just left the page. */
export function shift(path: string, params?: Params): void {
  if (location.hash !== shownHash) return;
  history.replaceState(history.state, "", href(path, params));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Like `go`, but all that is typed into one box in a row is one step. */
export function retype(path: string, params: Params, box: string): void {
  if (history.state?.box !== box) history.pushState({ box }, "");
  shift(path, params);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
