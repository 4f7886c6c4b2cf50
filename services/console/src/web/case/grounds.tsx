import { ExternalLink } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type CaseFile, withParams } from "../api.ts";
import { isWebAddress } from "../parts/badges.tsx";
import type { Passage } from "../source/locate.ts";
import { SourceView } from "../source/source-view.tsx";

export type Part = NonNullable<CaseFile["verdict"]>["parts"][number];

/** Something that the claim was judged against. */
interface Ground {
  /** As a verdict names it: a source's URI, `#12` or `tool:NAME`. */
  id: string;
  label: string;
  heading: string;
  /** The API path of its text. Undefined if the verifier could not read it. */
  path: string | undefined;
  warning?: string | undefined;
}

export function groundsOf({ entry, verdict }: CaseFile): Ground[] {
  const grounds = new Map<string, Ground>();
  for (const { uri, hash, citedBy, changed, problem } of verdict?.sources ?? []) {
    const number = entry.provenance.sources.findIndex((source) => source.uri === uri) + 1;
    const name = `${uri.split("/").findLast(Boolean)}`;
    const origin = citedBy === entry.seq ? `[${number}]` : `From #${citedBy}:`;
    grounds.set(uri, {
      id: uri,
      label: `${origin} ${name}${name === uri ? "" : ` (${uri})`}`,
      heading: "The source says",
      path: hash && `evidence/${hash}`,
      warning: problem
        ? `The verifier could not read it: ${problem}`
        : changed
          ? "It changed after the writer read it."
          : undefined,
    });
  }
  const named = verdict?.parts.flatMap(({ evidenceId = "", quotations = [] }) => [
    evidenceId,
    ...quotations.map((one) => one.evidenceId),
  ]);
  const tools = entry.claim ? entry.provenance.toolCalls.map(({ name }) => `tool:${name}`) : [];
  for (const id of [...(named ?? []), ...tools]) {
    if (grounds.has(id)) continue;
    if (/^#\d+$/.test(id)) {
      grounds.set(id, {
        id,
        label: `${id}, which it relies on`,
        heading: "An entry says",
        path: `entries/${id.slice(1)}/evidence`,
      });
    } else if (id.startsWith("tool:")) {
      const tool = id.slice("tool:".length);
      const path = withParams(`entries/${entry.seq}/evidence`, { tool });
      grounds.set(id, { id, label: `${tool}, as its writer recorded it`, heading: "A tool result says", path });
    }
  }
  return [...grounds.values()];
}

interface GroundsProps {
  file: CaseFile;
  part: Part | undefined;
  /** Changes each time that the reviewer chooses a sentence, and is undefined until then. */
  choice: unknown;
  children: ComponentChildren;
}

/** The evidence for a sentence, open at its passage. The reviewer can turn to any other that the judge had. */
export function Grounds({ file, part, choice, children }: GroundsProps): JSX.Element {
  const grounds = groundsOf(file);
  const [picked, setPicked] = useState<{ id: string; choice: unknown }>();
  const wanted = picked && picked.choice === choice ? picked.id : part?.evidenceId;
  const cited = file.entry.provenance.sources[Number(/\[\^?(\d+)\]/.exec(part?.text ?? "")?.[1]) - 1]?.uri;
  const ground = (grounds.find(({ id }) => id === (wanted ?? cited)) ??
    grounds.find(({ path }) => path) ??
    grounds[0]) as Ground;
  const passages = useMemo(() => passagesIn(ground.id, part), [ground.id, part, choice]);
  const quoted = new Set([part?.passage && part.evidenceId, ...(part?.quotations ?? []).map((one) => one.evidenceId)]);
  const others = grounds.filter((other) => other !== ground && quoted.has(other.id));
  const box = useRef<HTMLDivElement>(null);
  // On a narrow screen the source is below the entry.
  useLayoutEffect(() => void (choice && box.current?.scrollIntoView({ block: "nearest" })), [choice]);
  return (
    <div ref={box} class="grounds">
      <div class="caption">
        <h3>{ground.heading}</h3>
        <select
          aria-label="Source"
          title={ground.id}
          value={ground.id}
          onChange={({ currentTarget }) => setPicked({ id: currentTarget.value, choice })}
        >
          {grounds.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
        {isWebAddress(ground.id) && (
          <a href={ground.id} target="_blank" rel="noreferrer noopener" title="Open the page as it is now">
            <ExternalLink size={14} />
          </a>
        )}
        {children}
      </div>
      {ground.warning && <p class="aside warning">{ground.warning}</p>}
      {part && !part.passage && !part.remark && ground.path && <p class="aside">No passage bears on this sentence.</p>}
      {others.map(({ id, label }) => (
        <button key={id} type="button" class="aside" onClick={() => setPicked({ id, choice })}>
          <span>The judge quotes {label}</span>
        </button>
      ))}
      {ground.path && <SourceView path={ground.path} passages={passages} />}
    </div>
  );
}

function passagesIn(id: string, part: Part | undefined): Passage[] {
  const main = part?.passage && part.evidenceId === id ? [{ text: part.passage, span: part.passageSpan }] : [];
  const quoted = (part?.quotations ?? []).flatMap(({ evidenceId, text }) =>
    evidenceId === id ? text.split(" … ") : [],
  );
  return [...main, ...quoted.filter((text) => !main[0]?.text.includes(text)).map((text) => ({ text }))];
}
