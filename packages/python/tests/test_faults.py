"""Cancellation, signals, lost keys, and a cluster whose leader has been replaced."""

import asyncio
import json
import signal
import sys
from types import SimpleNamespace

import pytest

from swarmboard import BoardError, connect, run_agent
from swarmboard._connection import Connection
from swarmboard._publish import Outgoing, publish
from swarmboard._records import Progress
from swarmboard._session import Session
from swarmboard._stream_log import StreamLog
from swarmboard._transport import GuardedClient

TWO_AGENTS = """
import asyncio, sys
from swarmboard import run_agent

async def handle(entry, context):
    context.write(entry.topic.replace("-in", "-out"), entry.body)

async def main(url, keys):
    names = ("left", "right")
    await asyncio.gather(*(run_agent(handle, on=f"{n}-in", url=url, credentials=f"{keys}/{n}.json") for n in names))

asyncio.run(main(*sys.argv[1:]))
"""
NO_MESSAGE = {"error": {"code": 404, "err_code": 10037}}


async def ignore(entry, context):
    pass


@pytest.mark.parametrize("call", ["head", "read"])
async def test_a_cancellation_that_comes_with_an_answer_is_not_lost(scribe, monkeypatch, call):
    client, process = scribe._connection.session.nc, GuardedClient._process_msg

    async def cancel_too(sid, subject, reply, data, headers):
        await process(client, sid, subject, reply, data, headers)
        # A batch's messages have headers, and the leader's answers have none.
        if bool(headers) == (call == "read") and not task.cancelling():
            asyncio.get_running_loop().call_soon(task.cancel)

    async def work():
        if call == "head":
            await scribe.head("notes", "never")
        else:
            await scribe._connection._ruling_reader.current()

    monkeypatch.setattr(client, "_process_msg", cancel_too)
    task = asyncio.create_task(work())
    with pytest.raises(asyncio.CancelledError):
        await task


async def test_sigterm_drains_every_agent_of_a_process(swarm, operator, standing):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", TWO_AGENTS, swarm.url, swarm.key("left").parent
    )
    try:
        for name in ("left", "right"):
            await operator.append(f"{name}-in", "go")
            await standing(f"{name}-out", 1)
        process.send_signal(signal.SIGTERM)
        async with asyncio.timeout(30):
            assert await process.wait() == 0
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def test_outside_the_main_thread_an_agent_asks_for_a_stop_event():
    with pytest.raises(BoardError, match="stop="):
        await asyncio.to_thread(asyncio.run, run_agent(ignore, on="notes"))


async def test_an_agent_whose_key_is_revoked_ends_and_says_so(swarm, operator, standing):
    async def handle(entry, context):
        context.write("revoked-out", entry.body)

    access = {"url": swarm.url, "credentials": swarm.key("revoked")}
    running = asyncio.create_task(run_agent(handle, on="revoked-in", stop=asyncio.Event(), **access))
    await operator.append("revoked-in", "go")
    await standing("revoked-out", 1)
    await swarm.cli("revoke", "revoked")
    with pytest.raises(BoardError, match="no longer accepts this key"):
        async with asyncio.timeout(30):
            await running


async def test_only_the_addresses_that_were_given_are_dialled(scribe):
    client = scribe._connection.session.nc
    await client._process_info({"connect_urls": ["127.0.0.1:1"]})
    assert len(client.servers) == 1


@pytest.fixture
async def behind(swarm, monkeypatch):
    """A board, and a list of (part of a subject, answer) that a replaced leader gives before the real one answers."""
    answers, ask = [], Session.ask

    async def ask_cluster(session, subject, data, headers=None):
        reply = await ask(session, subject, data, headers)
        if answers and answers[0][0] in subject:
            answer = answers.pop(0)[1]
            if answer == "silence":
                return answer
            reply.data = json.dumps(answer).encode() if answer else reply.data
        elif "STREAM.INFO" in subject:
            reply.data = json.dumps(json.loads(reply.data) | {"cluster": {"leader": "n1"}}).encode()
        return reply

    monkeypatch.setattr(Session, "ask", ask_cluster)
    async with await connect(swarm.url, swarm.key("scribe")) as board:
        board._connection.session.nc._server_info["cluster"] = "three"
        yield board, answers


async def test_a_read_does_not_go_back_behind_its_own_write(behind):
    board, answers = behind
    written = await board.append("notes", "mine")
    answers.append(("STREAM.INFO.BOARD", {"state": {"last_seq": 1}, "cluster": {"leader": "old"}}))
    assert [entry.seq for entry in (await board.read(task=written.task)).entries] == [written.seq]
    answers.append(("MSG.GET.BOARD", NO_MESSAGE))
    assert (await board.get(written)).body == "mine"


async def test_after_a_reconnection_the_leader_proves_itself_before_it_is_believed(behind):
    board, answers = behind
    await board.append("notes", 1, key="proved")
    board._connection.session.reconnections += 1
    answers.append(("STREAM.INFO.BOARD", {"state": {"last_seq": 1}, "cluster": {"leader": "old"}}))
    assert (await board.head("notes", "proved")).entry.body == 1
    assert answers == []


