import asyncio
import contextlib
import hashlib
import pickle

import pytest
from conftest import CLI, running

from swarmboard import BoardError, ModelCall, TaskError, Usage, connect


async def answer(request, context):
    if request.body == "fail":
        raise ValueError("no such customer")
    context.record(ModelCall("small", input_tokens=10, output_tokens=3))
    context.write("tasked-out", f"{request.body}!")


async def test_a_task_is_submitted_once_and_can_be_awaited_by_a_later_connection(swarm, operator, replica):
    twice = await asyncio.gather(*(operator.submit("tasked-in", "hello", idempotency_key="注文 1") for _ in range(2)))
    task = hashlib.sha256("operator\n注文 1".encode()).hexdigest()[:32]
    assert sorted((one.task, one.created) for one in twice) == [(task, False), (task, True)]
    with pytest.raises(BoardError) as conflict:
        await operator.submit("tasked-in", "another", idempotency_key="注文 1")
    assert conflict.value.code == "conflict"
    with pytest.raises(TaskError) as late:
        await operator.result(task, timeout_ms=300)
    assert late.value.code == "timeout"
    assert (await operator.status(task)).busy["tasked"] == 1

    replica("tasked", answer)
    async with await connect(swarm.url, swarm.key("operator")) as later:
        result = await later.result(task, timeout_ms=60_000)
    assert (result.state, [entry.body for entry in result.entries]) == ("done", ["hello!"])
    assert result.cost.by == [Usage("tasked", "small", 1, 10, 3)]
    assert [one.task for one in await operator.tasks(prefix=task[:12], state="done")] == [task]

    await swarm.cli("retract", result.entries[0].seq)
    async with asyncio.timeout(60), contextlib.aclosing(operator.follow(task)) as statuses:
        async for status in statuses:
            if status.withdrawn:
                break
    assert status.withdrawn == result.result


async def test_a_task_that_fails_gives_the_cause(operator, replica):
    replica("tasked", answer)
    with pytest.raises(TaskError, match="no such customer") as error:
        await operator.result((await operator.submit("tasked-in", "fail")).task, timeout_ms=60_000)
    assert (error.value.code, error.value.status.failures[0].agent) == ("task_failed", "tasked")
    assert pickle.loads(pickle.dumps(error.value)).status == error.value.status


async def test_calls_that_no_output_lists_count_once(operator, replica):
    attempts = []

    async def spend(request, context):
        attempts.append(request.seq)
        context.record(ModelCall("small", input_tokens=10))
        context.write("tasked-out", "first")
        context.write("tasked-out", "second")
        context.record(ModelCall("small", input_tokens=10), ModelCall("large", input_tokens=100))
        if attempts.count(request.seq) == 1:
            raise ValueError("not yet")

    replica("tasked", spend)
    result = await operator.result((await operator.submit("tasked-in", "spend")).task, timeout_ms=60_000)
    assert result.cost.by == [Usage("tasked", "large", 2, 200, 0), Usage("tasked", "small", 4, 40, 0)]


async def test_cancelling_a_task_cancels_its_handler(swarm, operator, replica):
    started = asyncio.Event()

    async def hang(request, context):
        context.record(ModelCall("small", input_tokens=10))
        started.set()
        await asyncio.Event().wait()

    async def idle():
        status = await operator.status(task)
        return not status.busy and status

    replica("tasked", hang)
    task = (await operator.submit("tasked-in", "hang")).task
    await started.wait()
    await operator.cancel(task)
    status = await swarm.until(idle)
    assert (status.state, status.failures, status.cost.calls) == ("cancelled", [], 1)


async def test_only_its_submitter_or_the_operator_cancels_a_task(operator, scribe):
    task = (await operator.submit("tasked-in", "never")).task
    for failing, code in ((scribe.cancel(task), "write_denied"), (operator.status("nobody's"), "unknown_task")):
        with pytest.raises(BoardError) as error:
            await failing
        assert error.value.code == code
    assert (await operator.cancel(task)).state == "cancelled"
    with pytest.raises(TaskError) as cancelled:
        await operator.result(task)
    assert cancelled.value.code == "task_cancelled"


async def test_the_operator_gets_a_report(tmp_path, scribe, monkeypatch):
    monkeypatch.setenv("SWARMBOARD_CLI", CLI[-1])
    with running(tmp_path, "board: reports\ntopics: { answers: { output: true } }\nverifier: { replicas: 0 }") as swarm:
        async with await connect(swarm.url, swarm.key("operator")) as board:
            await board.append("answers", {"text": "売上 rose"}, task="--年報")
            assert "売上 rose" in await board.report("--年報", format="html")
            with pytest.raises(BoardError, match=r"^The board has no task named") as error:
                await board.report("another")
            assert error.value.code == "unknown_entry"
    with pytest.raises(BoardError, match="operator's key"):
        await scribe.report("any")
