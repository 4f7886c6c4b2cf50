import pytest
from conftest import running

from swarmboard import connect

SWARM = """
board: prices
topics:
  questions:
  prices: { claims: text, conflicts: true, recheck: 1s, output: true, policy: { outdated: redo } }
agents:
  quoter: { reads: questions, writes: prices }
verifier:
  sources: { folders: pages }
"""


def price(dollars):
    return f"The Pro plan costs ${dollars} a month."


@pytest.fixture(scope="module")
def swarm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prices")
    (folder / "pages").mkdir()
    with running(folder, SWARM) as started:
        yield started


async def test_a_dispute_is_seen_until_one_side_goes_out_of_date_and_is_redone(swarm, operator, replica):
    retries = []

    def publish(name, dollars):
        draft = swarm.folder / "draft.txt"
        draft.write_text(price(dollars))
        return draft.replace(swarm.folder / "pages" / name).as_uri()

    async def quote(question, context):
        retries.append(context.retry)
        context.write("prices", {"text": (await context.fetch_source(question.body)).text})

    rival = await operator.append("prices", {"text": price(79)}, sources=[publish("review.txt", 79)])
    drain = replica("quoter", quote, on="questions")
    task = (await operator.submit("questions", publish("shop.txt", 49))).task
    result = await operator.result(task, timeout_ms=60_000)
    [old] = result.entries
    assert (result.disputed, old.standing, old.disputed) == ([old.seq], "live", (rival.seq,))
    async with await connect(swarm.url, swarm.key("quoter")) as quoter:
        found = (await quoter.search("Pro plan", topics="prices")).entries
    assert {entry.seq: entry.disputed for entry in found} == {old.seq: (rival.seq,), rival.seq: (old.seq,)}

    await drain()
    publish("shop.txt", 79)

    async def has_expired():
        return (await operator.get(old.seq)).outdated and not (await operator.get(rival.seq)).disputed

    await swarm.until(has_expired)
    stale = await operator.get(old.seq)
    assert (stale.standing, stale.outdated, stale.disputed) == ("flagged", (old.seq,), ())

    replica("quoter", quote, on="questions")
    result = await operator.result(task, timeout_ms=60_000)
    assert [(entry.body["text"], entry.standing) for entry in result.entries] == [(price(79), "live")]
    assert (result.disputed, retries) == ([], [0, 0])
