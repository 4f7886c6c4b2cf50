import { RefreshCw, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type CaseFile, call, useStatus } from "../api.ts";
import { useKeys } from "../keys.ts";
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
  const allowed = useStatus().data?.canRule ? file.actions : [];
  const offered = (Object.keys(actions) as Action[]).filter((action) => allowed.includes(action));
  const begin = (action: Action): void => setIntent({ action, seen: file });
  const canReverify = allowed.includes("reverify");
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
        <button
          key={action}
          type="button"
          class={action === likelyAction(entry) ? "primary" : ""}
          aria-label={spoken(action)}
          onClick={() => begin(action)}
        >
          {spoken(action)}
          <kbd>{actions[action].key}</kbd>
        </button>
      ))}
      {canReverify && (
        <button type="button" aria-label="Reverify" title="Fetch the sources and judge again (v)" onClick={reverify}>
          <RefreshCw size={14} />
        </button>
      )}
      {allowed.includes("erase") && (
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
