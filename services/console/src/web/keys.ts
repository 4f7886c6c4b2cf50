import { useLayoutEffect, useRef } from "preact/hooks";

/** Single-key shortcuts, which do nothing while the reviewer types or a dialog is open. A capital means Shift. */
export function useKeys(keys: Record<string, (() => void) | undefined>): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (target.matches("input:not([type=checkbox], [type=radio]), textarea")) return;
      if (document.querySelector("dialog[open]")) return;
      // A filter keeps the focus after a choice, and a letter would choose again.
      if (target.matches("select") && /^\S$/u.test(event.key)) event.preventDefault();
      const act = latest.current[keyOf(event)];
      if (!act) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

function keyOf({ key, code, shiftKey }: KeyboardEvent): string {
  if (key.length > 1) return key;
  // On a keyboard of another script, a shortcut is where its Latin letter would be.
  const letter = (/\P{ASCII}/u.test(key) && /^Key(.)$/.exec(code)?.[1]) || key;
  // Caps Lock must not turn a ruling on the open case into one on the selection.
  return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
}

export const shortcuts = {
  "j, k": "Next and previous case",
  "n, p": "Next and previous sentence",
  r: "Retract the open case",
  c: "Correct it",
  d: "Dismiss it",
  e: "Release it",
  u: "Undo its retraction",
  "Shift+U": "Restore it, and dismiss the doubt",
  f: "Flag it",
  v: "Reverify it",
  "a, b, d, r": "In a conflict: keep the first, the second, both or neither",
  x: "Select the open case",
  "Shift+R, D, E": "Retract, dismiss or release the selected cases",
  Escape: "Leave a text box, or clear the selection",
  "Ctrl+Enter": "Confirm a ruling",
  "/": "Search the board",
  "1 to 7": "Inbox, Board, Rulings, Decisions, Health, Unsettled, Tasks",
};
