import asyncio

import pytest

from swarmboard import BoardError


async def test_wait_for_finds_what_is_there_and_what_comes_later(scribe):
    first = await scribe.append("notes", 1, task="awaited")
    assert (await scribe.wait_for(topics="notes", task="awaited")).seq == first.seq
    waiting = asyncio.create_task(scribe.wait_for(topics="notes", task="awaited", where=lambda entry: entry.body == 3))
    for body, task in ((2, "awaited"), (3, "another"), (3, "awaited")):
        last = await scribe.append("notes", body, task=task)
    assert (await waiting).seq == last.seq


async def test_a_withdrawn_entry_is_not_waited_for(scribe, operator):
    note = await scribe.append("notes", "wrong", task="withdrawn")
    tombstone = await scribe.withdraw(note)
    assert [(await scribe.get(note)).standing, (await scribe.get(tombstone)).kind] == ["superseded", "tombstone"]
    for failing, code in (
        (scribe.wait_for(task="withdrawn", timeout_ms=50), "timeout"),
        (scribe.wait_for(topic="notes"), "bad_argument"),
        (scribe.withdraw(note), "bad_supersession"),
        (scribe.withdraw(10**9), "unknown_entry"),
        (scribe.withdraw(await operator.append("notes", "not yours")), "bad_supersession"),
    ):
        with pytest.raises(BoardError) as error:
            await failing
        assert error.value.code == code


async def test_watch_keeps_board_order_and_gives_a_held_entry_when_it_is_released(swarm, operator):
    held = await operator.append("gated", "held", task="watched")
    for topic, body in (("notes", "one"), ("probed-out", "two"), ("notes", "three")):
        await operator.append(topic, body, task="watched")
    entries = operator.watch(topics=["notes", "gated", "probed-out"], task="watched", start=held.seq)
    assert [(await anext(entries)).body for _ in range(3)] == ["one", "two", "three"]
    await swarm.cli("release", held.seq)
    assert (await anext(entries)).body == "held"
    await entries.aclose()
