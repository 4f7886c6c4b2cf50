import { CircleCheck, CircleDashed, CircleHelp, CircleX, History, Scale, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card } from "../api.ts";
import { withoutMarkup } from "../entry/markdown.ts";
import { href } from "../place.ts";
import { ago, number, spoken } from "../wording.ts";

export const standings: Record<Card["standing"], string> = {
  live: "Agents see it",
  flagged: "Agents see it with a warning: it, or something it relies on, is suspect",
  held: "Agents do not get it until it is released",
  retracted: "Hidden from agents",
  tainted: "Hidden from agents: it relies on a retracted entry",
  superseded: "A later entry replaces it",
};

export const verdictMarks = {
  contradicted: { label: "Contradicted", Icon: CircleX },
  unsupported: { label: "Unsupported", Icon: TriangleAlert },
  outdated: { label: "Out of date", Icon: History },
  unverifiable: { label: "Unverifiable", Icon: CircleHelp },
  supported: { label: "Supported", Icon: CircleCheck },
  unchecked: { label: "Not checked", Icon: CircleDashed },
};

export const verdictOptions = Object.entries(verdictMarks).map(([value, { label }]) => ({ value, label }));

export function StandingBadge({ standing, erased }: Pick<Card, "standing" | "erased">): JSX.Element {
  return (
    <span class={`badge standing ${standing}`} title={standings[standing]}>
      {erased ? "Erased" : spoken(standing)}
    </span>
  );
}

export function DisputeBadge({ disputed = [] }: Pick<Card, "disputed">): JSX.Element | null {
  if (disputed.length === 0) return null;
  return (
    <span class="badge disputed" title={`It conflicts with ${disputed.map((seq) => `#${seq}`).join(", ")}`}>
      <Scale size={12} strokeWidth={2.4} />
      Disputed
    </span>
  );
}

export function VerdictBadge({ verdict }: Pick<Card, "verdict">): JSX.Element | null {
  if (verdict === "no_claim") return null;
  const { label, Icon } = verdictMarks[verdict];
  return (
    <span class={`badge ${verdict}`}>
      <Icon size={12} strokeWidth={2.4} />
      {label}
    </span>
  );
}

export function SeqLinks({ seqs }: { seqs: readonly number[] }): JSX.Element {
  const [isWhole, setIsWhole] = useState(false);
  const shown = isWhole ? seqs : seqs.slice(0, 12);
  return (
    <span class="seqs">
      {shown.map((seq) => (
        <a key={seq} href={href(`entry/${seq}`)}>
          #{seq}
        </a>
      ))}
      {seqs.length > shown.length && (
        <button type="button" class="plain" onClick={() => setIsWhole(true)}>
          and {number(seqs.length - shown.length)} more
        </button>
      )}
    </span>
  );
}

export function When({ time }: { time: string }): JSX.Element {
  return <time title={new Date(time).toLocaleString()}>{ago(time)}</time>;
}

/** The start of an entry's text, or why it has none. */
export function RowText({
  row,
  children,
}: {
  row: Card & { text?: string };
  children?: ComponentChildren;
}): ComponentChildren {
  if (row.erased) return <i>Erased</i>;
  return row.kind === "tombstone" ? <i>Withdrawn</i> : (children ?? withoutMarkup(row.text ?? ""));
}

/** Only a web address becomes a link. Whatever else an agent cites stays text. */
export function isWebAddress(uri: string): boolean {
  return /^https?:\/\//i.test(uri);
}

export function Address({ uri }: { uri: string }): JSX.Element {
  if (!isWebAddress(uri)) return <bdi class="address">{uri}</bdi>;
  return (
    <a class="address" href={uri} target="_blank" rel="noreferrer noopener">
      {uri}
    </a>
  );
}
