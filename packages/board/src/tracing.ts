// W3C trace context travels in an entry's provenance. With no OpenTelemetry SDK, no span is made and an
// entry's context is only passed on.
import {
  type Attributes,
  context,
  createTraceState,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  TraceFlags,
  trace,
} from "@opentelemetry/api";
import { BoardError, type Provenance, type StoredEntry, sha256 } from "@swarmboard/core";
import type { Session } from "./session.ts";

export type TraceStamp = Pick<Provenance, "traceparent" | "tracestate">;
type Traceable = Pick<StoredEntry<unknown>, "seq" | "topic" | "task" | "provenance">;

const traceparentPattern = /^(?!ff)([0-9a-f]{2})-([0-9a-f]{32})-([0-9a-f]{16})-([0-9a-f]{2})(-.*)?$/;
const tracestateLengthMax = 512;

/** Runs `work` as a span of the entry's trace, and gives it the context for what it writes. */
export async function inTraceOf<Value>(
  { identity, boardId }: Pick<Session, "identity" | "boardId">,
  operation: "handle" | "verify",
  entry: Traceable,
  work: (stamp: TraceStamp) => Promise<Value>,
): Promise<Value> {
  const carried = contextOf(entry.provenance);
  const parent = carried ?? contextOfTask(boardId, entry);
  const attributes: Attributes = {
    "swarmboard.agent": identity,
    "swarmboard.topic": entry.topic,
    "swarmboard.task": entry.task ?? undefined,
    "swarmboard.entry": entry.seq,
  };
  const remote = trace.setSpanContext(ROOT_CONTEXT, parent);
  // Asked for each time, so that an SDK may start after this module has loaded.
  const tracer = trace.getTracer("swarmboard");
  const span = tracer.startSpan(`${operation} ${entry.topic}`, { kind: SpanKind.CONSUMER, attributes }, remote);
  // With no SDK, the "new" span is its parent.
  if (span.spanContext().spanId === parent.spanId) return work(stampOf(carried));
  try {
    return await context.with(trace.setSpan(remote, span), () => work(stampOf(span.spanContext())));
  } catch (error) {
    markFailed(span, error);
    throw error;
  } finally {
    span.end();
  }
}

/** For a write outside a handler: the caller's active span, or else the context of the entry that it follows. */
export function stampAfter(earlier: Traceable | undefined): TraceStamp {
  const active = trace.getSpanContext(context.active());
  return stampOf(active && isSpanContextValid(active) ? active : earlier && contextOf(earlier.provenance));
}

/** Any writer may have stored anything, so what is not a valid context counts as none. */
function contextOf({ traceparent = "", tracestate }: TraceStamp): SpanContext | undefined {
  const [, version, traceId = "", spanId = "", flags = "", rest] = traceparentPattern.exec(traceparent) ?? [];
  if (version === undefined || (version === "00" && rest !== undefined)) return undefined;
  const traceState = tracestate ? createTraceState(tracestate) : undefined;
  const found = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), traceState, isRemote: true };
  return isSpanContextValid(found) ? found : undefined;
}

/** Every service derives the same trace for a task that was started with no context. */
function contextOfTask(boardId: string, { task, seq }: Traceable): SpanContext {
  const hash = sha256(JSON.stringify([boardId, task ?? seq]));
  return { traceId: hash.slice(0, 32), spanId: hash.slice(32, 48), traceFlags: TraceFlags.SAMPLED, isRemote: true };
}

function stampOf(given: SpanContext | undefined): TraceStamp {
  if (!given) return {};
  const flags = (given.traceFlags & 0xff).toString(16).padStart(2, "0");
  const state = given.traceState?.serialize();
  const tracestate = state && state.length <= tracestateLengthMax ? state : undefined;
  return { traceparent: `00-${given.traceId}-${given.spanId}-${flags}`, tracestate };
}

/** The type and not the message, which may quote an entry or a source. */
function markFailed(span: Span, error: unknown): void {
  span.setAttribute(
    "error.type",
    error instanceof BoardError ? error.code : error instanceof Error ? error.name : "_OTHER",
  );
  span.setStatus({ code: SpanStatusCode.ERROR });
}
