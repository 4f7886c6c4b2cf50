import asyncio
import datetime
import json

import pytest
from pydantic import BaseModel, ConfigDict, Field

from swarmboard import BoardError, Topic


class Payment(BaseModel):
    model_config = ConfigDict(strict=True)
    amount: float
    due: datetime.date = Field(alias="dueOn")


PAYMENT = Payment(amount=3.0, dueOn=datetime.date(2031, 1, 2))
STORED = {"amount": 3, "dueOn": "2031-01-02"}


async def test_a_model_is_stored_as_json_and_read_back_as_the_model(scribe):
    notes = Topic("notes", Payment)
    await scribe.append(notes, PAYMENT, task="payments")
    misfit = await scribe.append("notes", {"amount": "three"}, task="payments")
    await scribe.append(notes, STORED, task="payments")
    with pytest.raises(BoardError, match="amount") as refusal:
        await scribe.append(notes, {"amount": "three"}, task="payments")
    assert refusal.value.code == "bad_schema"
    assert (await scribe.read(topics="notes", task="payments")).entries[0].body == STORED
    reading = await scribe.read(topics=notes, task="payments")
    assert [entry.body for entry in reading.entries] == [PAYMENT, PAYMENT]
    assert [(junk.seq, junk.code) for junk in reading.skipped] == [(misfit.seq, "bad_schema")]
    assert (await anext(scribe.watch(topics=notes, task="payments", start=misfit.seq))).body == PAYMENT


async def test_an_update_is_given_the_model(scribe):
    tallies = Topic("tallies", Payment)
    for _ in range(2):
        await scribe.update(tallies, "owed", lambda last: last.model_copy(update={"amount": 6.5}) if last else PAYMENT)
    assert (await scribe.head(tallies, "owed")).entry.body.amount == 6.5


async def test_a_trigger_that_does_not_fit_is_parked_at_once(swarm, operator, replica):
    async def handle(trigger, context):
        context.write("typed-out", trigger.body.due.year)

    replica("typed", handle, on=Topic("typed-in", Payment))
    misfit, _ = await asyncio.gather(operator.append("typed-in", "no"), operator.append("typed-in", PAYMENT))
    assert (await operator.wait_for(topics="typed-out")).body == 2031

    async def parked():
        return [one for one in json.loads(await swarm.cli("parked", "--json")) if one["trigger"] == misfit.seq]

    assert [(one["code"], one["attempts"]) for one in await swarm.until(parked)] == [("bad_schema", 1)]
