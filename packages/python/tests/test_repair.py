import re

import pytest


@pytest.fixture
def until_parked(swarm):
    async def wait(pattern):
        async def probe():
            return re.search(pattern, await swarm.cli("parked", "--json"))

        return await swarm.until(probe)

    return wait


@pytest.fixture
def until_bodies(swarm, operator):
    async def wait(topic, expected):
        async def probe():
            return [entry.body for entry in (await operator.read(topics=topic)).entries if entry.is_current] == expected

        await swarm.until(probe)

    return wait


async def test_outputs_that_cite_one_another_are_repaired_once_each(swarm, operator, replica, standing, until_bodies):
    shown = []

    async def handle(entry, context):
        view = await context.view(topics="citing-out", cite=True)
        shown.append((entry.body, [other.body for other in view.entries]))
        context.write("citing-out", entry.body)

    replica("citing", handle)
    first = await operator.append("citing-in", "one")
    await operator.append("citing-in", "two", task=first.task)
    await standing("citing-out", 2)
    await operator.append("citing-in", "uno", supersedes=first, reason="correction")
    await until_bodies("citing-out", ["uno", "two"])
    assert shown == [("one", []), ("two", ["one"]), ("uno", []), ("two", ["uno"])]


async def test_a_correction_under_a_counters_later_versions_is_parked_with_advice_that_works(
    swarm, operator, replica, until_bodies, until_parked
):
    async def handle(entry, context):
        context.update("tallying-out", "total", lambda total: (total or 0) + entry.body, task=None)

    replica("tallying", handle)
    amounts = [await operator.append("tallying-in", amount) for amount in (1, 10, 100)]
    await until_bodies("tallying-out", [111])
    await operator.append("tallying-in", 20, supersedes=amounts[1], reason="correction")
    advice = await until_parked(r"Retract #(\d+)")
    assert (await operator.head("tallying-out", "total")).entry.body == 111
    await swarm.cli("retract", advice[1])
    await until_bodies("tallying-out", [101])
    await swarm.cli("retry")
    await until_bodies("tallying-out", [121])


async def test_a_rerun_replaces_a_persons_correction_of_its_old_output(operator, replica, standing, until_bodies):
    async def handle(entry, context):
        context.write("overriding-out", entry.body)
        context.write("overriding-out", entry.body, key="k")

    replica("overriding", handle)
    wrong = await operator.append("overriding-in", "42")
    for output in await standing("overriding-out", 2):
        await operator.append("overriding-out", "forty-two", supersedes=output, reason="correction")
    await operator.append("overriding-in", "4.2", supersedes=wrong, reason="correction")
    await until_bodies("overriding-out", ["4.2", "4.2"])


async def test_a_trigger_that_is_repaired_again_and_again_is_parked(operator, replica, until_bodies, until_parked):
    async def handle(entry, context):
        context.write("churning-out", entry.body)

    replica("churning", handle)
    form = await operator.append("churning-in", 1)
    for count in range(1, 9):
        await until_bodies("churning-out", [count])
        form = await operator.append("churning-in", count + 1, supersedes=form, reason="correction")
    await until_parked("It has run 8 times in an hour")


async def test_a_handler_learns_that_its_run_is_a_retry(operator, replica, until_bodies):
    async def handle(_, context):
        figure = ["42", "2.4", "4.2"][context.retry]
        context.write("redoing-out", f"The method improved accuracy by {figure}%.", sources=["file:sources/paper.txt"])

    replica("redoing", handle)
    await operator.append("redoing-in", "Did it help?")
    await until_bodies("redoing-out", ["The method improved accuracy by 4.2%."])
