"""Everything that a board's stream can hold."""

from dataclasses import dataclass
from typing import TypeAlias

from ._charter import Charter, decode_charter
from ._entry import StoredEntry, decode_entry
from ._envelope import open_record
from ._errors import Malformed
from ._fields import Fields
from ._names import Subjects


@dataclass(frozen=True, slots=True)
class Message:
    """A message as the broker stored it. Only `data` is the writer's to choose freely."""

    seq: int
    subject: str
    stored_at: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Junk:
    """Something stored that readers skip."""

    seq: int
    subject: str
    code: str
    reason: str


@dataclass(frozen=True, slots=True)
class Target:
    seq: int
    reach: tuple[int, ...]
    exposed: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class StandingRuling:
    action: str
    by: str
    targets: list[Target]
    through: int
    """With this ruling, the lists of every flag and retraction are complete through this position."""
    erase: bool = False
    """On a retraction: its targets' content is erased too. No later ruling changes their standing."""
    outdated: bool = False
    """On a flag: its targets held when they were written, and their sources have changed since."""


@dataclass(frozen=True, slots=True)
class WorkRuling:
    """A release or a rerun, which an agent's queue delivers as a trigger."""

    action: str
    trigger: int
    since: int
    """The change that calls for the run. A run whose cause is at or after it has done the work already."""


@dataclass(frozen=True, slots=True)
class Progress:
    """How far the review service has got. `through` holds only while `ruling` is still the last."""

    through: int
    ruling: int


Record: TypeAlias = StoredEntry | StandingRuling | WorkRuling | Charter | Junk


def decode_record(message: Message, subjects: Subjects, board_id: str) -> Record:
    """Never raises: whatever a writer stored is a record or junk."""
    try:
        return _decode(message, subjects, board_id)
    except Malformed as error:
        return Junk(message.seq, message.subject, error.code or "bad_content", str(error))


def decode_progress(data: bytes, board_id: str) -> Progress | None:
    try:
        fields = _content(data, board_id, "progress")
        return Progress(fields.count("through"), fields.count("ruling"))
    except Malformed:
        return None


def decode_accepted_gaps(data: bytes, board_id: str) -> int:
    """How many empty positions were accepted, by a record that `swarmboard recover` wrote."""
    try:
        return _content(data, board_id, "lost").count("gaps")
    except Malformed:
        return 0


def _decode(message: Message, subjects: Subjects, board_id: str) -> Record:
    if message.subject.startswith("entry."):
        address = subjects.parse_entry(message.subject)
        if not address:
            raise Malformed("its subject is not one of this format", "bad_header")
        return decode_entry(open_record(message.data, board_id), message.seq, message.stored_at, address)
    if message.subject == subjects.charter:
        return decode_charter(_content(message.data, board_id, "charter", "charter+requires"))
    if message.subject == subjects.standing:
        ruling = _content(message.data, board_id, "standing")
        return StandingRuling(
            ruling.choice("action", "flag", "dismiss", "release", "retract", "restore", "dispute", "settle"),
            ruling.choice("by", "policy", "reviewer", "spread", "consensus"),
            [Target(one.count("seq", 1), one.seqs("reach"), one.seqs("exposed")) for one in ruling.objects("targets")],
            ruling.count("through"),
            erase="erase" in ruling and ruling.choice("erase", True, False),
            outdated="outdated" in ruling and ruling.choice("outdated", True, False),
        )
    ruling = _content(message.data, board_id, "work")
    return WorkRuling(ruling.choice("action", "release", "rerun"), ruling.count("trigger", 1), ruling.count("since", 1))


def _content(data: bytes, board_id: str, *kinds: str) -> Fields:
    opened = open_record(data, board_id)
    if opened.header.text("kind") not in kinds:
        raise Malformed(f'its subject takes records of kind "{kinds[0]}"', "bad_header")
    return Fields(opened.content)
