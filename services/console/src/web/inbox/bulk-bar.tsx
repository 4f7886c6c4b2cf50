import type { JSX } from "preact";
import { useKeys } from "../keys.ts";
import { KeyButton } from "../parts/key-button.tsx";
import { actions } from "../ruling/actions.ts";
import { number, spoken } from "../wording.ts";
import { type BulkAction, type BulkIntent, bulkActions } from "./bulk-dialog.tsx";
import type { Selection, Ticked } from "./selection.ts";

interface BulkBarProps {
  selection: Selection;
  /** The cases on this page that can be ticked, without those under them. */
  page: Ticked[];
  /** Shown while nothing is selected. */
  summary: string;
  onBegin(intent: BulkIntent): void;
}

export function BulkBar({ selection, page, summary, onBegin }: BulkBarProps): JSX.Element {
  const { cases } = selection;
  const here = page.filter(({ seq }) => selection.has(seq));
  const shown = new Set(page.flatMap(({ seq, under }) => [seq, ...under]));
  const elsewhere = cases.filter(({ seq }) => !shown.has(seq)).length;
  // A case on this page is offered with what is under it now.
  const begin = (action: BulkAction): void =>
    onBegin({ action, ticked: cases.map((ticked) => page.find(({ seq }) => seq === ticked.seq) ?? ticked) });
  const clear = (): void => selection.remove(cases.map(({ seq }) => seq));
  const keys = bulkActions.map((action) => [actions[action].key.toUpperCase(), () => begin(action)]);
  useKeys(cases.length > 0 ? { ...Object.fromEntries(keys), Escape: clear } : {});
  return (
    <div class="bulk">
      <input
        type="checkbox"
        aria-label="Select all on this page"
        checked={page.length > 0 && here.length === page.length}
        indeterminate={here.length > 0 && here.length < page.length}
        disabled={page.length === 0}
        onChange={() => (here.length === page.length ? selection.remove([...shown]) : selection.add(page))}
      />
      <span>
        {cases.length > 0 ? `${number(cases.length)} selected` : summary}
        {elsewhere > 0 && `, ${number(elsewhere)} not on this page`}
      </span>
      {cases.length > 0 && (
        <>
          <button type="button" class="plain" onClick={clear}>
            Clear
          </button>
          <div class="actions">
            {bulkActions.map((action) => (
              <KeyButton
                key={action}
                label={spoken(action)}
                shortcut={actions[action].key.toUpperCase()}
                onClick={() => begin(action)}
              />
            ))}
          </div>
        </>
      )}
    </div>
  );
}
