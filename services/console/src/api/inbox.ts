import { pause } from "@swarmboard/board";
import type { CaseList } from "@swarmboard/projection";
import { LRUCache } from "lru-cache";
import type { ConsoleContext } from "../context.ts";
import { RulingHistory } from "../tables/ruling-history.ts";
import { cardOf } from "./cards.ts";
import { byReach, type CaseFilter, type Group, groupCases } from "./case-groups.ts";
import type { Excerpts } from "./excerpts.ts";
import type { InboxPage, InboxQuery } from "./shapes.ts";

interface Sorted {
  groups: Group[];
  revision: string;
  position: number;
}

interface Sorting {
  result: Promise<Sorted>;
  revision: string;
  lastByPerson: number;
  /** Until then it is served even if the board has moved on. */
  keptUntilMs: number;
}

const repeatsShownMax = 100;
const quickSortMs = 100;
const countWaitMsMax = 500;

/** The open cases. Sorting a long list is given at most a tenth of the service's time, however busy the board is. */
export class Inbox {
  private readonly context: ConsoleContext;
  private readonly excerpts: Excerpts;
  private readonly sortings = new LRUCache<string, Sorting>({ max: 8 });
  private readonly counted = new Map<CaseList, Sorted>();

  constructor(context: ConsoleContext, excerpts: Excerpts) {
    this.context = context;
    this.excerpts = excerpts;
  }

  async page({ offset, limit, list, ...filter }: InboxQuery): Promise<InboxPage> {
    const { state } = this.context;
    const { groups, position } = list === "all" ? await this.both(filter) : await this.sorted(list, filter);
    const standings = state.standings();
    const cards = (seqs: number[]) =>
      seqs.flatMap((seq) => state.lineage.get(seq) ?? []).map((link) => cardOf(state, standings, link));
    const page = groups.slice(offset, offset + limit);
    const others = await this.excerpts.rows(cards(page.flatMap(({ other }) => other ?? [])));
    const shown = page.flatMap(({ seq, reason, reach, reachIsCut, repeats, other }) =>
      cards([seq]).map((card) => ({
        ...card,
        reason,
        reach,
        reachIsCut,
        repeats: cards(repeats.slice(0, repeatsShownMax)),
        repeatCount: repeats.length,
        conflictsWith: others.find((row) => row.seq === other),
      })),
    );
    return { position, total: groups.length, cases: await this.excerpts.rows(shown) };
  }

  /** The whole list. While a slow sort is under way, it is the last one. */
  async latest(list: CaseList): Promise<Sorted> {
    const last = this.counted.get(list);
    const fresh = this.sorted(list, {}).then((sorted) => {
      this.counted.set(list, sorted);
      return sorted;
    });
    return last ? Promise.race([fresh, pause(countWaitMsMax).then(() => last)]) : fresh;
  }

  private async both(filter: CaseFilter): Promise<Omit<Sorted, "revision">> {
    const [inbox, unsettled] = await Promise.all([this.sorted("inbox", filter), this.sorted("unsettled", filter)]);
    // The two may have been sorted at different moments.
    const listed = new Set(inbox.groups.flatMap(({ seq, other }) => (other ? [] : seq)));
    const groups = [...inbox.groups, ...unsettled.groups.filter(({ seq }) => !listed.has(seq))].sort(byReach);
    return { groups, position: Math.min(inbox.position, unsettled.position) };
  }

  private sorted(list: CaseList, filter: CaseFilter): Promise<Sorted> {
    const { projection } = this.context;
    const { position } = projection;
    const revision = revisionOf(this.context);
    const { lastByPerson } = projection.module(RulingHistory);
    const id = JSON.stringify([list, filter.topic, filter.writer, filter.verdict]);
    const known = this.sortings.get(id);
    const startMs = Date.now();
    // Whoever rules must see the effect at once.
    if (known?.lastByPerson === lastByPerson && (known.revision === revision || startMs < known.keptUntilMs))
      return known.result;
    const sort = async (): Promise<Sorted> => {
      // A sort of the same list that is under way is not run beside this one.
      await known?.result.catch(() => {});
      const shown = list === "unsettled" ? (await this.sorted("inbox", filter)).groups : [];
      const groups = await groupCases(this.context, list, filter, shown);
      const tookMs = Date.now() - startMs;
      sorting.keptUntilMs = tookMs < quickSortMs ? 0 : startMs + 10 * tookMs;
      return { groups, revision, position };
    };
    const sorting: Sorting = { result: sort(), revision, lastByPerson, keptUntilMs: Infinity };
    this.sortings.set(id, sorting);
    return sorting.result;
  }
}

/** Changes when the board or the verdicts do. */
export function revisionOf({ projection }: ConsoleContext): string {
  return `${projection.position}.${projection.verdictPosition}`;
}
