import contextlib
import re
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeAlias, get_args

from ._encryption import NONCE_BYTES, decrypt, encrypt, key_id_of
from ._envelope import Opened, SigningContext, pack, sign_encrypted, sign_record, unpack_content
from ._errors import BoardError, Malformed
from ._fields import Fields
from ._json import Json, to_json
from ._limits import BODY_BYTES_MAX, PROVENANCE_BYTES_MAX, RELIES_ON_MAX, RUN_INPUTS_MAX, SAW_MAX, SOURCES_MAX
from ._names import Address, name_problem, require_name
from ._provenance import Provenance, decode_provenance, encode_provenance

Kind: TypeAlias = Literal["entry", "tombstone", "receipt"]
Reason: TypeAlias = Literal["update", "correction", "repair"]
Standing: TypeAlias = Literal["retracted", "tainted", "held", "superseded", "flagged", "live"]
Unreadable: TypeAlias = Literal["erased", "private", "damaged", "encrypted"]
Place: TypeAlias = tuple[str | None, str | None, str | None]
"""A topic, a task and a key."""


@dataclass(frozen=True, slots=True)
class Supersession:
    seq: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class Run:
    """The handler run that wrote an entry."""

    trigger: int
    origin: int
    """The first form of the trigger, before corrections; 0 if the agent runs once per task."""
    cause: int
    """The entry or ruling whose delivery started the run. If it gathered, the position of its inputs."""
    entries: int
    missed: tuple[int, ...] = ()
    """On the run's first entry: held entries that it went without, and whose release has it run again."""
    gathered: tuple[str, ...] = ()
    """On the run's first entry: the topics that it gathered from subtasks."""


@dataclass(frozen=True, kw_only=True)
class Stated:
    """What a writer says of an entry."""

    kind: Kind = "entry"
    topic: str
    task: str | None
    """None if the entry is board-wide."""
    key: str | None = None
    body: Json = None
    provenance: Provenance = field(default_factory=Provenance)
    relies_on: tuple[int, ...] = ()
    saw: tuple[int, ...] = ()
    supersedes: Supersession | None = None
    run: Run | None = None
    position: int = 0
    """How far the board had got when the writer last read a view of it."""
    depth: int = 0
    previous: int | None = None
    """On a keyed entry, what was last stored under the key before it; 0 if nothing was."""


@dataclass(frozen=True, kw_only=True)
class Draft(Stated):
    """An entry before it is sealed."""

    once: str | None = None

    def address(self, writer: str) -> Address:
        return Address(None if self.kind == "receipt" else self.topic, writer, self.task, self.key, self.once)


@dataclass(frozen=True, kw_only=True)
class StoredEntry(Stated):
    seq: int
    """The entry's name, `#42`: its position in the board's stream."""
    writer: str
    time: str
    """By the writer's clock, and signed."""
    stored_at: str
    """By the broker's clock."""
    unreadable: Unreadable | None = None
    """Why it comes with no body or provenance: it was erased, its topic is private, or no stored key opens it."""


@dataclass(frozen=True, kw_only=True)
class EncryptedEntry(StoredEntry):
    """An entry before its key has been fetched. Its place and lineage are all that the fold needs."""

    key_id: str
    content: bytes


@dataclass(frozen=True, kw_only=True)
class Entry(StoredEntry):
    """An entry as a read returns it, with its standing at the read's position."""

    standing: Standing
    retractions: tuple[int, ...]
    """The retracted entries that this one is or relies on."""
    flags: tuple[int, ...]
    """The flagged entries that this one is or relies on."""
    exposed_to: tuple[int, ...]
    """The retracted entries that reached its writer's view, though it does not rely on them."""
    superseded_by: int | None
    disputed: tuple[int, ...] = ()
    """The entries that conflict with this one, until the dispute is settled."""
    outdated: tuple[int, ...] = ()
    """Those of `flags` that are out of date, rather than mistaken."""

    @property
    def is_hidden(self) -> bool:
        """Whether agents are kept from seeing it."""
        return self.standing in ("retracted", "tainted", "held")

    @property
    def is_current(self) -> bool:
        """Whether it is a value that stands now, and that this reader can read."""
        return self.kind == "entry" and not self.unreadable and self.standing in ("live", "flagged")


