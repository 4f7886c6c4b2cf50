import { WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CaseFile } from "../api.ts";
import { withoutHidden } from "../hidden-characters.ts";
import { doubtedParts } from "./doubts.tsx";
import { textAt, textFields, withText } from "./fields.ts";

export interface Correction {
  body: unknown;
  /** The texts that are edited in place, and how many of the first are the claim. */
  paths: string[][];
  claimCount: number;
  /** The whole body as it is typed, if it is edited that way. `body` is the last that could be parsed. */
  json?: string | undefined;
  jsonError?: string | undefined;
}

export function correctionOf({ entry: { body, claim, text: excerpt } }: CaseFile): Correction {
  const fields = textFields(body, claim);
  const paths = fields.map(({ path }) => path);
  const claimCount = fields.filter(
    ({ text }) => text !== "" && (claim === "" ? text === excerpt : claim.includes(text)),
  ).length;
  return { body, paths, claimCount, json: paths.length === 0 ? JSON.stringify(body, null, 2) : undefined };
}

/** Why it cannot be sent as it is. Review checks again, and knows more kinds of emptiness. */
export function problemOf({ body, paths, claimCount, json, jsonError }: Correction): string | undefined {
  if (json !== undefined) return jsonError;
  const isBlank = (path: string[]): boolean => textAt(body, path).trim() === "";
  const isEmpty = claimCount > 0 && paths.slice(0, claimCount).every(isBlank);
  return isEmpty ? "A correction cannot be empty. To withdraw the entry, retract it." : undefined;
}

interface EditorProps {
  file: CaseFile;
  correction: Correction;
  onChange(correction: Correction): void;
}

/** Edits a body's text fields in place, so that its shape survives; or, on request, the whole of its JSON. */
export function CorrectionEditor({ file, correction, onChange: save }: EditorProps): JSX.Element {
  const { body, paths, json } = correction;
  const problem = problemOf(correction);
  const onChange = (change: Partial<Correction>): void => save({ ...correction, ...change });
  const editJson = (text: string): void => {
    try {
      onChange({ json: text, body: JSON.parse(text), jsonError: undefined });
    } catch (error) {
      onChange({ json: text, jsonError: (error as Error).message });
    }
  };
  // A long text opens at its first doubted sentence, and moves to each one that is fixed.
  const [sought, setSought] = useState(doubtedParts(file)[0]?.text);
  const tools = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // After the dialog around it has opened.
    if (sought) queueMicrotask(() => placeCaret(tools.current?.closest("dialog"), sought));
  }, [sought]);
  if (json !== undefined) {
    return (
      <>
        <label>
          Body, as JSON
          <textarea class="code" rows={8} value={json} onInput={({ currentTarget }) => editJson(currentTarget.value)} />
          {problem && <span class="warning">{problem}</span>}
        </label>
        <HiddenWarning name="The body" text={json} onChange={editJson} />
      </>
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
            rows={Math.min(8, Math.max(index > 0 && fields.length > 2 ? 1 : 3, rowsOf(text)))}
            value={text}
            onInput={({ currentTarget }) => onChange({ body: withText(body, path, currentTarget.value) })}
          />
        </label>
      ))}
      {fields.map(({ path, name, text }, index) => (
        <HiddenWarning
          key={index}
          name={name === "" || name === "text" ? "The text" : name}
          text={text}
          onChange={(visible) => onChange({ body: withText(body, path, visible) })}
        />
      ))}
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
      <div ref={tools} class="spread">
        <div class="actions">
          {suggestedFixes(file).flatMap(({ sentence, fixed, label }) =>
            fields
              .filter(({ text }) => text.includes(sentence))
              .map(({ path, name, text }) => (
                <button
                  key={`${name} ${sentence}`}
                  type="button"
                  onClick={() => {
                    setSought(fixed);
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
        <button type="button" class="plain" onClick={() => editJson(JSON.stringify(body, null, 2))}>
          Edit as JSON
        </button>
      </div>
    </>
  );
}

/** A text box cannot mark hidden characters, and a correction would carry them on under the reviewer's name. */
function HiddenWarning(props: { name: string; text: string; onChange(text: string): void }): JSX.Element | null {
  const visible = withoutHidden(props.text);
  if (visible === props.text) return null;
  return (
    <p class="notice flagged spread">
      {props.name} has hidden characters, which its box does not show.
      <button type="button" onClick={() => props.onChange(visible)}>
        Remove them
      </button>
    </p>
  );
}

function rowsOf(text: string): number {
  return text.split("\n", 8).reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 70)), 0);
}

/** Focuses the text box that holds `words`, with the caret after them and in view. */
function placeCaret(dialog: HTMLDialogElement | null | undefined, words: string): void {
  const box = [...(dialog?.querySelectorAll("textarea") ?? [])].find(({ value }) => value.includes(words));
  if (!box) return;
  const { value } = box;
  const end = value.indexOf(words) + words.length;
  // Browsers do not scroll to a caret that a script has set. The height of the text before it says where it is.
  box.value = value.slice(0, end);
  const depthPx = box.scrollHeight - box.clientHeight;
  box.value = value;
  box.focus();
  box.setSelectionRange(end, end);
  box.scrollTop = depthPx > 0 ? depthPx + box.clientHeight / 2 : 0;
}

/** Where the verifier marked a short difference on both sides, the source's words can take the claim's place. */
function suggestedFixes({ verdict }: CaseFile): { sentence: string; fixed: string; label: string }[] {
  return (verdict?.parts ?? []).flatMap(({ verdict, text, passage, claimSpan, passageSpan }) => {
    if ((verdict !== "contradicted" && verdict !== "outdated") || !passage || !claimSpan || !passageSpan) return [];
    const wrong = text.slice(claimSpan.start, claimSpan.end);
    const right = passage.slice(passageSpan.start, passageSpan.end);
    const fixed = text.slice(0, claimSpan.start) + right + text.slice(claimSpan.end);
    return wrong.length + right.length > 50 ? [] : [{ sentence: text, fixed, label: `Replace ${wrong} with ${right}` }];
  });
}
