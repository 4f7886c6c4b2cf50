import type { CallerSettings } from "@swarmboard/config";

export interface Refusal {
  message: string;
  retryAfterSeconds: number;
}

const minuteMs = 60_000;

/** One caller's limits on rate and on open requests. A refused request uses up neither. */
export class CallerLimits {
  private readonly settings: CallerSettings;
  private minute = { endMs: 0, requests: 0 };
  private open = 0;

  constructor(settings: CallerSettings) {
    this.settings = settings;
  }

  /** Counts a request as open until `leave`, or says why it is refused. A minute starts with its first request. */
  enter(nowMs: number): Refusal | undefined {
    const { requestsPerMinuteMax, openRequestsMax } = this.settings;
    if (nowMs >= this.minute.endMs) this.minute = { endMs: nowMs + minuteMs, requests: 0 };
    if (this.minute.requests >= requestsPerMinuteMax) {
      const retryAfterSeconds = Math.ceil((this.minute.endMs - nowMs) / 1000);
      return { message: `This caller may make ${requestsPerMinuteMax} requests a minute.`, retryAfterSeconds };
    }
    if (this.open >= openRequestsMax)
      return { message: `This caller may have ${openRequestsMax} requests open at once.`, retryAfterSeconds: 1 };
    this.minute.requests++;
    this.open++;
    return undefined;
  }

  leave(): void {
    this.open--;
  }
}
