"""W3C trace context. With no OpenTelemetry SDK, no span is made and an entry's context is only passed on."""

import contextlib
import importlib.util
import re
from collections.abc import Iterator

from ._entry import StoredEntry
from ._envelope import sha256
from ._json import stringify

_HAS_API = bool(importlib.util.find_spec("opentelemetry") and importlib.util.find_spec("opentelemetry.trace"))
_TRACEPARENT = re.compile("(?!ff)([0-9a-f]{2})-((?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2})(-.*)?")
_TRACESTATE_LENGTH_MAX = 512


def carried_by(entry: StoredEntry) -> dict[str, str]:
    """Any writer may have stored anything, so what is not a valid context counts as none."""
    parent = _TRACEPARENT.fullmatch(entry.provenance.traceparent or "")
    if not parent or (parent[1] == "00" and parent[3]):
        return {}
    return _within_limits({"traceparent": f"00-{parent[2]}", "tracestate": entry.provenance.tracestate or ""})


def current() -> dict[str, str]:
    """The active span's context, or nothing."""
    carrier: dict[str, str] = {}
    if _HAS_API:
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        TraceContextTextMapPropagator().inject(carrier)
    return _within_limits(carrier)


@contextlib.contextmanager
def handling(board_id: str, agent: str, trigger: StoredEntry) -> Iterator[None]:
    """A span for one handler run, as a child of the span that wrote its trigger."""
    if not _HAS_API:
        yield
        return
    from opentelemetry import trace
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    # Every service derives the same trace for a task that was started with no context.
    digest = sha256(stringify([board_id, trigger.task or trigger.seq]))
    of_task = {"traceparent": f"00-{digest[:32]}-{digest[32:48]}-01"}
    parent = TraceContextTextMapPropagator().extract(carried_by(trigger) or of_task)
    named = {"agent": agent, "topic": trigger.topic, "task": trigger.task, "entry": trigger.seq}
    attributes = {f"swarmboard.{name}": value for name, value in named.items() if isinstance(value, str | int)}
    tracer = trace.get_tracer("swarmboard")
    span = tracer.start_span(f"handle {trigger.topic}", parent, trace.SpanKind.CONSUMER, attributes)
    # With no SDK, the "new" span is its parent, or none at all.
    if span.get_span_context().span_id in (0, trace.get_current_span(parent).get_span_context().span_id):
        yield
        return
    with trace.use_span(span, end_on_exit=True, record_exception=False, set_status_on_exception=False):
        try:
            yield
        except Exception as error:
            # The type and not the message, which may quote an entry or a source.
            span.set_attribute("error.type", type(error).__name__)
            span.set_status(trace.StatusCode.ERROR)
            raise


def _within_limits(carrier: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in carrier.items() if 0 < len(value) <= _TRACESTATE_LENGTH_MAX}
