"""A board of its own, which is erasable and has a private topic."""

import gc
import hashlib

import pytest
from conftest import running

from swarmboard import BoardError, ModelCall, Source
from swarmboard._join_cache import JoinCache
from swarmboard.langgraph import BoardStore

SWARM = """
board: vault
erasable: true
topics:
  notes:
  summaries:
  rounds:
  patients: { readers: [doctor, nurse] }
  parts:
  halves:
agents:
  scribe: { writes: [notes, patients] }
  doctor: { reads: patients, writes: summaries }
  clerk: { reads: notes, writes: summaries, attemptsMax: 1 }
  nurse: { reads: rounds, writes: patients, attemptsMax: 1 }
  joiner: { reads: parts }
  picky: { reads: halves, attemptsMax: 1 }
"""


@pytest.fixture(scope="module")
def swarm(tmp_path_factory):
    with running(tmp_path_factory.mktemp("vault"), SWARM) as started:
        yield started


async def test_each_client_reads_what_the_other_encrypted(swarm, scribe):
    written = await scribe.append("notes", "secret-body", sources=[Source("file:///secret-uri", quote="secret-quote")])
    assert "secret-quote" in await swarm.cli("read", written.seq, "--json")
    await swarm.cli("post", "secret-reply", "--topic", "notes", "--task", written.task)
    reading = await scribe.read(topics="notes", task=written.task)
    assert ["secret-" in str(entry.body) for entry in reading.entries] == [True, True]
    stored = b"".join(path.read_bytes() for path in (swarm.folder / ".swarmboard").rglob("*.blk"))
    assert written.task.encode() in stored and b"secret-" not in stored


async def test_only_a_reader_or_its_writer_reads_a_private_entry(swarm, operator, scribe, replica, standing):
    async def handle(trigger, context):
        context.write("summaries", f"seen {len(trigger.body)}", key="latest")

    replica("doctor", handle, on="patients")
    hidden = await operator.append("patients", "diagnosis")
    await scribe.append("patients", "invoice", task=hidden.task)
    entries = (await scribe.read(topics="patients", task=hidden.task)).entries
    assert [(entry.body, entry.unreadable) for entry in entries] == [(None, "private"), ("invoice", None)]
    assert [entry.body for entry in (await scribe.view(topics="patients")).entries] == ["invoice"]
    with pytest.raises(BoardError, match="may not read"):
        await scribe.update("patients", "count", lambda _: 1)
    assert (await standing("summaries", 1, task=hidden.task))[0].body in ("seen 9", "seen 7")


async def test_search_and_a_store_show_an_outsider_nothing(operator, scribe):
    await BoardStore(operator, topic="patients").aput(("ward",), "ada", {"text": "keeps a zebrafish"})
    for board, count in ((operator, 1), (scribe, 0)):
        assert len((await board.search("zebrafish")).entries) == count
        assert len(await BoardStore(board, topic="patients").asearch(("ward",))) == count
    assert await BoardStore(scribe, topic="patients").aget(("ward",), "ada") is None


async def test_a_status_withholds_an_error_that_quotes_a_private_key(swarm, operator, scribe, replica):
    def refuse(current):
        raise ValueError(current)

    async def handle(trigger, context):
        context.update("patients", "chart", refuse)

    replica("nurse", handle, on="rounds")
    await operator.append("patients", "keeps an axolotl", key="chart", task="ward")
    await operator.submit("rounds", "begin", task="ward")
    with pytest.raises(BoardError, match="handler_failed") as failure:
        await scribe.result("ward")
    assert "axolotl" not in str(failure.value)
    assert "axolotl" in await swarm.cli("parked")


async def test_errors_and_templates_go_with_their_entry_and_reach_no_log(swarm, operator, replica, standing, caplog):
    async def handle(trigger, context):
        if trigger.body == "fail on MARKER":
            raise ValueError(trigger.body)
        if trigger.body == "prompt with MARKER":
            context.record(ModelCall.of("tiny", trigger.body, template=trigger.body))
            context.write("summaries", "done")

    async def is_parked():
        return "fail on MARKER" in await swarm.cli("parked")

    replica("clerk", handle, on="notes")
    failing = await operator.append("notes", "fail on MARKER")
    await operator.append("notes", "prompt with MARKER", task=failing.task)
    await standing("summaries", 1, task=failing.task)
    await swarm.until(is_parked)
    digest = hashlib.sha256(b"prompt with MARKER").hexdigest()
    assert "MARKER" in await swarm.cli("template", digest)
    assert not any(b"MARKER" in path.read_bytes() for path in (swarm.folder / ".swarmboard").rglob("*.blk"))
    assert "ValueError" in caplog.text and "fail on MARKER" not in caplog.text

    await swarm.cli("erase", "--topic", "notes", "--task", failing.task, "--yes")
    assert "MARKER" not in await swarm.cli("parked")
    with pytest.raises(AssertionError, match="template"):
        await swarm.cli("template", digest)


async def test_a_joins_error_goes_with_any_entry_that_its_condition_was_given(swarm, operator, replica):
    async def handle(trigger, context):
        raise AssertionError("the join is never complete")

    def when(inputs):
        if len(inputs) > 1:
            raise ValueError(inputs.pop(0).body)
        return False

    async def is_parked():
        return "first half" in await swarm.cli("parked")

    first = await operator.append("halves", "first half")
    await operator.append("halves", "the rest", task=first.task)
    replica("picky", handle, on="halves", when=when)
    await swarm.until(is_parked)
    await swarm.cli("erase", first.seq, "--yes")
    assert not await is_parked()


async def test_an_idle_join_drops_its_copy_of_an_erased_entry(swarm, operator, replica):
    async def handle(trigger, context):
        raise AssertionError("the join is never complete")

    def is_copied():
        copies = [item.entries.by_seq for item in gc.get_objects() if type(item) is JoinCache]
        return any(entry.body == "part of MARKER" for copy in copies for entry in copy.values())

    async def has_copy():
        return is_copied()

    async def has_none():
        return not is_copied()

    first = await operator.append("parts", "part of MARKER")
    for number in range(16):
        await operator.append("parts", number, task=first.task)
    replica("joiner", handle, on="parts", when=lambda inputs: False)
    await swarm.until(has_copy)
    await swarm.cli("erase", first.seq, "--yes")
    await swarm.until(has_none)
