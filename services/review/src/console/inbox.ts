import type { Clerk } from "../clerk.ts";
import type { Excerpts } from "./excerpts.ts";
import type { Register } from "./register.ts";
import type { InboxPage, InboxQuery } from "./shapes.ts";
import { cardOf, type Group, groupCases } from "./triage.ts";

interface Sorting {
  groups: Group[];
  revision: string;
  position: number;
  /** Until then it is served even if the board has moved on. */
  keptUntilMs: number;
}

const sortingsMax = 4;
const repeatsShownMax = 100;
const quickSortMs = 20;

/** The open cases. Sorting them is given at most a tenth of the service's time, however busy the board is. */
export class Inbox {
  private readonly clerk: Clerk;
  private readonly register: Register;
  private readonly excerpts: Excerpts;
  private readonly sortings = new Map<string, Sorting>();
  private lastAct: number | undefined;

  constructor(clerk: Clerk, register: Register, excerpts: Excerpts) {
    this.clerk = clerk;
    this.register = register;
    this.excerpts = excerpts;
  }

  async page({ offset, limit, ...filter }: InboxQuery): Promise<InboxPage> {
    const { docket } = this.clerk;
    const { groups, position } = this.sorted(filter);
    const standings = docket.standings();
    const cards = (seqs: number[]) =>
      seqs.flatMap((seq) => docket.lineage.get(seq) ?? []).map((link) => cardOf(docket, standings, link));
    const shown = groups.slice(offset, offset + limit).flatMap(({ seq, reach, reachIsCut, repeats }) =>
      cards([seq]).map((card) => ({
        ...card,
        reach,
        reachIsCut,
        repeats: cards(repeats.slice(0, repeatsShownMax)),
        repeatCount: repeats.length,
      })),
    );
    return { position, total: groups.length, cases: await this.excerpts.rows(shown) };
  }

  sorted(filter: Pick<InboxQuery, "topic" | "writer" | "verdict">): Sorting {
    const { docket, swarm } = this.clerk;
    const { register } = this;
    // Whoever rules must see the effect at once.
    const lastAct = register.recentActs.at(-1)?.seq;
    if (lastAct !== this.lastAct) this.sortings.clear();
    this.lastAct = lastAct;
    const id = JSON.stringify([filter.topic, filter.writer, filter.verdict]);
    const known = this.sortings.get(id);
    const startMs = Date.now();
    if (known && (known.revision === register.revision || startMs < known.keptUntilMs)) return known;
    const groups = groupCases({ docket, swarm, register }, filter);
    const tookMs = Date.now() - startMs;
    const keptUntilMs = tookMs < quickSortMs ? 0 : startMs + 10 * tookMs;
    const sorting = { groups, revision: register.revision, position: docket.position, keptUntilMs };
    this.sortings.delete(id);
    this.sortings.set(id, sorting);
    for (const old of this.sortings.keys()) if (this.sortings.size > sortingsMax) this.sortings.delete(old);
    return sorting;
  }
}
