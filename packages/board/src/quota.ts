import type { StreamConfig } from "@nats-io/jetstream";
import { isErasable } from "@swarmboard/core";
import type { Session } from "./session.ts";
import { StreamLog } from "./stream-log.ts";

/** The use of one stream that refuses writes when it is full. */
export interface QuotaUse {
  stream: "board" | "verdicts" | "state" | "keys";
  bytes: number;
  bytesMax: number;
  nearlyFull: boolean;
  /** Set while the stream is full and takes only rulings, charters and reviewers' notes. */
  onReserve?: true;
  /** On the state stream, the writers that it refuses because they stored more than their share. */
  blocked?: string[];
}

const warningShare = 0.8;

/** Keys of a stream's metadata, which provisioning and the maintenance service write. */
export const streamMarks = {
  /** Present while the reserve is in use. It holds the quota, because `max_bytes` is then higher. */
  quota: "swarmboard.quota",
  /** A JSON list of the writers that the state stream refuses. */
  blocked: "swarmboard.blocked",
} as const;

export function isOnReserve({ metadata }: Partial<StreamConfig>): boolean {
  return metadata?.[streamMarks.quota] !== undefined;
}

export function quotaOf({ metadata, max_bytes }: StreamConfig): number {
  return Number(metadata?.[streamMarks.quota] ?? max_bytes);
}

export function blockedWriters({ metadata }: Partial<StreamConfig>): string[] {
  return JSON.parse(metadata?.[streamMarks.blocked] ?? "[]") as string[];
}

/** Needs the operator's or the review service's credentials. */
export function readQuotas(session: Session): Promise<QuotaUse[]> {
  const { boardStream, verdictStream, stateStream, keyStream } = session.subjects;
  const useOf = async (stream: QuotaUse["stream"], name: string): Promise<QuotaUse> => {
    const { state, config } = await new StreamLog(session, name).info();
    const [bytesMax, blocked] = [quotaOf(config), blockedWriters(config)];
    return {
      stream,
      bytes: state.bytes,
      bytesMax,
      nearlyFull: state.bytes >= bytesMax * warningShare || isOnReserve(config),
      ...(isOnReserve(config) && { onReserve: true }),
      ...(blocked.length > 0 && { blocked }),
    };
  };
  const uses = [useOf("board", boardStream), useOf("verdicts", verdictStream), useOf("state", stateStream)];
  if (isErasable(session.reader?.charter)) uses.push(useOf("keys", keyStream));
  return Promise.all(uses);
}

export function quotaWarning({ stream, bytes, bytesMax, onReserve }: QuotaUse): string {
  const advice =
    stream === "state"
      ? 'It holds parked triggers and prompt templates. "swarmboard retry" and "swarmboard discard" free it.'
      : 'Raise "broker.quota" in swarm.yaml and run "swarmboard apply".';
  if (onReserve) return `The ${stream} stream is full, and only review can still write to it. ${advice}`;
  const share = Math.floor((100 * bytes) / bytesMax);
  return `The ${stream} stream has used ${share}% of its quota, and refuses writes when it is full. ${advice}`;
}
