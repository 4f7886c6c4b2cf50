"""Sealed decisions, on the stored board that the TypeScript tests read too."""

import base64
import json
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from swarmboard._fold import Fold
from swarmboard._names import Subjects
from swarmboard._records import Message
from swarmboard._rulings import Rulings
from swarmboard._standing import Standings
from swarmboard._view import render_entry

STORED = Path(__file__).parents[3] / "test/stored/consensus-2"
HEADING, *LINES = map(json.loads, (STORED / "export.jsonl").read_bytes().splitlines())
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
SUBJECTS = Subjects(HEADING["board"])
MESSAGES = [
    Message(line["seq"], line["subject"], line["storedAt"], base64.b64decode(line["data"]))
    for line in LINES
    if "data" in line
]


class Log:
    async def get(self, seq):
        return MESSAGES[seq - 1]

    async def next_known(self, pattern, start):
        return await anext(self.scan(pattern, start))

    async def scan(self, pattern, start):
        for message in MESSAGES[start - 1 :]:
            if fnmatchcase(message.subject, pattern):
                yield message


@pytest.mark.parametrize("start", [1, *map(int, EXPECTED["skipped"])])
async def test_only_the_first_sealed_decision_counts_wherever_a_read_starts(start):
    fold = Fold(Log(), SUBJECTS, HEADING["boardId"], starts_at_beginning=start == 1)
    async for message in Log().scan(SUBJECTS.entry(topic="consensus/decisions"), start):
        await fold.take(message)

    assert [entry.seq for entry in fold.entries] == [seq for seq in EXPECTED["admitted"] if seq >= start]
    assert [(junk.seq, junk.code, junk.reason) for junk in fold.skipped] == [
        (int(seq), "false_decision", reason) for seq, reason in EXPECTED["skipped"].items() if int(seq) >= start
    ]
    standings = Standings(fold.lineage, Rulings())
    assert "seals" not in render_entry(standings.entry(fold.entries[0]))
