import type { JSX } from "preact";
import type { CaseFile } from "../api.ts";
import { Address, SeqLinks, VerdictBadge, When } from "../parts/badges.tsx";
import { Panel } from "../parts/states.tsx";
import { counted, number } from "../wording.ts";

type Part = NonNullable<CaseFile["verdict"]>["parts"][number];

const shownCharactersMax = 20_000;
const worstFirst = ["contradicted", "unsupported", "unverifiable", "supported"];

/** The claim beside what its source says, with the difference marked. */
export function Evidence({ file: { entry, verdict } }: { file: CaseFile }): JSX.Element {
  const parts = (verdict?.parts ?? []).toSorted(
    (a, b) => worstFirst.indexOf(a.verdict) - worstFirst.indexOf(b.verdict),
  );
  const lead = parts.filter((part, index) => index === 0 || (index < 5 && part.verdict === parts[0]?.verdict));
  const rest = parts.slice(lead.length);
  const text = entry.kind === "tombstone" ? "It withdraws the version before it." : entry.claim || bodyText(entry.body);
  const judged = verdict && (
    <p class="meta">
      <span>judged by {verdict.judge}</span>
      <When time={verdict.storedAt} />
    </p>
  );
  return (
    <Panel title={entry.claim ? "Claim and source" : "Content"} aside={judged}>
      {parts.length === 0 && <Long text={text} />}
      {lead.map((part, index) => (
        <Comparison key={index} part={part} hasReason={parts.length > 1} />
      ))}
      {verdict && (
        <p class={`finding ${verdict.verdict}`} dir="auto">
          {verdict.reason.charAt(0).toUpperCase() + verdict.reason.slice(1)}
        </p>
      )}
      {entry.verdict === "unchecked" && <p class="finding">The verifier has not checked this claim.</p>}
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length, "other part")} of the claim</summary>
          {rest.map((part, index) => (
            <Comparison key={index} part={part} hasReason />
          ))}
        </details>
      )}
    </Panel>
  );
}

function Comparison({ part, hasReason }: { part: Part; hasReason: boolean }): JSX.Element {
  const { evidenceId = "", passage } = part;
  const parent = /^#(\d+)$/.exec(evidenceId)?.[1];
  const origin = parent
    ? "An entry it relies on says"
    : evidenceId.startsWith("tool:")
      ? "Its own tool result says"
      : "The source says";
  return (
    <div class="comparison">
      <figure class="claim">
        <figcaption>The entry says {hasReason && <VerdictBadge verdict={part.verdict} />}</figcaption>
        <Marked text={part.text} span={part.claimSpan} />
      </figure>
      <figure class="passage">
        <figcaption>
          <span>{origin}</span>
          {parent ? <SeqLinks seqs={[Number(parent)]} /> : <Address uri={evidenceId} />}
        </figcaption>
        {passage ? <Marked text={passage} span={part.passageSpan} /> : <p class="none">No passage bears on this.</p>}
      </figure>
    </div>
  );
}

function Marked({ text, span }: { text: string; span: Part["claimSpan"] }): JSX.Element {
  const { start = 0, end = 0 } = span ?? {};
  return (
    <blockquote dir="auto">
      {text.slice(0, start)}
      {end > start && <mark>{text.slice(start, end)}</mark>}
      {text.slice(Math.max(start, end))}
    </blockquote>
  );
}

/** An entry can hold megabytes, which would freeze the page. */
export function Long({ text, isCode = false }: { text: string; isCode?: boolean }): JSX.Element {
  const more = text.length - shownCharactersMax;
  return (
    <pre class={isCode ? "long" : "long prose"} dir="auto">
      {text.slice(0, shownCharactersMax)}
      {more > 0 && <i>{`\n… and ${number(more)} more characters`}</i>}
    </pre>
  );
}

/** For reading: a field a line. The provenance has the JSON itself. */
export function bodyText(body: unknown): string {
  const spell = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
  const fields = typeof body === "object" && !Array.isArray(body) ? Object.entries(body ?? {}) : [];
  if (fields.length === 0) return spell(body);
  return fields.map(([name, value]) => (name === "text" ? spell(value) : `${name}: ${spell(value)}`)).join("\n");
}
