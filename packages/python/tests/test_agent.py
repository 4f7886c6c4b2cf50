import asyncio
import contextlib
import json

from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from swarmboard import BoardError, ToolCall, _queue
from swarmboard._worker import Worker


def relay(topic, runs=None):
    async def handle(entry, context):
        if runs is not None:
            runs.append(entry.body)
        for word in entry.body.split():
            context.write(topic, word)

    return handle


def bodies(entries):
    return [entry.body for entry in entries]


async def test_a_python_agent_between_two_typescript_agents_through_to_a_retraction(swarm, operator, standing):
    wrong, right = (f"The method improved accuracy by {figure}." for figure in ("42%", "4.2%"))
    span = TracerProvider().get_tracer("test").start_span("ask")
    with trace.use_span(span):
        question = await operator.append("questions", {"text": wrong, "sources": ["file:sources/paper.txt"]})
    await standing("analyses", 1, task=question.task)

    async def chain():
        return (await operator.read(topics=["findings", "summaries", "analyses"], task=question.task)).entries

    async def is_flagged():
        return [entry.standing for entry in await chain()] == ["flagged"] * 3

    await swarm.until(is_flagged)
    finding, summary, analysis = await chain()
    assert [entry.writer for entry in (finding, summary, analysis)] == ["retriever", "summarizer", "analyst"]
    assert (summary.relies_on, analysis.relies_on, analysis.depth) == ((finding.seq,), (summary.seq,), 3)
    assert f"{span.get_span_context().trace_id:032x}" in analysis.provenance.traceparent

    await swarm.cli("retract", finding.seq)
    assert [entry.standing for entry in await chain()] == ["retracted", "tainted", "tainted"]
    assert (await operator.view(topics=["summaries", "analyses"], task=question.task)).text == ""

    await swarm.cli("correct", finding.seq, right)
    assert bodies(await standing("analyses", 1, task=question.task)) == [{"text": right}]
    # The audit checks Python's signatures, and the view is TypeScript's to the letter.
    view = await operator.view(topics="summaries")
    audit, shown = await asyncio.gather(swarm.cli("audit", "--only", "history"), swarm.cli("view", "analyst", "--json"))
    assert "intact" in audit
    assert json.loads(shown)["text"] == view.text != ""


async def test_outputs_land_once_when_two_replicas_run_one_trigger(operator, replica, standing, monkeypatch):
    both, runs, handle_delivery = asyncio.Barrier(2), [], Worker.handle

    async def handle_and_lose(worker, delivery):
        # The broker hands it to the other replica, as it does when it takes one for dead.
        if delivery.count == 1:
            await worker._connection.session.tell(delivery.reply, b"-NAK")
        return await handle_delivery(worker, delivery)

    monkeypatch.setattr(Worker, "handle", handle_and_lose)

    async def handle(entry, context):
        runs.append(entry.seq)
        await both.wait()
        context.write("scaled-out", "a")
        context.write("scaled-out", "b")
        context.update("scaled-out", "count", lambda count: (count or 0) + 1)

    drains = [replica("scaled", handle), replica("scaled", handle)]
    await operator.append("scaled-in", "go")
    await standing("scaled-out", 3)
    await asyncio.gather(*(drain() for drain in drains))
    assert len(runs) == 2
    assert bodies((await operator.read(topics="scaled-out")).entries) == ["a", "b", 1]


async def test_a_handler_that_outlasts_the_ack_wait_keeps_its_trigger(operator, replica, standing):
    runs = []

    async def handle(entry, context):
        runs.append(entry.seq)
        await asyncio.sleep(4)
        context.write("slow-out", "done")

    replica("slow", handle), replica("slow", handle)
    written = await operator.append("slow-in", "go")
    await standing("slow-out", 1)
    assert runs == [written.seq]


async def test_a_failing_trigger_is_retried_then_parked_and_an_operator_can_retry_it(
    swarm, operator, replica, standing
):
    runs = []

    async def handle(entry, context):
        runs.append(entry.body)
        context.write("failing-out", entry.body)
        if entry.body == "bad" and runs.count("bad") <= 2:
            raise ValueError("no good")

    replica("failing", handle)
    bad = await operator.append("failing-in", "bad")
    await operator.append("failing-in", "good")

    async def is_parked():
        return "ValueError: no good" in await swarm.cli("parked")

    assert bodies(await standing("failing-out", 1)) == ["good"]
    await swarm.until(is_parked)
    assert runs.count("bad") == 2
    await swarm.cli("retry", bad.seq)
    assert bodies(await standing("failing-out", 2)) == ["good", "bad"]


async def test_a_loop_is_parked_at_the_depth_limit(swarm, operator, replica, standing):
    replica("looper", relay("loop"), on="loop")
    await operator.append("loop", "again")
    await standing("loop", 6)

    async def is_parked():
        return "depth_limit" in await swarm.cli("parked", "--json")

    await swarm.until(is_parked)
    assert [entry.depth for entry in await standing("loop", 6)] == [0, 1, 2, 3, 4, 5]


