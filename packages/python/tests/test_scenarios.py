"""The scenarios that the TypeScript tests read too, and random boards on which both must agree."""

import json
import math
import os
import subprocess
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from swarmboard import BoardError, Run, Supersession, _ruling_reader
from swarmboard._entry import Draft, encode_entry
from swarmboard._envelope import SigningContext, pack, sign_record
from swarmboard._names import Subjects
from swarmboard._reader import BoardSource, Reader
from swarmboard._records import Message
from swarmboard._view import render_entry

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "test" / "scenarios"
CHARTER = json.loads((FOLDER / "charter.json").read_bytes())
SUBJECTS = Subjects("scenario")
KEY = Ed25519PrivateKey.generate()
TIME = "2025-01-01T00:00:00.000Z"
RANDOM_BOARDS = int(os.environ.get("RANDOM_BOARDS", "100"))


class MemoryLog:
    def __init__(self, messages):
        self.messages = messages
        self.scanned = 0

    async def position(self):
        return len(self.messages)

    async def get(self, seq):
        return self.messages[seq - 1]

    async def last(self, pattern):
        return next((one for one in reversed(self.messages) if fnmatchcase(one.subject, pattern)), None)

    async def next_known(self, pattern, start):
        return await anext(self.scan(pattern, start))

    async def scan(self, pattern, start=1, end=math.inf):
        for message in self.messages:
            if start <= message.seq <= end and fnmatchcase(message.subject, pattern):
                self.scanned += 1
                yield message


def message_of(seq, writer="ann", garbage=False, ruling=None, charter=None, **fields):
    signing = SigningContext("scenario", writer, KEY, TIME, bytes(16))
    if charter is not None:
        kind = "charter+requires" if charter.get("requires") else "charter"
        return Message(seq, SUBJECTS.charter, TIME, sign_record(signing, kind, pack(CHARTER | charter)))
    if ruling:
        return Message(seq, SUBJECTS.standing, TIME, sign_record(signing, "standing", pack(ruling)))
    draft = Draft(
        relies_on=tuple(fields.pop("reliesOn", ())),
        saw=tuple(fields.pop("saw", ())),
        supersedes=Supersession(**fields.pop("supersedes")) if "supersedes" in fields else None,
        run=Run(**fields.pop("run")) if "run" in fields else None,
        **{"topic": "notes", "task": "t"} | fields,
    )
    subject = SUBJECTS.entry(topic=draft.topic, writer=writer, task=draft.task, key=draft.key)
    return Message(seq, subject, TIME, b"garbage" if garbage else encode_entry(draft, signing))


def summary(entry):
    by = [entry.superseded_by] if entry.superseded_by else []
    lists = {"retractions": entry.retractions, "flags": entry.flags, "exposedTo": entry.exposed_to, "by": by}
    lists |= {"disputed": entry.disputed, "outdated": entry.outdated}
    return " ".join([entry.standing, *(f"{name}={','.join(map(str, seqs))}" for name, seqs in lists.items() if seqs)])


async def reader_of(log):
    async def no_progress():
        return None

    reader = Reader(BoardSource(log, SUBJECTS, "scenario", "operator", keys=None, progress=no_progress))
    await reader.sync_charters()
    return reader


async def read(messages, query):
    reader = await reader_of(MemoryLog(messages))
    reading = await reader.read({{"from": "start", "asOf": "as_of"}.get(name, name): query[name] for name in query})
    standings = {str(entry.seq): summary(entry) for entry in reading.entries}
    return standings | {str(junk.seq): junk.code for junk in reading.skipped}


async def check(scenario):
    messages = [message_of(1, charter={}), *(message_of(**record) for record in scenario["records"])]
    for case in scenario["reads"]:
        if "error" in case:
            with pytest.raises(BoardError, match="which this release lacks") as raised:
                await read(messages, case["query"])
            assert raised.value.code == case["error"]
        else:
            assert await read(messages, case["query"]) == case["expected"], (scenario["about"], case["query"])


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.json") if path.stem != "charter"))
async def test_a_scenario(name):
    await check(json.loads((FOLDER / name).read_bytes()))


async def test_a_prompt_names_disputes_and_what_is_out_of_date():
    records = json.loads((FOLDER / "disputes.json").read_bytes())["records"]
    reader = await reader_of(MemoryLog([message_of(1, charter={}), *(message_of(**record) for record in records)]))
    disputed = (await reader.read({"as_of": 8})).entries[0]
    assert 'standing="live" disputed="#4 #6">' in render_entry(disputed)
    assert 'standing="flagged" flags="#3" outdated="#3">' in render_entry(await reader.get(3))


async def test_random_boards_read_as_they_do_in_typescript(monkeypatch):
    command = ["node", "--import", "tsx", str(FOLDER / "random-boards.ts"), "1", str(RANDOM_BOARDS)]
    lines = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    assert len(lines) == RANDOM_BOARDS
    for line in lines:
        await check(json.loads(line))
    # As on a board with too many rulings to fold them all before the first read.
    monkeypatch.setattr(_ruling_reader, "_RULINGS_PER_READ_MAX", 1)
    for line in lines:
        await check(json.loads(line))


async def test_a_first_read_of_a_late_entry_does_not_fetch_every_ruling():
    ruling = message_of(2, ruling={"action": "release", "by": "policy", "targets": [], "through": 0})
    log = MemoryLog(
        [message_of(1, charter={}), *(replace(ruling, seq=seq) for seq in range(2, 5000)), message_of(5000)]
    )
    reader = await reader_of(log)
    assert log.scanned == 1
    assert (await reader.get(5000)).standing == "live"
    assert log.scanned < 1100
