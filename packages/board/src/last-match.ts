import { setImmediate } from "node:timers/promises";
import { getDirect } from "./direct-get.ts";
import type { Session } from "./session.ts";

interface Question {
  filter: string;
  seq: number;
  answer(isLast: boolean): void;
}

const questionsPerRequestMax = 128;

/** Checks whether messages are the last to match their filters, with one request for all that are asked at once. */
export class LastMatchChecker {
  private readonly session: Session;
  private readonly stream: string;
  private waiting: Question[] = [];

  constructor(session: Session, stream: string) {
    this.session = session;
    this.stream = stream;
  }

  /** False also if one short answer could not tell. The filter may have `*` but not `>`. */
  isLast(filter: string, seq: number): Promise<boolean> {
    return new Promise((answer) => {
      if (this.waiting.push({ filter, seq, answer }) === 1) void this.askWaiting();
    });
  }

  private async askWaiting(): Promise<void> {
    await setImmediate();
    while (this.waiting.length > 0) void this.ask(this.waiting.splice(0, questionsPerRequestMax));
  }

  private async ask(questions: readonly Question[]): Promise<void> {
    const filters = [...new Set(questions.map(({ filter }) => filter))];
    const from = Math.min(...questions.map(({ seq }) => seq)) + 1;
    const batch = await getDirect(this.session, this.stream, filters, from, 2 * questions.length).catch(() => {});
    const found = batch?.messages.map(({ seq, subject }) => ({ seq, tokens: subject.split(".") })) ?? [];
    for (const { filter, seq, answer } of questions) {
      const wanted = filter.split(".");
      const hasLater = found.some(
        (message) => message.seq > seq && wanted.every((token, at) => token === "*" || token === message.tokens[at]),
      );
      answer(batch?.pending === 0 && !hasLater);
    }
  }
}
