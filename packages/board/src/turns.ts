/** While lanes are in focus, the others still get one turn in this many. */
const fairTurn = 5;

/** Serves the focused lanes first, in the order given. Every fifth turn goes to the lane that has waited longest. */
export class Turns {
  private turn = 0;
  private readonly lastServed = new Map<string, number>();

  choose(waiting: readonly string[], focus: readonly string[]): string | undefined {
    if (waiting.length === 0) return undefined;
    this.turn++;
    const since = (lane: string): number => this.lastServed.get(lane) ?? 0;
    const longestWaiting = waiting.reduce((best, lane) => (since(lane) < since(best) ? lane : best));
    const focused = this.turn % fairTurn === 0 ? undefined : focus.find((lane) => waiting.includes(lane));
    const lane = focused ?? longestWaiting;
    this.lastServed.set(lane, this.turn);
    return lane;
  }
}
