import type { JSX } from "preact";
import { type CaseFile, type DecisionDetail, useLive } from "../api.ts";
import { EntryBody } from "../entry/entry-body.tsx";
import { SeqLinks } from "../parts/badges.tsx";
import { Facts, Panel, Pending } from "../parts/states.tsx";
import { counted, spoken } from "../wording.ts";

type Summary = Pick<DecisionDetail, "outcome" | "standing">;

const outcomeTones = { decided: "supported", no_decision: "contradicted", open: "held" };

const doubts: Partial<Record<NonNullable<Summary["standing"]>, { label: string; tone: string; text: string }>> = {
  retracted: { label: "Retracted", tone: "retracted", text: "This decision was retracted. Do not act on it." },
  tainted: { label: "Tainted", tone: "tainted", text: "This decision relies on a retracted entry. Do not act on it." },
  superseded: { label: "Corrected", tone: "flagged", text: "A person overruled this decision. Do not act on it." },
  flagged: { label: "Flagged", tone: "flagged", text: "This decision, or something it relies on, is in doubt." },
  held: { label: "Held", tone: "held", text: "Agents do not get this decision until it is released." },
};

/** What people have done to a decision outranks what the members voted. */
export function OutcomeBadge({ outcome, standing }: Summary): JSX.Element {
  const doubt = doubts[standing ?? "live"];
  return <span class={`badge ${doubt?.tone ?? outcomeTones[outcome]}`}>{doubt?.label ?? spoken(outcome)}</span>;
}

/** The members' answer, struck out if it no longer stands. */
export function Answer({ winner, standing }: Pick<DecisionDetail, "winner" | "standing">): JSX.Element {
  const answer = <bdi>{winner?.final}</bdi>;
  return ["live", "flagged", "held", null].includes(standing) ? answer : <s>{answer}</s>;
}

export function Outcome({ decision }: { decision: DecisionDetail }): JSX.Element {
  const { winner, waiting, count, block, entry, faults, mode, quorum, standing, correction } = decision;
  const doubt = doubts[standing ?? "live"];
  const certificate =
    block && `Block ${block.height}, ${block.hash.slice(0, 12)}, sealed by ${counted(block.sealedBy.length, "member")}`;
  const facts = {
    [doubt ? "Voted answer" : "Answer"]: winner && (
      <b>
        <Answer {...decision} />
      </b>
    ),
    Correction: correction && <Correction seq={correction} />,
    Waiting: waiting && `For ${waiting.members.join(", ")} to ${waiting.phase}`,
    Count: count
      .map(({ answer, support, wordings = [answer] }) => `${wordings.join(" = ")} (${counted(support, "vote")})`)
      .join(", "),
    Vote: describeVote(decision),
    Tie: describeTie(decision),
    Certificate: certificate && (block.certified ? certificate : `${certificate}: not yet enough`),
    Entry: entry && <SeqLinks seqs={[entry]} />,
    Rules: `${mode === "paper" ? "The paper's" : "Default"}; a quorum is ${counted(quorum, "miner")}`,
    Faults: faults.map(({ member, code }) => `${member}: ${spoken(code).toLowerCase()}`).join("; "),
  };
  return (
    <>
      {doubt && <p class={`notice ${doubt.tone}`}>{doubt.text}</p>}
      <Panel title="Outcome" aside={<OutcomeBadge {...decision} />}>
        <Facts facts={facts} />
      </Panel>
    </>
  );
}

function describeVote({ attempts }: DecisionDetail): string | undefined {
  const { miners = [], rounds = [] } = attempts.at(-1) ?? {};
  const { winner, votes = [], number } = rounds.at(-1) ?? {};
  if (!winner) return undefined;
  const accepts = votes.filter(({ accept }) => accept).length;
  return `${accepts} of ${counted(miners.length, "miner")} accepted ${winner}'s proposal in round ${number}`;
}

function describeTie({ lot, winner, mode, count: [first, second] }: DecisionDetail): JSX.Element | string | undefined {
  const among = lot && new Intl.ListFormat("en").format(lot.workers);
  if (lot && lot.answers > 1)
    return (
      <span class="warning">
        A lot broke a tie between {lot.answers} different answers, from {among}. Another could as well have won.
      </span>
    );
  const votes = winner && mode !== "paper" && second && first?.support === second.support;
  const notes = [
    votes && "The leading answers had equal votes, so they did not settle it.",
    lot && `A lot chose among the texts of ${among}, who gave the same answer with equal marks.`,
  ];
  return notes.filter(Boolean).join(" ");
}

function Correction({ seq }: { seq: number }): JSX.Element {
  const query = useLive<CaseFile>(`entries/${seq}`);
  if (!query.data) return <Pending query={query} />;
  const { kind, body } = query.data.entry;
  const { final, text } = (body ?? {}) as Record<string, unknown>;
  return (
    <>
      <SeqLinks seqs={[seq]} />
      {kind === "tombstone" ? (
        " withdraws it."
      ) : (
        <EntryBody body={final ? { answer: final, ...(text ? { text } : {}) } : body} />
      )}
    </>
  );
}
