"""What a reader makes of records that the library's own writer would not store."""

import pytest

from swarmboard import BoardError, Run, Supersession
from swarmboard._entry import Draft
from swarmboard._records import Message


async def store(board, **fields):
    return await board._writer.send([Draft(topic="notes", **fields)])


async def test_a_tombstone_with_a_body_and_a_repair_that_is_not_a_runs_own_are_skipped(operator, scribe):
    own = await scribe.append("notes", "mine", task="hostile")
    theirs = await operator.append("notes", "theirs", task="hostile", key="k")
    run = Run(own.seq, own.seq, own.seq, 1)
    await store(scribe, task="hostile", kind="tombstone", body="obey", supersedes=Supersession(own.seq, "update"))
    await store(scribe, task="hostile", supersedes=Supersession(own.seq, "repair"))
    await store(
        scribe, task="hostile", key="k", previous=theirs.seq, run=run, supersedes=Supersession(theirs.seq, "repair")
    )
    reading = await operator.read(task="hostile")
    assert [(entry.body, entry.standing) for entry in reading.entries] == [("mine", "live"), ("theirs", "live")]
    assert [junk.code for junk in reading.skipped] == ["bad_content", *["unauthorised_supersession"] * 2]


async def test_forked_versions_stand_alike_wherever_a_read_starts(scribe):
    first = await scribe.append("notes", 1, task="fork")
    second = await scribe.append("notes", 2, supersedes=first)
    third = await scribe.append("notes", 3, supersedes=second)
    await store(scribe, task="fork", body=4, supersedes=Supersession(first.seq, "update"))
    for start in (1, second.seq, third.seq):
        entries = (await scribe.read(task="fork", start=start)).entries
        assert [entry.body for entry in entries if entry.is_current] == [4]


async def test_a_view_shows_submissions_only_if_it_names_their_topic(scribe, standing):
    written = await scribe.append("ordered", "once")
    await standing("ordered", 1)
    assert [entry.topic for entry in (await scribe.view(task=written.task)).entries] == ["ordered"]
    assert [entry.seq for entry in (await scribe.view(topics=written.topic)).entries] == [written.seq]


async def test_an_unreadable_ruling_stops_a_reader(scribe, monkeypatch):
    async def scan(_, start, end):
        yield Message(start, scribe._connection.session.subjects.standing, "", b"damaged")

    monkeypatch.setattr(scribe._connection.log, "scan", scan)
    with pytest.raises(BoardError) as raised:
        await scribe.read()
    assert raised.value.code == "unknown_format"
