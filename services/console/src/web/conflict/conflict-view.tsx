import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type CaseFile, useLive } from "../api.ts";
import { Grounds, groundsOf } from "../case/grounds.tsx";
import { ClaimBox } from "../entry/claim-box.tsx";
import { EntryText } from "../entry/entry-text.tsx";
import { placeSentences } from "../entry/sentences.ts";
import { useKeys } from "../keys.ts";
import { StandingBadge, VerdictBadge, When } from "../parts/badges.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { Panel, Pending } from "../parts/states.tsx";
import { href } from "../place.ts";
import { RulingList } from "../ruling/rulings.tsx";
import { authorOf } from "../wording.ts";
import { type Conflict, canSettle, differences } from "./conflicts.ts";
import { SettleDialog, type Settlement } from "./settle-dialog.tsx";

const stateNotes: Record<Conflict["state"], string> = {
  open: "Agents see both, marked as disputed, until this is settled.",
  deciding: "The consensus members are deciding it. You may settle it first.",
  held: "One is held. Agents are told of the conflict when it is released.",
  settled: "It is settled: both stand.",
  ended: "It is over: one of them no longer stands.",
};

/** Two claims that cannot both be true, each above its source. */
export function ConflictView({ seqs }: { seqs: [number, number] }): JSX.Element {
  const [a, b] = seqs[0] < seqs[1] ? seqs : [seqs[1], seqs[0]];
  const queries = [useLive<CaseFile>(`entries/${a}`), useLive<CaseFile>(`entries/${b}`)] as const;
  const [first, second] = [queries[0].data, queries[1].data];
  const conflict = first?.conflicts.find(({ other }) => other === b);
  const [settlement, setSettlement] = useState<Settlement>();
  const isOffered = first && first.actions.length > 0 && second && canSettle(conflict);
  const choices = [
    { key: "a", label: `Keep #${a}`, keep: [a] },
    { key: "b", label: `Keep #${b}`, keep: [b] },
    { key: "d", label: "Keep both", keep: [a, b] },
    { key: "r", label: "Retract both", keep: [] },
  ].flatMap(({ keep, ...choice }) =>
    isOffered ? [{ ...choice, begin: () => setSettlement({ seen: [first, second], keep }) }] : [],
  );
  useKeys(Object.fromEntries(choices.map(({ key, begin }) => [key, begin])));
  if (!first || !second) {
    return (
      <article class="page">
        <Pending query={first ? queries[1] : queries[0]} />
      </article>
    );
  }
  const rulings = [...new Map([...first.rulings, ...second.rulings].map((ruling) => [ruling.seq, ruling])).values()];
  return (
    <article class="page case" aria-label={`Conflict between ${a} and ${b}`}>
      <header>
        <h1>
          #{a} and #{b}
        </h1>
        <div class="actions">
          {choices.map(({ key, label, begin }) => (
            <KeyButton key={key} label={label} shortcut={key} onClick={begin} />
          ))}
        </div>
      </header>
      <p class={`notice ${canSettle(conflict) ? "flagged" : "superseded"}`}>
        {conflict
          ? `The verifier (${conflict.judge}) found that ${differences[conflict.kind]}. ${stateNotes[conflict.state]}`
          : "No conflict was reported between these two."}
      </p>
      <div class="pair">
        <Side file={first} span={conflict?.span} />
        <Side file={second} span={conflict?.otherSpan} />
      </div>
      {rulings.length > 0 && (
        <Panel title="Rulings">
          <RulingList rulings={rulings.sort((one, other) => other.seq - one.seq)} />
        </Panel>
      )}
      {settlement && <SettleDialog {...settlement} onClose={() => setSettlement(undefined)} />}
    </article>
  );
}

function Side({ file, span }: { file: CaseFile; span: Conflict["span"] | undefined }): JSX.Element {
  const { entry, verdict } = file;
  const [choice, setChoice] = useState<object>();
  const part = useMemo(() => {
    const placed = placeSentences(entry.claim, verdict?.parts ?? []);
    return verdict?.parts[placed.find(({ start, end }) => span && start < span.end && span.start < end)?.part ?? 0];
  }, [verdict, span?.start]);
  const sentences = span ? [{ ...span, part: 0, tone: "contradicted", label: "In conflict" }] : [];
  const badges = (
    <p class="badges">
      <StandingBadge {...entry} />
      <VerdictBadge verdict={entry.verdict} />
    </p>
  );
  return (
    <Panel title={`#${entry.seq}`} aside={badges}>
      <div class="side">
        <p class="meta byline">
          <bdi>{authorOf(entry)}</bdi>
          <bdi>{entry.topic}</bdi>
          <When time={entry.storedAt} />
          <a href={href(`entry/${entry.seq}`)}>Open #{entry.seq}</a>
        </p>
        <ClaimBox>
          <EntryText text={entry.claim} marking={{ sentences, chosen: 0, onChoose: () => setChoice({}) }} />
        </ClaimBox>
      </div>
      {groundsOf(file).length > 0 ? (
        <Grounds file={file} part={part} choice={choice}>
          {null}
        </Grounds>
      ) : (
        <p class="quiet">It cites no source.</p>
      )}
    </Panel>
  );
}
