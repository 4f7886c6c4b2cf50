// A report as both formats lay it out. Every string in it is plain text, which a format must escape.
import type { Entry, ReportItem } from "@swarmboard/core";
import type { CheckedReport, ExplainedWithdrawal } from "./report.ts";
import { describeRuling } from "./report-rulings.ts";
import { type Doubt, fieldsOf } from "./report-sentences.ts";

export interface ReportDocument {
  title: string;
  outputs: Output[];
  sources: NumberedSource[];
  footer: string;
}

export interface Output {
  heading: string;
  status: string;
  /** Why not to act on it. */
  warning?: { title: string; causes: { text: string; details: string[] }[] } | undefined;
  fields: { name: string; sentences: { text: string; passages: string[]; doubt?: Doubt | undefined }[] }[];
  /** The numbers of its own sources, and of those of all that it relies on. */
  sources: number[];
}

export interface NumberedSource {
  number: number;
  name: string;
  /** Only for a web address. */
  url: string | undefined;
  /** By text, its label: `2a` is the first passage of source 2. */
  passages: Map<string, string>;
}

export function documentOf(reports: readonly CheckedReport[]): ReportDocument {
  const sources = new Map<string, NumberedSource>();
  const sourceOf = (id: string): NumberedSource => {
    const source = sources.get(id) ?? {
      number: sources.size + 1,
      name: nameOf(id),
      url: urlOf(id),
      passages: new Map(),
    };
    sources.set(id, source);
    return source;
  };
  const labelOf = ({ evidenceId, text }: { evidenceId: string; text: string }): string => {
    const { number, passages } = sourceOf(evidenceId);
    const label = passages.get(text) ?? `${number}${letters(passages.size)}`;
    passages.set(text, label);
    return label;
  };
  const only = reports.length === 1 ? reports[0] : undefined;
  const outputs = reports.flatMap((report) =>
    report.items.map((item): Output => {
      const { entry } = item;
      // Before `sources`, so that sources are numbered in the order in which they are cited.
      const fields = fieldsOf(report, item).map(({ name, sentences }) => ({
        name,
        sentences: sentences.map((sentence) => ({
          ...sentence,
          passages: [...new Set(sentence.passages.map(labelOf))],
        })),
      }));
      return {
        heading: `#${entry.seq} ${entry.topic}, by ${entry.writer}${only || entry.task === null ? "" : `, in task ${entry.task}`}`,
        status: statusOf(report, entry),
        warning: warningOf(item),
        fields,
        sources: item.sources.map(({ uri }) => sourceOf(uri).number).sort((a, b) => a - b),
      };
    }),
  );
  const position = reports.at(-1)?.position;
  return {
    title: only?.task ? `Report for task ${only.task}` : "Report",
    outputs,
    sources: [...sources.values()],
    footer:
      outputs.length === 0 ? "No output yet." : `As the board stood at #${position}. A later ruling may change this.`,
  };
}

/** Such as `It rests on #6 (findings, by scout), which is retracted.` */
export function describeWithdrawal(output: number, withdrawal: ExplainedWithdrawal): string {
  const { seq, topic, writer } = withdrawal;
  const cause = withdrawal.outdated ? "out of date" : withdrawal.cause;
  if (seq === output) return `It is ${cause}.`;
  return `It rests on #${seq}${topic ? ` (${topic}, by ${writer})` : ""}, which is ${cause}.`;
}

/** Such as `It rests on #6, which conflicts with #9.` */
export function describeDisputes({ entry, disputes = [] }: Pick<ReportItem, "entry" | "disputes">): string[] {
  return disputes.map(({ seq, with: others }) => {
    const subject = seq === entry.seq ? "It" : `It rests on #${seq}, which`;
    return `${subject} conflicts with ${others.map((other) => `#${other}`).join(", ")}.`;
  });
}

function warningOf(item: CheckedReport["items"][number]): Output["warning"] {
  const { entry, withdrawals } = item;
  const disputes = describeDisputes(item).map((text) => ({ text, details: [] }));
  if (withdrawals.length === 0) {
    if (entry.standing === "held") return { title: "Held: this has not been released.", causes: disputes };
    return disputes.length > 0 ? { title: "Disputed: this is not settled yet.", causes: disputes } : undefined;
  }
  const causes = withdrawals.map((withdrawal) => ({
    text: describeWithdrawal(entry.seq, withdrawal),
    details: [...withdrawal.why, ...(withdrawal.ruling ? [describeRuling(withdrawal.ruling)] : [])],
  }));
  return { title: "Withdrawn: do not act on this.", causes: [...causes, ...disputes] };
}

function statusOf({ verdicts, dismissed }: CheckedReport, { seq, standing, exposedTo }: Entry): string {
  const verdict = verdicts.get(seq);
  let check = "Not checked itself: a link or mark on a sentence comes from an entry that it relies on.";
  if (verdict)
    check = dismissed.has(seq)
      ? "A reviewer dismissed the verifier's doubts."
      : `Verdict: ${verdict.verdict} (${verdict.reason.replace(/\.$/, "")}).`;
  const exposure =
    exposedTo.length > 0 ? ` Its writer saw ${exposedTo.map((root) => `#${root}`).join(", ")}, since retracted.` : "";
  return `Standing: ${standing}. ${check}${exposure}`;
}

function nameOf(evidenceId: string): string {
  if (/^#\d+$/.test(evidenceId)) return `Entry ${evidenceId} on the board`;
  return evidenceId.startsWith("tool:") ? `The writer's own result from the tool ${evidenceId.slice(5)}` : evidenceId;
}

function urlOf(uri: string): string | undefined {
  return /^https?:\/\//i.test(uri) && URL.canParse(uri) ? new URL(uri).href : undefined;
}

/** a to z, then aa. */
function letters(index: number): string {
  return (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));
}

/** Tag characters are invisible. Their one ordinary use is in the flags of England, Scotland and Wales. */
const flagOrTag =
  /🏴\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}|[\u{e0000}-\u{e007f}]/gu;

/** Characters that could move a terminal's cursor, reorder text or spell hidden words become visible. Lines end in LF. */
export function withoutControls(text: string): string {
  return text
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(
      /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
    )
    .replace(flagOrTag, (mark) => (mark.startsWith("🏴") ? mark : `\\u{${mark.codePointAt(0)?.toString(16)}}`));
}
