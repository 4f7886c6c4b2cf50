import type { Session } from "./session.ts";
import { StreamLog } from "./stream-log.ts";

/** The use of one stream that refuses writes when it is full. */
export interface QuotaUse {
  stream: "board" | "verdicts" | "state";
  bytes: number;
  bytesMax: number;
  nearlyFull: boolean;
}

/** Early, because a full board refuses rulings too. */
const warningShare = 0.8;

/** Needs the operator's or the review service's credentials. */
export function readQuotas(session: Session): Promise<QuotaUse[]> {
  const { boardStream, verdictStream, stateStream } = session.subjects;
  const useOf = async (stream: QuotaUse["stream"], name: string): Promise<QuotaUse> => {
    const { state, config } = await new StreamLog(session, name).info();
    const nearlyFull = state.bytes >= config.max_bytes * warningShare;
    return { stream, bytes: state.bytes, bytesMax: config.max_bytes, nearlyFull };
  };
  return Promise.all([useOf("board", boardStream), useOf("verdicts", verdictStream), useOf("state", stateStream)]);
}

export function quotaWarning({ stream, bytes, bytesMax }: QuotaUse): string {
  const advice =
    stream === "state"
      ? "It holds parked triggers and prompt templates, and its size is fixed."
      : 'Raise "broker.quota" in swarm.yaml and run "swarmboard apply".';
  const share = Math.floor((100 * bytes) / bytesMax);
  return `The ${stream} stream has used ${share}% of its quota, and refuses writes when it is full. ${advice}`;
}
