import type { Store } from "@swarmboard/core";

export interface TimelineStep {
  step: number;
  rows: { label: string; counts: number[] }[];
}

/** Counters over the last so many equal steps of time, a row of them for each label. Older steps are overwritten. */
export class Timeline {
  private readonly stepMs: number;
  private readonly steps: number;
  /** By step, modulo `steps`. */
  private readonly slots: Store<number, TimelineStep>;

  constructor(stepMs: number, steps: number, slots: Store<number, TimelineStep>) {
    this.stepMs = stepMs;
    this.steps = steps;
    this.slots = slots;
  }

  add(timeMs: number, label: string, column: number): void {
    const step = Math.floor(timeMs / this.stepMs);
    const rows = this.rowsAt(step);
    let row = rows.find((item) => item.label === label);
    if (!row) {
      row = { label, counts: [] };
      rows.push(row);
    }
    while (row.counts.length <= column) row.counts.push(0);
    row.counts[column] = (row.counts[column] ?? 0) + 1;
    this.slots.set(step % this.steps, { step, rows });
  }

  /** The steps that end with the one under way. */
  read(nowMs: number): { times: string[]; labels: string[]; series(label: string, column: number): number[] } {
    const last = Math.floor(nowMs / this.stepMs);
    const steps = Array.from({ length: this.steps }, (_, index) => last - this.steps + 1 + index);
    const all = steps.map((step) => this.rowsAt(step));
    return {
      times: steps.map((step) => new Date(step * this.stepMs).toISOString()),
      labels: [...new Set(all.flat().map(({ label }) => label))].sort(),
      series: (label, column) => all.map((rows) => rows.find((row) => row.label === label)?.counts[column] ?? 0),
    };
  }

  private rowsAt(step: number): TimelineStep["rows"] {
    const slot = this.slots.get(step % this.steps);
    return slot?.step === step ? slot.rows : [];
  }
}