async def test_a_leader_that_denies_a_version_in_hand_does_not_make_it_junk(behind):
    board, answers = behind
    written = await board.append("notes", 1, key="thawed")
    answers += [("MSG.GET.BOARD", None), ("MSG.GET.BOARD", NO_MESSAGE)]
    assert (await board.get(written)).body == 1


async def test_an_update_whose_answer_was_lost_is_not_applied_twice(behind):
    board, answers = behind
    refused = {"error": {"code": 400, "err_code": 10071}}
    answers += [("entry.", "silence"), ("entry.", refused), ("MSG.GET.BOARD", NO_MESSAGE)]
    await board.update("tallies", "lost", lambda count: (count or 0) + 1)
    assert (await board.head("tallies", "lost")).entry.body == 1


async def test_a_client_stops_if_the_last_record_that_it_saw_has_been_replaced(swarm):
    async with await connect(swarm.url, swarm.key("scribe")) as board:
        session = board._connection.session
        written = await board.append("notes", "kept")
        session.nc.stats["reconnects"] += 1
        assert (await board.get(written)).body == "kept"
        session._last_seen = (written.seq, b"what it saw")
        session.nc.stats["reconnects"] += 1
        with pytest.raises(BoardError) as raised:
            await board.append("notes", "late")
        assert raised.value.code == "board_truncated"


async def test_a_board_that_is_behind_review_is_refused(swarm, monkeypatch):
    async def progress(_):
        return Progress(through=10**9, ruling=0)

    monkeypatch.setattr(Connection, "_progress", progress)
    with pytest.raises(BoardError, match="swarmboard recover"):
        await connect(swarm.url, swarm.key("scribe"))


async def test_a_board_with_empty_positions_is_refused(swarm, monkeypatch):
    info = StreamLog.info

    async def with_a_gap(log):
        answer = await info(log)
        answer["state"]["messages"] -= 1
        return answer

    monkeypatch.setattr(StreamLog, "info", with_a_gap)
    with pytest.raises(BoardError, match="holds only") as raised:
        await connect(swarm.url, swarm.key("scribe"))
    assert raised.value.code == "board_truncated"


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ("absent", "board_full"),
        ("silence", "outcome_unknown"),
        (
            {"error": {"code": 503, "err_code": 10077, "description": "write 1.blk: no space left on device"}},
            "board_full",
        ),
    ],
)
async def test_a_write_to_a_full_disk_names_the_disk(scribe, monkeypatch, answer, code):
    ask = Session.ask

    async def ask_full_broker(session, subject, data, headers=None):
        if subject.startswith("entry."):
            return answer if isinstance(answer, str) else SimpleNamespace(data=json.dumps(answer))
        reply = await ask(session, subject, data, headers)
        if subject.endswith(".disk"):
            reply.data = json.dumps(json.loads(reply.data) | {"freeBytes": 0})
        return reply

    monkeypatch.setattr(Session, "ask", ask_full_broker)
    with pytest.raises(BoardError, match="disk is full") as raised:
        await scribe.append("notes", "no room")
    assert raised.value.code == code


async def test_a_record_over_the_brokers_max_payload_is_refused_before_it_is_sent(scribe):
    scribe._connection.session.nc._max_payload = 10_000
    with pytest.raises(BoardError, match="max_payload of 10000") as raised:
        await scribe.append("notes", "x" * 10_000, task="payload")
    assert raised.value.code == "limit_exceeded"
    await scribe.append("notes", "small", task="payload")
    assert [entry.body for entry in (await scribe.read(task="payload")).entries] == ["small"]


async def test_two_retries_of_one_parked_trigger_store_one_output(swarm, operator, replica, standing):
    is_fixed = False

    async def handle(entry, context):
        if not is_fixed:
            raise ValueError("not yet")
        context.write("retried-out", entry.body)

    async def is_parked():
        return "not yet" in await swarm.cli("parked")

    drain = replica("retried", handle)
    trigger = await operator.append("retried-in", "once")
    await swarm.until(is_parked)
    await drain()
    # A review that dies between its rerun ruling and the unparking leaves the trigger to be retried again.
    async with await connect(swarm.url, swarm.key("retried")) as agent:
        state = agent._connection.state
        parked = await state.last(state.session.subjects.parked("retried", trigger.seq))
        await swarm.cli("retry", trigger.seq)
        is_fixed = True
        replica("retried", handle)
        await standing("retried-out", 1)
        await publish(state, [Outgoing(parked.subject, parked.data)])
    await swarm.cli("retry", trigger.seq)

    async def is_done():
        agents = json.loads(await swarm.cli("status", "--json"))["agents"]
        (queue,) = next(agent["queues"] for agent in agents if agent["name"] == "retried")
        return queue["waiting"] + queue["inProgress"] == 0

    await swarm.until(is_done)
    assert [entry.body for entry in (await operator.read(topics="retried-out")).entries] == ["once"]
