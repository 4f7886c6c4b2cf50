"""Joins and gathering: the scenarios that TypeScript reads too, and both on a real swarm."""

import json
import subprocess
from dataclasses import replace

import pytest
from test_scenarios import FOLDER, ROOT, SUBJECTS, MemoryLog, message_of, reader_of, summary

from swarmboard import Entry, Supersession
from swarmboard._join_cache import JoinCache
from swarmboard._join_plan import JoinDelivery, JoinEntries, LastRun, is_join_open, plan_join
from swarmboard._records import WorkRuling
from swarmboard._subtasks import describe_subtask


def cases(name):
    found = json.loads((FOLDER / "joins" / f"{name}.json").read_bytes())["cases"]
    return pytest.mark.parametrize("case", found, ids=[case["about"] for case in found])


def entry_of(fields):
    fields = {"seq": 9, "topic": "a", "writer": "ann", "standing": "live", "retractions": ()} | fields
    links = {
        "superseded_by": fields.pop("supersededBy", None),
        "supersedes": Supersession(**fields.pop("supersedes")) if "supersedes" in fields else None,
    }
    return Entry(task="t", time="", stored_at="1970-01-01T00:00:00Z", flags=(), exposed_to=(), **fields, **links)


def words(*parts):
    return " ".join(map(str, filter(None, parts)))


@cases("plans")
def test_a_plan(case):
    entries = JoinEntries(map(entry_of, case["entries"]), "self")
    ruling = WorkRuling(trigger=case["entry"], **case["ruling"]) if "ruling" in case else None
    last = case.get("lastRun")
    last = last and LastRun(**last | {"outputs": [entry_of({"standing": one}) for one in last["outputs"]]})
    delivery = JoinDelivery(entries.by_seq[case["entry"]], case["entry"], ruling, last)
    assert is_join_open(delivery) == (case["expected"] != "closed")
    if is_join_open(delivery):
        deadline_s = case["deadlineMs"] / 1000 if "deadlineMs" in case else None
        plan = plan_join(lambda inputs: {one.topic for one in inputs} == {"a", "b"}, deadline_s, delivery, entries, 1)
        inputs = ",".join(str(one.seq) for one in plan.inputs)
        delay_ms = round((plan.delay_s or 0) * 1000)
        assert words(plan.action, delay_ms, inputs, plan.timed_out and "late") == case["expected"]


@cases("subtasks")
def test_a_subtask(case):
    status = {"task": "t", "seq": 1, "busy": [], "failures": []} | case["status"]
    told = describe_subtask(status, list(map(entry_of, case["entries"])))
    cause = told and told.error and words(told.error.code, told.error.agent)
    assert (words(told.status, f"#{told.entry.seq}", cause) if told else "left out") == case["expected"]


async def test_a_copy_of_a_task_keeps_the_standing_that_a_whole_read_gives():
    def summaries(entries):
        return [(entry.seq, summary(replace(entry, exposed_to=()))) for entry in entries]

    command = ["node", "--import", "tsx", str(FOLDER / "random-boards.ts"), "11", "10"]
    for line in subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.splitlines():
        log = MemoryLog([message_of(1, charter={})])
        reader = await reader_of(log)
        cache = JoinCache(reader, log, SUBJECTS, ["notes", "gated"], "t", JoinEntries([], None), 1)
        for record in json.loads(line)["records"]:
            log.messages.append(message_of(**record))
            await cache.refresh(record["seq"])
            whole = (await reader.read({"topics": ["notes", "gated"], "task": "t"})).entries
            assert summaries(cache.entries.by_seq.values()) == summaries(whole)
            assert summaries(cache.entries.visible) == summaries(one for one in whole if not one.is_hidden)


@pytest.fixture
def until_body(swarm, operator):
    async def wait(topic, task, body):
        async def probe():
            entries = (await operator.read(topics=topic, task=task)).entries
            return [entry.body for entry in entries if entry.is_current] == [body]

        await swarm.until(probe)

    return wait


async def test_a_join_takes_many_inputs_and_is_repaired(swarm, operator, replica, until_body):
    async def handle(_, context):
        context.write("joined", [len(context.inputs), context.timed_out])

    replica("joiner", handle, on=["parts", "ends"], when="all")
    parts = [await operator.append("parts", at, task="large") for at in range(1030)]
    await operator.append("ends", "end", task="large")
    await until_body("joined", "large", [1031, False])
    await swarm.cli("retract", parts[-1].seq)
    await until_body("joined", "large", [1030, False])


async def test_a_gatherer_is_told_of_failures_and_is_repaired(swarm, operator, replica, standing, until_body):
    async def plan(question, context):
        for part in question.body:
            context.subtask("assignments", part)

    async def research(assignment, context):
        if assignment.body == "torn":
            raise ValueError("unreadable")
        if assignment.body:
            context.write("results", assignment.body)

    async def write(_, context):
        failed = [[one.entry.body, one.error.code] for one in context.subtasks if one.error]
        viewed = len((await context.view(topics="results")).entries)
        context.write("reports", [sorted(one.body for one in context.inputs), failed, viewed, len(context.subtasks)])

    replica("planner", plan, on="plans")
    replica("researcher", research, on="assignments")
    replica("writer", write, on="plans", gather="results")
    question = await operator.append("plans", ["a", "torn", *[""] * 500, "b"])
    failed = [["torn", "handler_failed"]]
    await until_body("reports", question.task, [["a", "b"], failed, 2, 503])
    first = next(entry for entry in await standing("results", 2) if entry.body == "a")
    await swarm.cli("retract", first.seq)
    await until_body("reports", question.task, [["b"], [["a", "withdrawn"], *failed], 1, 503])


async def test_a_release_reruns_an_agent_whose_view_left_the_entry_out(swarm, operator, replica, until_body):
    async def handle(_, context):
        view = await context.view(topics="drafts")
        context.write("joined", [len(view.entries), view.held, '<held entries="1"/>' in view.text])

    replica("viewer", handle, on="asks")
    draft = await operator.append("drafts", "pending", task="viewed")
    await operator.append("asks", "now", task="viewed")
    await until_body("joined", "viewed", [0, 1, True])
    await swarm.cli("release", draft.seq)
    await until_body("joined", "viewed", [1, 0, False])