async def test_a_drain_finishes_what_has_begun_and_hands_back_what_takes_too_long(
    operator, replica, standing, monkeypatch
):
    started, resume = asyncio.Queue(), asyncio.Event()

    async def handle(entry, context):
        started.put_nowait(entry.body)
        await resume.wait()
        context.write("draining-out", entry.body)

    for body in ("one", "two"):
        await operator.append("draining-in", body)
    drain = replica("draining", handle)
    await started.get()
    drained = drain()
    resume.set()
    await drained
    assert bodies((await operator.read(topics="draining-out")).entries) == ["one"]

    resume.clear()
    drain = replica("draining", handle)
    assert await started.get() == "two"
    with monkeypatch.context() as patch:
        patch.setattr(_queue, "DRAIN_S_MAX", 0.1)
        await drain()
    replica("draining", relay("draining-out"))
    assert bodies(await standing("draining-out", 2)) == ["one", "two"]


async def test_a_held_entry_arrives_only_when_it_is_released(swarm, operator, replica, standing):
    runs = []
    replica("gatekeeper", relay("notes", runs), on="gated")
    await operator.append("gated", "kept", task="gate")
    released = await operator.append("gated", "released", task="gate")
    assert (await operator.get(released)).standing == "held"
    await swarm.cli("release", released.seq)
    await standing("notes", 1, task="gate")
    assert runs == ["released"]


async def test_a_correction_repairs_outputs_and_withdraws_what_the_rerun_omits(swarm, operator, replica, standing):
    replica("repairing", relay("repairing-out"))
    wrong = await operator.append("repairing-in", "42% invented")
    old = await standing("repairing-out", 2)
    await operator.append("repairing-in", "4.2%", supersedes=wrong, reason="correction")

    async def repairs():
        return (await operator.read(topics="repairing-out", start=old[-1].seq + 1)).entries

    found = [(entry.kind, entry.body, entry.supersedes.seq) for entry in await swarm.until(repairs)]
    assert found == [("entry", "4.2%", old[0].seq), ("tombstone", None, old[1].seq)]


async def test_a_repaired_update_does_not_count_twice(swarm, operator, replica):
    async def handle(entry, context):
        context.update("counting-out", "total", lambda total: (total or 0) + entry.body, task=None)

    async def until_total(expected):
        async def probe():
            entry = (await operator.head("counting-out", "total")).entry
            return entry and entry.body == expected

        await swarm.until(probe)

    replica("counting", handle)
    await operator.append("counting-in", 1)
    wrong = await operator.append("counting-in", 42)
    await until_total(43)
    await operator.append("counting-in", 4, supersedes=wrong, reason="correction")
    await until_total(5)


async def test_junk_headers_subjects_and_bodies_wedge_neither_a_read_nor_an_agent(scribe, replica, standing):
    session = scribe._connection.session
    subject = session.subjects.entry("junked-in", "scribe", "t", None).encode()
    headers = [
        b"NATS/1.0\r\nA b: c\r\n\r\n",
        b"NATS/1.0",
        b"x",
        b"NATS/1.0 \xff\xfe\xfd \xff\r\n\r\n",
        b"NATS/1.0 404 No Messages\r\n\r\n",
        b"NATS/1.0\r\nNats-Sequence: 1\r\nNats-Subject: other\r\nNats-Last-Sequence: x\r\n\r\n",
    ]
    stored = [(subject, header) for header in headers] + [
        (subject + end, b"NATS/1.0\r\n\r\n") for end in (b"\xff", b"\x0cx")
    ]
    for to, header in stored:
        frame = b"HPUB %s %d %d\r\n%sjunk\r\n" % (to, len(header), len(header) + 4, header)
        await session.nc._send_command(frame)
    good = await scribe.append("junked-in", "good", task="t")

    reading = await scribe.read(topics="junked-in")
    assert [entry.seq for entry in reading.entries] == [good.seq]
    assert len(reading.skipped) == len(stored)
    assert session.reconnections == 0
    replica("junked", relay("junked-out"))
    assert bodies(await standing("junked-out", 1)) == ["good"]


async def test_with_an_sdk_a_run_is_a_span_in_its_triggers_trace(operator, replica, standing, monkeypatch):
    provider, spans = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    monkeypatch.setattr(trace, "get_tracer", provider.get_tracer)
    replica("traced", relay("traced-out"))
    with provider.get_tracer("test").start_as_current_span("ask") as asking:
        await operator.append("traced-in", "go")
    (output,) = await standing("traced-out", 1)
    (run,) = [span for span in spans.get_finished_spans() if span.name == "handle traced-in"]
    assert run.parent.span_id == asking.get_span_context().span_id
    assert output.provenance.traceparent.startswith(f"00-{run.context.trace_id:032x}-{run.context.span_id:016x}-")


async def test_a_tool_call_is_recorded_as_it_was_and_refused_where_it_is_made(operator, replica, standing):
    async def handle(entry, context):
        found = ["first"]
        context.record(ToolCall("search", {}, found))
        context.write("recording-out", "done", tool_calls=[ToolCall("again", {}, found)])
        found.append("later")
        with contextlib.suppress(BoardError):
            context.record(ToolCall("fetch", {}, b"page"))
            context.write("recording-out", "too late to say which call it was")

    replica("recording", handle)
    await operator.append("recording-in", "go")
    (output,) = await standing("recording-out", 1)
    assert [call.result for call in output.provenance.tool_calls] == [["first"], ["first"]]


async def test_a_handler_that_is_not_async_is_told_so(swarm, operator, replica):
    replica("plain", lambda entry, context: None)
    await operator.append("plain-in", "go")

    async def parked():
        return [line for line in (await swarm.cli("parked")).splitlines() if "plain" in line]

    assert "async def" in (await swarm.until(parked))[0]
