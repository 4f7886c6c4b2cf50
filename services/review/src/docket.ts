import {
  type BoardRecord,
  type Junk,
  type Lineage,
  type Root,
  Rulings,
  type RulingTarget,
  type StandingRuling,
  Standings,
  type StoredVerdict,
  type Verdict,
} from "@swarmboard/core";
import { Agenda } from "./agenda.ts";
import { Descendants } from "./descendants.ts";

export type VerdictSummary = Pick<Verdict, "verdict" | "basis">;

const junkKeptMax = 1000;

/** All that the review service knows: a pure fold of the whole board and of the verdicts. */
export class Docket {
  readonly lineage: Lineage;
  readonly rulings = new Rulings();
  readonly descendants: Descendants;
  readonly agenda: Agenda;
  /** Each entry's latest verdict. */
  readonly verdicts = new Map<number, VerdictSummary>();
  /** The last ruling that named each entry as a target. */
  readonly lastRuled = new Map<number, number>();
  /** The latest of what readers skip. */
  readonly junk: Junk[] = [];
  position = 0;
  /** One object per kind of verdict, since a board has millions of verdicts and few kinds. */
  private readonly summaries = new Map<string, VerdictSummary>();

  /** Whoever admits entries adds them to `lineage` before passing their records to `apply`. */
  constructor(lineage: Lineage) {
    this.lineage = lineage;
    this.descendants = new Descendants(lineage);
    this.agenda = new Agenda(lineage, this.rulings, this.descendants);
  }

  apply(record: BoardRecord): void {
    this.position = record.seq;
    if (record.type === "entry") {
      this.descendants.add(record.entry);
      this.agenda.onEntry(record.entry);
    } else if (record.type === "work") {
      this.agenda.onIssued(record.seq, record.ruling);
    } else if (record.type === "standing") {
      const before = new Map<number, Root>();
      for (const { seq } of record.ruling.targets) {
        const root = this.rulings.roots.get(seq);
        if (root) before.set(seq, root);
        if (record.ruling.by !== "spread") this.lastRuled.set(seq, record.seq);
      }
      this.rulings.apply(record);
      this.agenda.onRuling(record.seq, record.ruling, before);
    } else if (record.type === "charter") {
      this.rulings.apply(record);
    } else if (this.junk.push(record.junk) > junkKeptMax) {
      this.junk.shift();
    }
  }

  applyVerdict({ entry, verdict, basis }: StoredVerdict): void {
    const id = `${verdict} ${basis}`;
    const summary = this.summaries.get(id) ?? { verdict, basis };
    this.summaries.set(id, summary);
    this.verdicts.set(entry, summary);
  }

  standings(): Standings {
    return new Standings(this.lineage, this.rulings);
  }

  /** The rulings that list descendants written since their root was ruled on. */
  spread(): StandingRuling[] {
    const { rulings } = this;
    if (rulings.roots.size === 0) return [];
    const standings = this.standings();
    const late = new Map<number, RulingTarget>();
    const target = (seq: number): RulingTarget => {
      const found = late.get(seq) ?? { seq, reach: [], exposed: [] };
      late.set(seq, found);
      return found;
    };
    for (let seq = rulings.through + 1; seq <= this.position; seq++) {
      const link = this.lineage.get(seq);
      if (!link || link.kind === "receipt") continue;
      for (const root of standings.roots(seq)) if (!rulings.reaching(seq).includes(root)) target(root).reach.push(seq);
      for (const root of standings.exposure(link))
        if (!rulings.exposing(seq).includes(root)) target(root).exposed.push(seq);
    }
    return (["flag", "retract"] as const).flatMap((action) => {
      const targets = [...late.values()].filter(({ seq }) => rulings.roots.get(seq)?.action === action);
      return targets.length > 0 ? [{ action, by: "spread" as const, targets, through: 0 }] : [];
    });
  }
}
