import { TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { type TaskReport, useLive, withParams } from "../api.ts";
import { bodyText, Long } from "../case/evidence.tsx";
import { Address, SeqLinks, StandingBadge, VerdictBadge } from "../parts/badges.tsx";
import { Panel, Pending } from "../parts/states.tsx";
import { Results } from "./board-page.tsx";

export function TaskPage({ task }: { task: string }): JSX.Element {
  const query = useLive<TaskReport>(withParams("report", { task }));
  const report = query.data;
  const cut = report && report.total > report.outputs.length && (
    <p class="meta">The latest of {report.total} outputs</p>
  );
  return (
    <article class="page">
      <h1 class="question">
        Task <bdi>{task}</bdi>
      </h1>
      <Panel title="Report" aside={cut}>
        {!report && <Pending query={query} />}
        {report?.total === 0 && <p class="quiet">It has no entry yet on a topic that is declared as an output.</p>}
        <ol class="log report">
          {report?.outputs.map(({ seq, writer, topic, verdict, standing, body, sources, withdrawals }) => (
            <li key={seq}>
              <p class="meta">
                <SeqLinks seqs={[seq]} />
                <bdi>{writer}</bdi>
                <bdi>{topic}</bdi>
                <StandingBadge standing={standing} />
                <VerdictBadge verdict={verdict} />
              </p>
              <Long text={bodyText(body)} />
              {withdrawals.length > 0 && (
                <div class="notice retracted">
                  <TriangleAlert size={15} />
                  <div>
                    <b>Withdrawn: do not act on this.</b>
                    {withdrawals.map(({ seq: root, cause, why }) => (
                      <p key={root}>
                        {root === seq ? (
                          "It is"
                        ) : (
                          <>
                            It rests on <SeqLinks seqs={[root]} />, which is
                          </>
                        )}{" "}
                        {cause}
                        {why.length > 0 ? ` (${why.join("; ")}).` : "."}
                      </p>
                    ))}
                  </div>
                </div>
              )}
              {sources.map((uri) => (
                <p key={uri} class="meta">
                  Source <Address uri={uri} />
                </p>
              ))}
            </li>
          ))}
        </ol>
      </Panel>
      <Results key={task} filters={{ task }} />
    </article>
  );
}
