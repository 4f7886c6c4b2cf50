import { WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CaseFile } from "../api.ts";
import { textAt, textFields, withText } from "./fields.ts";

export interface Draft {
  body: unknown;
  problem?: string;
}

interface EditorProps {
  file: CaseFile;
  draft: Draft;
  onChange(draft: Draft): void;
}

/** Edits a body's text fields in place, so that its shape survives; or, on request, the whole of its JSON. */
export function CorrectionEditor({ file, draft: { body, problem }, onChange }: EditorProps): JSX.Element {
  const [paths] = useState(() => textFields(file.entry.body, file.entry.claim).map(({ path }) => path));
  const [json, setJson] = useState(paths.length === 0 ? JSON.stringify(body, null, 2) : undefined);
  const editJson = (text: string): void => {
    setJson(text);
    try {
      onChange({ body: JSON.parse(text) });
    } catch (error) {
      onChange({ body, problem: (error as Error).message });
    }
  };
  if (json !== undefined) {
    return (
      <label>
        Body, as JSON
        <textarea class="code" rows={8} value={json} onInput={({ currentTarget }) => editJson(currentTarget.value)} />
        {problem && <span class="warning">{problem}</span>}
      </label>
    );
  }
  const fields = paths.map((path) => ({ path, name: path.join("."), text: textAt(body, path) }));
  return (
    <>
      {fields.map(({ path, name, text }, index) => (
        <label key={index}>
          {name === "" || name === "text" ? "Corrected text" : name}
          <textarea
            dir="auto"
            rows={index > 0 && fields.length > 2 ? 1 : 3}
            value={text}
            onInput={({ currentTarget }) => onChange({ body: withText(body, path, currentTarget.value) })}
          />
        </label>
      ))}
      <div class="spread">
        <div class="actions">
          {suggestedFixes(file).flatMap(({ sentence, fixed, label }) =>
            fields
              .filter(({ text }) => text.includes(sentence))
              .map(({ path, name, text }) => (
                <button
                  key={`${name} ${sentence}`}
                  type="button"
                  onClick={({ currentTarget }) => {
                    // The button goes once it has done its work.
                    currentTarget.form?.querySelector("textarea")?.focus();
                    onChange({
                      body: withText(
                        body,
                        path,
                        text.replace(sentence, () => fixed),
                      ),
                    });
                  }}
                >
                  <WandSparkles size={14} /> {label}
                </button>
              )),
          )}
        </div>
        <button type="button" class="plain" onClick={() => setJson(JSON.stringify(body, null, 2))}>
          Edit as JSON
        </button>
      </div>
    </>
  );
}

/** Where the verifier marked a short difference on both sides, the source's words can take the claim's place. */
function suggestedFixes({ verdict }: CaseFile): { sentence: string; fixed: string; label: string }[] {
  return (verdict?.parts ?? []).flatMap(({ verdict, text, passage, claimSpan, passageSpan }) => {
    if (verdict !== "contradicted" || !passage || !claimSpan || !passageSpan) return [];
    const wrong = text.slice(claimSpan.start, claimSpan.end);
    const right = passage.slice(passageSpan.start, passageSpan.end);
    const fixed = text.slice(0, claimSpan.start) + right + text.slice(claimSpan.end);
    return wrong.length + right.length > 50 ? [] : [{ sentence: text, fixed, label: `Replace ${wrong} with ${right}` }];
  });
}
