import { ChevronLeft, ChevronRight, Scale, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type CaseFile, type Task, type TaskReport, useLive, withParams } from "../api.ts";
import { EntryBody } from "../entry/entry-body.tsx";
import { Address, RowText, SeqLinks, StandingBadge, VerdictBadge } from "../parts/badges.tsx";
import { Panel, Pending } from "../parts/states.tsx";
import { go } from "../place.ts";
import { authorOf, counted, number, sentenceCase } from "../wording.ts";

type Output = TaskReport["outputs"][number];

const pageSize = 100;
const resultsPerStep = 10;

/** A task's outputs, the withdrawn ones first. If it has none, its result is its subtasks' or its last entries. */
export function Report({ task, offset }: { task: Task; offset: number }): JSX.Element {
  const query = useLive<TaskReport>(withParams("report", { task: task.task, offset }), { keepsLast: true });
  const { total = 0, withdrawn = 0, outputs = [] } = query.data ?? {};
  const turn = (step: number) => (): void => go("task", { name: task.task, offset: offset + step * pageSize });
  const pager = total > pageSize && (
    <p class="pager">
      <span>
        {number(offset + 1)} to {number(offset + outputs.length)} of {number(total)}
      </span>
      <button type="button" class="icon" title="Later outputs" disabled={offset === 0} onClick={turn(-1)}>
        <ChevronLeft size={16} />
      </button>
      <button
        type="button"
        class="icon"
        title="Earlier outputs"
        disabled={offset + pageSize >= total}
        onClick={turn(1)}
      >
        <ChevronRight size={16} />
      </button>
    </p>
  );
  const isStanding = ({ withdrawals }: Output): number => Number(withdrawals.length === 0);
  return (
    <Panel title="Result" aside={pager}>
      {!query.data && <Pending query={query} />}
      {withdrawn > 0 && total > 1 && (
        <p class="summary warning">
          {number(withdrawn)} of {counted(total, "output")} {withdrawn === 1 ? "is" : "are"} withdrawn, and listed
          first.
        </p>
      )}
      {task.state !== "done" && task.result.length > 0 && (
        <p class="summary">The task is not done, so this is not a checked result.</p>
      )}
      {query.data && total === 0 && <OtherResults seqs={task.result} />}
      {outputs.length > 0 && (
        <ol class="log report">
          {outputs
            .toSorted((a, b) => isStanding(a) - isStanding(b))
            .map((output) => (
              <OutputItem key={output.seq} output={output} />
            ))}
        </ol>
      )}
    </Panel>
  );
}

function OtherResults({ seqs }: { seqs: number[] }): JSX.Element {
  const [shown, setShown] = useState(resultsPerStep);
  if (seqs.length === 0) return <p class="quiet">It has no result that stands.</p>;
  return (
    <ol class="log report">
      {seqs.slice(0, shown).map((seq) => (
        <OtherResult key={seq} seq={seq} />
      ))}
      {seqs.length > shown && (
        <li>
          <button type="button" onClick={() => setShown(shown + resultsPerStep)}>
            Show more ({number(seqs.length - shown)} left)
          </button>
        </li>
      )}
    </ol>
  );
}

function OtherResult({ seq }: { seq: number }): JSX.Element {
  const query = useLive<CaseFile>(`entries/${seq}`);
  const entry = query.data?.entry;
  if (!entry)
    return (
      <li>
        <Pending query={query} />
      </li>
    );
  const withdrawals = entry.flags.map((root) => ({
    seq: root,
    cause: "flagged" as const,
    outdated: entry.outdated?.includes(root),
    why: [],
  }));
  const disputes = entry.disputed && [{ seq, with: entry.disputed }];
  const sources = entry.provenance.sources.map(({ uri }) => uri);
  return <OutputItem output={{ ...entry, sources, withdrawals, disputes }} />;
}

function OutputItem({ output }: { output: Output }): JSX.Element {
  const { seq, topic, verdict, body, sources, withdrawals, disputes = [] } = output;
  const itOr = (root: number): ComponentChildren =>
    root === seq ? (
      "It is"
    ) : (
      <>
        It rests on <SeqLinks seqs={[root]} />, which is
      </>
    );
  return (
    <li>
      <p class="meta">
        <SeqLinks seqs={[seq]} />
        <bdi>{authorOf(output)}</bdi>
        <bdi>{topic}</bdi>
        <StandingBadge {...output} />
        <VerdictBadge verdict={verdict} />
      </p>
      {withdrawals.length > 0 && (
        <div class="notice retracted">
          <TriangleAlert size={15} />
          <div>
            <b>Withdrawn: do not act on this.</b>
            {withdrawals.map(({ seq: root, cause, outdated, why }) => (
              <p key={root}>
                {itOr(root)} {outdated ? "out of date" : cause}.{" "}
                {why.map((text) => sentenceCase(text).replace(/\.?$/, ".")).join(" ")}
              </p>
            ))}
          </div>
        </div>
      )}
      {disputes.map(({ seq: root, with: others }) => (
        <div key={root} class="notice disputed">
          <Scale size={15} />
          <p>
            {itOr(root)} disputed: it conflicts with <SeqLinks seqs={others} />.
          </p>
        </div>
      ))}
      <RowText row={output}>
        <EntryBody body={body} />
      </RowText>
      {sources.map((uri) => (
        <p key={uri} class="meta">
          Source <Address uri={uri} />
        </p>
      ))}
    </li>
  );
}
