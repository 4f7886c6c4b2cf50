"""Names, and the subjects and streams that they make."""

import enum
import hashlib
import re
from dataclasses import dataclass
from typing import Final, TypeAlias
from urllib.parse import unquote

from ._errors import BoardError
from ._json import is_well_formed
from ._limits import KEY_BYTES_MAX, NAME_BYTES_MAX


class Omitted(enum.Enum):
    ANY = "*"


ANY: Final = Omitted.ANY
Part: TypeAlias = str | Omitted | None
"""One token of a filter: a name, None for the reserved token, or `ANY`."""

OPERATOR = "operator"
REVIEW = "review"
_UNSAFE = re.compile("[^A-Za-z0-9_-]")
_ONCE = re.compile("~([0-9]{1,16}(?:-[0-9]{1,9})?)")


@dataclass(frozen=True, slots=True)
class Address:
    """What an entry's subject says. A receipt has no topic, and what is board-wide no task."""

    topic: str | None
    writer: str
    task: str | None
    key: str | None
    once: str | None = None


class Subjects:
    def __init__(self, name: str) -> None:
        self.board = encode_name(name)
        self.board_stream = f"BOARD_{resource_name(name)}"
        self.state_stream = f"STATE_{resource_name(name)}"
        self.key_stream = f"KEYS_{resource_name(name)}"
        self.standing = f"ruling.{self.board}.standing"
        self.charter = f"ruling.{self.board}.charter"
        self.standing_and_charter = f"ruling.{self.board}.*"
        self.releases = f"ruling.{self.board}.release.*"
        self.progress = f"state.{self.board}.progress"
        self.lost = f"entry.{self.board}.lost"

    def entry(
        self, topic: Part = ANY, writer: Part = ANY, task: Part = ANY, key: Part = ANY, once: str | None = None
    ) -> str:
        last = _token(key) if once is None else f"~{once}"
        return f"entry.{self.board}.{_token(topic)}.{_token(writer)}.{_token(task)}.{last}"

    def parse_entry(self, subject: str) -> Address | None:
        """None if a token is not one that a writer of this format produces."""
        tokens = subject.split(".")
        if len(tokens) != 6 or tokens[:2] != ["entry", self.board]:
            return None
        once = _ONCE.fullmatch(tokens[5])
        given = [*tokens[2:5], "~" if once else tokens[5]]
        topic, writer, task, key = names = [decode_name(token) for token in given]
        if writer is None or any(name is None and token != "~" for name, token in zip(names, given, strict=True)):
            return None
        return Address(topic, writer, task, key, once[1] if once else None)

    def content_key(self, topic: str, writer: str, key_id: str) -> str:
        return f"key.{self.board}.{encode_name(topic)}.{encode_name(writer)}.{key_id}"

    def encrypted(self, subject: str) -> str:
        """Where a writer on an erasable board sends what is to be stored under `subject`, which itself is refused."""
        return f"encrypted.{subject}"

    def parked(self, agent: str, trigger: int) -> str:
        return f"state.{self.board}.parked.{encode_name(agent)}.{trigger}"

    def template(self, agent: str, digest: str) -> str:
        return f"state.{self.board}.template.{encode_name(agent)}.{digest}"

    def feed(self, pattern: str) -> str:
        """Where the broker announces each message that the board stores."""
        return f"feed.{self.board_stream}.{pattern}"

    def query(self, method: str) -> str:
        return f"query.{self.board}.{method}"

    def search(self, identity: str) -> str:
        return f"query.{self.board}.search.{encode_name(identity)}"

    def presence(self, identity: str) -> str:
        return f"presence.{self.board}.{encode_name(identity)}"


def encode_name(name: str) -> str:
    return _UNSAFE.sub(lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), name)


def decode_name(token: str) -> str | None:
    """None unless `token` is exactly what `encode_name` gives, so that a name has one subject only."""
    name = unquote(token)
    return name if name and encode_name(name) == token else None


def resource_name(*names: str) -> str:
    digest = hashlib.sha256(".".join(map(encode_name, names)).encode()).hexdigest()[:12]
    readable = [_UNSAFE.sub("", name)[:24] for name in names]
    return "_".join([*filter(None, readable), digest])


def name_problem(kind: str, name: object) -> str | None:
    if not isinstance(name, str) or not name:
        return f"A {kind} name must be text of at least one character."
    if not is_well_formed(name):
        return f"This {kind} name holds a surrogate, which is not text."
    size, size_max = len(name.encode()), KEY_BYTES_MAX if kind in ("task", "key") else NAME_BYTES_MAX
    if size > size_max:
        return f"This {kind} name has {size} bytes of UTF-8; the limit is {size_max}. Shorten it."
    return None


def require_name(kind: str, name: object) -> None:
    if problem := name_problem(kind, name):
        raise BoardError("bad_name", problem)


def _token(name: Part) -> str:
    return "*" if name is ANY else "~" if name is None else encode_name(name)
