import { RefreshCw, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type CaseFile, call } from "../api.ts";
import { useKeys } from "../keys.ts";
import { KeyButton } from "../parts/key-button.tsx";
import { announce } from "../parts/overlays.tsx";
import { spoken } from "../wording.ts";
import { type Action, actions } from "./actions.ts";
import { EraseDialog } from "./erase-dialog.tsx";
import { RulingDialog } from "./ruling-dialog.tsx";

/** The buttons and keys that rule on the open entry. */
export function CaseActions({ file }: { file: CaseFile }): JSX.Element {
  const { entry } = file;
  const { seq } = entry;
  const [intent, setIntent] = useState<{ action: Action; seen: CaseFile }>();
  const [isErasing, setIsErasing] = useState(false);
  const offered = (Object.keys(actions) as Action[]).filter((action) => file.actions.includes(action));
  const begin = (action: Action): void => setIntent({ action, seen: file });
  const canReverify = file.actions.includes("reverify");
  const reverify = (): void =>
    void call("reverifications", { selector: { seqs: [seq] } }).then(
      () => announce(`The verifier will check #${seq} again.`),
      (error: Error) => announce(error.message),
    );
  const keys = Object.fromEntries(offered.map((action) => [actions[action].key, () => begin(action)]));
  useKeys({ ...keys, v: canReverify ? reverify : undefined });
  return (
    <div class="actions">
      {offered.map((action) => (
        <KeyButton
          key={action}
          label={spoken(action)}
          shortcut={actions[action].key}
          isPrimary={action === likelyAction(entry)}
          onClick={() => begin(action)}
        />
      ))}
      {canReverify && (
        <button type="button" aria-label="Reverify" title="Fetch the sources and judge again (v)" onClick={reverify}>
          <RefreshCw size={14} />
        </button>
      )}
      {file.actions.includes("erase") && (
        <button type="button" aria-label="Erase" title="Erase its content for good" onClick={() => setIsErasing(true)}>
          <Trash2 size={14} />
        </button>
      )}
      {isErasing && <EraseDialog seq={seq} onClose={() => setIsErasing(false)} />}
      {intent && <RulingDialog {...intent} onClose={() => setIntent(undefined)} />}
    </div>
  );
}

function likelyAction({ standing, verdict }: CaseFile["entry"]): Action | undefined {
  if (standing === "retracted") return "undo";
  if (standing === "tainted") return undefined;
  if (verdict === "contradicted" || verdict === "unsupported" || verdict === "outdated") return "correct";
  return standing === "held" ? "release" : undefined;
}
