import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { fieldsOf } from "./body.ts";
import { EntryText } from "./entry-text.tsx";

/** A body's fields, each with its Markdown rendered. The texts of `claim` are left out, for a caller that shows them. */
export function EntryBody({ body, claim, isPlain }: { body: unknown; claim?: string; isPlain?: boolean }): JSX.Element {
  const fields = useMemo(() => fieldsOf(body, claim), [body, claim]);
  return (
    <>
      {fields.map(({ name, text }, index) => (
        <div key={index} class="field">
          {name && <bdi class="field-name">{name}</bdi>}
          <EntryText text={text} isPlain={isPlain} />
        </div>
      ))}
    </>
  );
}