def place_of(entry: Stated) -> Place:
    return (entry.topic, entry.task, entry.key)


def corrected_seq(entry: Stated) -> int | None:
    """The entry that this one replaces because it was wrong."""
    return entry.supersedes.seq if entry.supersedes and entry.supersedes.reason != "update" else None


def dependencies_of(entry: Stated) -> list[int]:
    """What a flag or retraction can reach it through. A correction owes nothing to the entry that it corrects."""
    return [seq for seq in entry.relies_on if seq != corrected_seq(entry)]


def is_repair(entry: Stated) -> bool:
    return entry.supersedes is not None and entry.supersedes.reason == "repair"


def encode_entry(draft: Draft, signing: SigningContext, content_key: bytes | None = None) -> bytes:
    """Raises a `BoardError` that names the limit or field at fault. `content_key` must be new and random."""
    for kind, name in (("task", draft.task), ("key", draft.key)):
        if name is not None:
            require_name(kind, name)
    cites_max = RUN_INPUTS_MAX if draft.run else RELIES_ON_MAX
    _require_at_most(len(draft.relies_on), cites_max, "entries cited", "Cite fewer, or summarize in steps.")
    _require_at_most(len(draft.saw), SAW_MAX, "entries seen", "Read smaller views.")
    _require_at_most(len(draft.provenance.sources), SOURCES_MAX, "sources", "Split the entry.")
    try:
        content = {"body": check_body(draft.body), "provenance": encode_provenance(draft.provenance)}
    except Malformed as error:
        raise error.as_board_error("bad_argument", "The provenance is not valid: ") from None
    packed = pack(content)
    if len(packed) > PROVENANCE_BYTES_MAX:
        next_step = "Store the large part elsewhere and cite it as a source."
        _require_at_most(len(pack(content["body"])), BODY_BYTES_MAX, "bytes of body", next_step)
        _require_at_most(len(pack(content["provenance"])), PROVENANCE_BYTES_MAX, "bytes of provenance", next_step)
    fields = {
        "topic": draft.address(signing.writer).topic,
        "task": draft.task,
        "key": draft.key,
        "once": draft.once,
        "previous": draft.previous,
        "reliesOn": draft.relies_on[:RELIES_ON_MAX],
        "alsoReliesOn": draft.relies_on[RELIES_ON_MAX:] or None,
        "saw": draft.saw,
        "position": draft.position,
        "depth": draft.depth,
        "supersedes": draft.supersedes and asdict(draft.supersedes),
        "run": draft.run and {name: value for name, value in asdict(draft.run).items() if value != ()},
    }
    present = {name: value for name, value in fields.items() if value is not None or name in ("topic", "task", "key")}
    if content_key:
        present["keyId"] = key_id_of(content_key)
        return sign_encrypted(signing, draft.kind, encrypt(content_key, signing.salt[:NONCE_BYTES], packed), present)
    return sign_record(signing, draft.kind, packed, present)


def decode_entry(opened: Opened, seq: int, stored_at: str, address: Address) -> StoredEntry:
    """The checks that need nothing but the stored message."""
    try:
        draft = _decode_header(opened.header, address)
    except Malformed as error:
        raise Malformed(str(error), "bad_header") from None
    others = (draft.supersedes.seq if draft.supersedes else 0, draft.run.trigger if draft.run else 0)
    if max(*draft.relies_on, *draft.saw, *others) >= seq:
        raise Malformed("it names a parent that was not on the board before it", "false_parent")
    time = opened.header.text("time")
    stored: dict[str, Any] = vars(draft) | {"seq": seq, "writer": address.writer, "time": time}
    if "keyId" in opened.header:
        key_id, content = opened.header.text("keyId"), opened.packed_content
        return EncryptedEntry(**stored, stored_at=stored_at, unreadable="encrypted", key_id=key_id, content=content)
    told = _decode_content(draft.kind, opened.content, len(opened.packed_content))
    return StoredEntry(**(stored | told), stored_at=stored_at)


