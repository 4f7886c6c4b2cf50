import { WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CaseFile } from "../api.ts";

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
  const fields = textFields(body);
  const [json, setJson] = useState(fields.length === 0 ? JSON.stringify(body, null, 2) : undefined);
  const withField = (name: string | null, text: string): unknown =>
    name === null ? text : { ...(body as object), [name]: text };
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
  return (
    <>
      {fields.map(([name, text]) => (
        <label key={name}>
          {name === null || name === "text" ? "Corrected text" : name}
          <textarea
            dir="auto"
            rows={fields.length > 2 ? 1 : 3}
            value={text}
            onInput={({ currentTarget }) => onChange({ body: withField(name, currentTarget.value) })}
          />
        </label>
      ))}
      <div class="spread">
        <div class="actions">
          {mendsOf(file).flatMap(({ sentence, mended, label }) =>
            fields
              .filter(([, text]) => text.includes(sentence))
              .map(([name, text]) => (
                <button
                  key={`${name} ${sentence}`}
                  type="button"
                  onClick={({ currentTarget }) => {
                    // The button goes once it has done its work.
                    currentTarget.form?.querySelector("textarea")?.focus();
                    onChange({
                      body: withField(
                        name,
                        text.replace(sentence, () => mended),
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

function textFields(body: unknown): [string | null, string][] {
  if (typeof body === "string") return [[null, body]];
  if (typeof body !== "object" || body === null || Array.isArray(body)) return [];
  return Object.entries(body).filter((field): field is [string, string] => typeof field[1] === "string");
}

/** Where the verifier marked a short difference on both sides, the source's words can take the claim's place. */
function mendsOf({ verdict }: CaseFile): { sentence: string; mended: string; label: string }[] {
  return (verdict?.parts ?? []).flatMap(({ verdict, text, passage, claimSpan, passageSpan }) => {
    if (verdict !== "contradicted" || !passage || !claimSpan || !passageSpan) return [];
    const wrong = text.slice(claimSpan.start, claimSpan.end);
    const right = passage.slice(passageSpan.start, passageSpan.end);
    const mended = text.slice(0, claimSpan.start) + right + text.slice(claimSpan.end);
    return wrong.length + right.length > 50
      ? []
      : [{ sentence: text, mended, label: `Replace ${wrong} with ${right}` }];
  });
}
