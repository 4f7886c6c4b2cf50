import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type CaseFile, call } from "../api.ts";
import { Address, SeqLinks } from "../parts/badges.tsx";
import { Panel } from "../parts/states.tsx";
import { href } from "../place.ts";
import { authorOf, number } from "../wording.ts";

const charactersPerStep = 20_000;

export function Provenance({ file: { entry, verdict } }: { file: CaseFile }): JSX.Element {
  const { sources, modelCalls, toolCalls, agentVersion } = entry.provenance;
  const [callsShown, setCallsShown] = useState(50);
  const inherited = verdict?.sources.filter(({ citedBy }) => citedBy !== entry.seq) ?? [];
  const uris = [...new Set([...sources, ...inherited].map(({ uri }) => uri))];
  return (
    <Panel title="Provenance">
      <dl class="facts">
        <Fact name="Writer">
          <bdi>{authorOf(entry)}</bdi>
          {agentVersion && `, version ${agentVersion}`}
          {entry.submitter && `, through the ${entry.writer}`}
        </Fact>
        <Fact name="Task">
          {entry.task === null ? "Board-wide" : <a href={href("task", { name: entry.task })}>{entry.task}</a>}
        </Fact>
        {entry.key !== null && <Fact name="Key">{entry.key}</Fact>}
        {entry.reliesOn.length > 0 && (
          <Fact name="Relies on">
            <SeqLinks seqs={entry.reliesOn} />
          </Fact>
        )}
        {entry.saw.length > 0 && (
          <Fact name="Saw">
            <SeqLinks seqs={entry.saw} />
          </Fact>
        )}
        {uris.length === 0 && !entry.unreadable && <Fact name="Source">None cited</Fact>}
        {uris.map((uri) => {
          const cited = sources.find((source) => source.uri === uri);
          const read = verdict?.sources.find((source) => source.uri === uri);
          return (
            <Fact key={uri} name={cited ? "Source" : `Source of #${read?.citedBy}`}>
              <Address uri={uri} />
              {cited?.quote && <q dir="auto">{cited.quote.slice(0, 2000)}</q>}
              {read?.changed && <p class="warning">It changed after the writer read it.</p>}
              {read?.problem && <p class="warning">The verifier could not read it: {read.problem}</p>}
            </Fact>
          );
        })}
        {modelCalls
          .slice(0, callsShown)
          .map(({ model, templateHash, promptHash, inputTokens, outputTokens }, index) => (
            <Fact key={index} name="Model">
              <bdi>{model}</bdi>
              {inputTokens !== undefined && `, ${number(inputTokens)} tokens in and ${number(outputTokens ?? 0)} out`}
              {promptHash && <p title={promptHash}>Prompt {promptHash.slice(0, 12)}</p>}
              {templateHash && (
                <Kept name={`Template ${templateHash.slice(0, 12)}`} path={`templates/${templateHash}`} />
              )}
            </Fact>
          ))}
        {toolCalls.slice(0, callsShown).map(({ name, ...exchange }, index) => (
          <Fact key={index} name="Tool call">
            <Folded name={name} content={() => <Code text={JSON.stringify(exchange, null, 2)} />} />
          </Fact>
        ))}
        {Math.max(modelCalls.length, toolCalls.length) > callsShown && (
          <Fact name="More">
            <button type="button" onClick={() => setCallsShown(Infinity)}>
              Show every call
            </button>
          </Fact>
        )}
        {!entry.unreadable && (
          <Fact name="Body">
            <Folded name="JSON" content={() => <Code text={JSON.stringify(entry.body, null, 2)} />} />
          </Fact>
        )}
      </dl>
    </Panel>
  );
}

function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Folded({ name, content }: { name: string; content(): JSX.Element }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{name}</summary>
      {isOpen && content()}
    </details>
  );
}

function Kept({ name, path }: { name: string; path: string }): JSX.Element {
  return <Folded name={name} content={() => <KeptText path={path} />} />;
}

function KeptText({ path }: { path: string }): JSX.Element {
  const { data, error } = useQuery({ queryKey: [path], queryFn: () => call<{ text: string }>(path) });
  return <Code text={data?.text ?? error?.message ?? "Loading…"} />;
}

/** An entry can hold megabytes, which would freeze the page. */
function Code({ text }: { text: string }): JSX.Element {
  const [shown, setShown] = useState(charactersPerStep);
  return (
    <>
      <pre class="long" dir="auto">
        {text.slice(0, shown)}
      </pre>
      {text.length > shown && (
        <button type="button" onClick={() => setShown(4 * shown)}>
          Show more ({number(text.length - shown)} characters left)
        </button>
      )}
    </>
  );
}