def decrypt_entry(entry: EncryptedEntry, key: bytes) -> StoredEntry:
    """With its content, or marked as damaged if the key or the content is not valid."""
    packed = decrypt(key, entry.content) if key_id_of(key) == entry.key_id else None
    if packed is not None:
        with contextlib.suppress(Malformed):
            return _with(entry, unreadable=None, **_decode_content(entry.kind, unpack_content(packed), len(packed)))
    return without_content(entry, "damaged")


def without_content(entry: StoredEntry, unreadable: Unreadable) -> StoredEntry:
    return _with(entry, unreadable=unreadable, body=None, provenance=Provenance())


def _with(entry: StoredEntry, **changes: Any) -> StoredEntry:
    kept = {name: value for name, value in vars(entry).items() if name not in ("key_id", "content")}
    return StoredEntry(**(kept | changes))


def _decode_content(kind: Kind, value: Json, size: int) -> dict[str, Any]:
    try:
        content = Fields(value)
        told = {"body": content.value("body"), "provenance": decode_provenance(content.value("provenance"))}
    except Malformed as error:
        raise Malformed(str(error), "bad_content") from None
    if kind != "entry" and told["body"] is not None:
        raise Malformed(f"a {kind} has no body", "bad_content")
    if size > PROVENANCE_BYTES_MAX and (
        len(pack(told["body"])) > BODY_BYTES_MAX or len(pack(content.value("provenance"))) > PROVENANCE_BYTES_MAX
    ):
        raise Malformed("its body or provenance is over the limit", "bad_content")
    return told


def check_body(body: object) -> Json:
    try:
        return to_json(body, "body")
    except Malformed as error:
        raise error.as_board_error("bad_body") from None


def _decode_header(header: Fields, address: Address) -> Stated:
    topic = header.nullable_text("topic")
    more = header.seqs("alsoReliesOn", RUN_INPUTS_MAX - RELIES_ON_MAX) if "alsoReliesOn" in header else ()
    draft = Stated(
        kind=header.choice("kind", *get_args(Kind)),
        topic=topic or "",
        task=header.nullable_text("task"),
        key=header.nullable_text("key"),
        previous=header.optional_count("previous"),
        relies_on=header.seqs("reliesOn", RELIES_ON_MAX) + more,
        saw=header.seqs("saw", SAW_MAX),
        position=header.count("position"),
        depth=header.count("depth"),
        supersedes=_decode_supersession(Fields(header.value("supersedes"))) if "supersedes" in header else None,
        run=_decode_run(Fields(header.value("run"))) if "run" in header else None,
    )
    if Address(topic, header.text("writer"), draft.task, draft.key, header.optional_text("once")) != address:
        raise Malformed("its header and its subject disagree")
    if (draft.kind == "receipt") != (topic is None):
        raise Malformed("only a receipt has no topic")
    if "keyId" in header and (draft.kind == "receipt" or not re.fullmatch("[0-9a-f]{32}", header.text("keyId"))):
        raise Malformed("keyId: expected 32 hex digits, and none on a receipt")
    if (draft.key is None) != (draft.previous is None):
        raise Malformed("`previous` goes with a key")
    if draft.kind == "tombstone" and not draft.supersedes:
        raise Malformed("a tombstone must supersede an entry")
    for kind, name in (("task", draft.task), ("key", draft.key)):
        if name is not None and (problem := name_problem(kind, name)):
            raise Malformed(problem)
    return draft


def _decode_supersession(fields: Fields) -> Supersession:
    return Supersession(fields.count("seq", 1), fields.choice("reason", *get_args(Reason)))


def _decode_run(fields: Fields) -> Run:
    gathered = fields.items("gathered") if "gathered" in fields else []
    if not all(isinstance(topic, str) for topic in gathered):
        raise Malformed("gathered: expected topics' names")
    counts = fields.count("trigger", 1), fields.count("origin"), fields.count("cause", 1), fields.count("entries", 1)
    return Run(*counts, fields.seqs("missed", SAW_MAX) if "missed" in fields else (), tuple(gathered))


def _require_at_most(found: int, most: int, what: str, next_step: str) -> None:
    if found > most:
        raise BoardError("limit_exceeded", f"{found} {what}; the limit is {most}. {next_step}")
