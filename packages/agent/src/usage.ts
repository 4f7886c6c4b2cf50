import { BoardWriter, type Connection, type Intent, type Logger } from "@swarmboard/board";
import { distinctCalls, type ModelCall, messageOf } from "@swarmboard/core";

/**
 * Gets each model call of one attempt onto the board once. A call that no stored output lists goes on a receipt,
 * which has no once key and so proves no run.
 */
export class UsageReporter {
  private readonly connection: Connection;
  private readonly task: string | null;
  private readonly log: Logger;
  private readonly reported: ModelCall[] = [];
  /** Every list of calls that the attempt has made. They overlap. */
  private made: () => (readonly ModelCall[])[] = () => [];
  private listed: ModelCall[] = [];
  private hasEnded = false;

  constructor(connection: Connection, task: string | null, log: Logger) {
    this.connection = connection;
    this.task = task;
    this.log = log;
  }

  track(made: () => (readonly ModelCall[])[]): void {
    this.made = made;
  }

  /** Reports the calls that these outputs do not list. Call it again with none if they do not land. */
  async reportBeyond(outputs: readonly Intent[]): Promise<void> {
    this.listed = distinctCalls(outputs.map(({ modelCalls = [] }) => modelCalls));
    this.hasEnded = true;
    await this.reportLate();
  }

  /** For a call that is answered after its handler has ended, as when another in its `Promise.all` failed. */
  async reportLate(): Promise<void> {
    const calls = this.hasEnded ? distinctCalls(this.made(), [...this.listed, ...this.reported]) : [];
    if (calls.length === 0) return;
    this.reported.push(...calls);
    // No hashes: a receipt has no topic, so nothing could keep them private.
    const modelCalls = calls.map(({ model, inputTokens, outputTokens }) => ({ model, inputTokens, outputTokens }));
    const receipt = { kind: "receipt", topic: "", task: this.task, key: null, body: null } as const;
    try {
      await new BoardWriter(this.connection).send([
        { ...receipt, provenance: { modelCalls }, reliesOn: [], saw: [], position: 0, depth: 0 },
      ]);
    } catch (error) {
      this.log.warn({ calls: calls.length }, `model calls are missing from the task's cost: ${messageOf(error)}`);
    }
  }
}
