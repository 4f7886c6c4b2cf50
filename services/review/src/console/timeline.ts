/** Counters over the last so many equal steps of time, a row of them for each label. Older steps are forgotten. */
export class Timeline {
  private readonly stepMs: number;
  private readonly steps: number;
  private readonly counts = new Map<number, Map<string, number[]>>();

  constructor(stepMs: number, steps: number) {
    this.stepMs = stepMs;
    this.steps = steps;
  }

  add(timeMs: number, label: string, column: number): void {
    const step = Math.floor(timeMs / this.stepMs);
    let rows = this.counts.get(step);
    if (!rows) {
      rows = new Map();
      this.counts.set(step, rows);
      for (const old of this.counts.keys()) if (old < step - this.steps) this.counts.delete(old);
    }
    const row = rows.get(label) ?? [];
    if (row.length === 0) rows.set(label, row);
    row[column] = (row[column] ?? 0) + 1;
  }

  /** The steps that end with the one under way. */
  read(nowMs: number): { times: string[]; labels: string[]; series(label: string, column: number): number[] } {
    const last = Math.floor(nowMs / this.stepMs);
    const steps = Array.from({ length: this.steps }, (_, index) => last - this.steps + 1 + index);
    const rows = steps.map((step) => this.counts.get(step));
    return {
      times: steps.map((step) => new Date(step * this.stepMs).toISOString()),
      labels: [...new Set(rows.flatMap((row) => [...(row?.keys() ?? [])]))].sort(),
      series: (label, column) => rows.map((row) => row?.get(label)?.[column] ?? 0),
    };
  }
}
