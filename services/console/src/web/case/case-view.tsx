import type { JSX } from "preact";
import { type CaseFile, useLive } from "../api.ts";
import { ConflictNotices } from "../conflict/conflict-notices.tsx";
import { RowText, SeqLinks, StandingBadge, VerdictBadge, When } from "../parts/badges.tsx";
import { Panel, Pending } from "../parts/states.tsx";
import { href } from "../place.ts";
import { CaseActions } from "../ruling/case-actions.tsx";
import { RulingList } from "../ruling/rulings.tsx";
import { authorOf } from "../wording.ts";
import { Erased } from "./erased.tsx";
import { Evidence } from "./evidence.tsx";
import { Lineage } from "./lineage.tsx";
import { Outdated } from "./outdated.tsx";
import { Provenance } from "./provenance.tsx";

interface CaseViewProps {
  seq: number;
  linkTo?(seq: number): string;
}

export function CaseView({ seq, linkTo = (to) => href(`entry/${to}`) }: CaseViewProps): JSX.Element {
  const query = useLive<CaseFile>(`entries/${seq}`);
  const file = query.data;
  if (!file) {
    return (
      <article class="page">
        <Pending query={query} />
      </article>
    );
  }
  const { entry, rulings, versions } = file;
  return (
    <article class="page case" aria-label={`Entry ${seq}`}>
      <header>
        <div>
          <div class="badges">
            <h1>#{seq}</h1>
            <StandingBadge {...entry} />
            <VerdictBadge verdict={entry.verdict} />
          </div>
          <p class="meta">
            <a href={href("board", { writer: authorOf(entry) })}>{authorOf(entry)}</a>
            <a href={href("board", { topic: entry.topic })}>{entry.topic}</a>
            <When time={entry.storedAt} />
          </p>
        </div>
        <CaseActions file={file} />
      </header>
      <Causes file={file} />
      <ConflictNotices file={file} />
      <Content file={file} />
      <Lineage path={`entries/${seq}/lineage`} seq={seq} linkTo={linkTo} />
      <div class="columns">
        <Provenance file={file} />
        <div class="stack">
          <Panel title="Rulings">
            {rulings.length > 0 ? <RulingList rulings={rulings} /> : <p class="quiet">Nobody has ruled on it.</p>}
          </Panel>
          {versions.length > 1 && <Versions file={file} linkTo={linkTo} />}
        </div>
      </div>
    </article>
  );
}

function Content({ file }: { file: CaseFile }): JSX.Element {
  const { entry, verdict, earlierVerdict, rulings } = file;
  const erasure = rulings.find(({ action }) => action === "erase");
  if (erasure) return <Erased ruling={erasure} />;
  if (entry.unreadable) return <p class="notice retracted">Its content cannot be read: it is {entry.unreadable}.</p>;
  return verdict && earlierVerdict ? (
    <Outdated file={file} before={earlierVerdict} now={verdict} />
  ) : (
    <Evidence file={file} />
  );
}

/** Why it stands as it does, when the reason is another entry. */
function Causes({ file: { entry, replacedCorrection } }: { file: CaseFile }): JSX.Element {
  const others = (seqs: number[]): number[] => seqs.filter((seq) => seq !== entry.seq);
  const causes = [
    ["tainted", "It relies on what was retracted:", others(entry.retractions)],
    ["flagged", "It relies on what is flagged:", others(entry.flags)],
    ["superseded", "Its writer saw what was later retracted:", entry.exposedTo],
    ["superseded", "It was replaced by", entry.supersededBy ? [entry.supersededBy] : []],
    [
      "flagged",
      "This repair took the place of a person's correction, which retracting it brings back:",
      replacedCorrection ? [replacedCorrection] : [],
    ],
  ] as const;
  return (
    <>
      {causes
        .filter(([, , seqs]) => seqs.length > 0)
        .map(([tone, text, seqs]) => (
          <p key={text} class={`notice ${tone}`}>
            {text} <SeqLinks seqs={seqs} />
          </p>
        ))}
    </>
  );
}

function Versions({ file, linkTo }: { file: CaseFile; linkTo(seq: number): string }): JSX.Element {
  const { topic, task, key } = file.entry;
  const all = key !== null && <a href={href("board", { topic, key, task: task ?? undefined })}>All of this key</a>;
  return (
    <Panel title="Versions" aside={all}>
      <ol class="log">
        {file.versions.toReversed().map((version) => (
          <li key={version.seq}>
            <p class="meta">
              <a href={linkTo(version.seq)}>#{version.seq}</a>
              <bdi>{authorOf(version)}</bdi>
              <span>{version.supersedes?.reason ?? "first version"}</span>
              <StandingBadge {...version} />
            </p>
            <p class="excerpt" dir="auto">
              <RowText row={version} />
            </p>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
