import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from ._charter import ViewCharter
from ._decision import without_seals
from ._entry import Entry, corrected_seq
from ._json import Json, stringify, values_at

Reducer: TypeAlias = Literal["latest", "append"] | Callable[[list[Entry]], Sequence[Entry]]

_ENTRIES_MAX = 1000
# What JavaScript calls white space, which is not what Python does.
_SPACE = "\t\n\v\f\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_PIECE = re.compile(f"([A-Za-z]+|[{_SPACE}]+)|.", re.DOTALL)
_MARK = re.compile("[<>\u0085\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class View:
    """What one agent is shown. In an f-string it is its text."""

    text: str
    entries: list[Entry]
    """The entries in the text, in its order."""
    cut: list[int]
    """The entries that the budget left out."""
    tokens: int
    position: int
    """Read as of this position to see the same view again."""
    held: int = 0
    """How many entries of its topics were left out because they are held. No filter has seen those."""
    warning: str | None = None
    """With a query: set if the search did without all or part of the swarm's embedding model."""

    def __str__(self) -> str:
        return self.text


def estimate_tokens(text: str) -> int:
    """Without a model's vocabulary, erring high for ordinary text."""
    tenths = 0
    for piece in _PIECE.finditer(text):
        if piece[1]:
            tenths += 0 if piece[1] == " " else 10 * -(-len(piece[1]) // 5)
        else:
            tenths += 10 if ord(piece[0]) < 0x800 else 16 if ord(piece[0]) < 0x10000 else 30
    return -(-tenths // 10)


def build_view(
    entries: Sequence[Entry],
    position: int,
    declared: ViewCharter,
    *,
    where: Callable[[Entry], bool] | None = None,
    reduce: Reducer | None = None,
    tokens_max: int | None = None,
    count_tokens: Callable[[str], int] | None = None,
    notes_held: bool = False,
    is_ranked: bool = False,
) -> View:
    """Hidden and unreadable entries reach no filter or reducer. A short budget keeps the newest or the best."""
    count = count_tokens or estimate_tokens
    budget = declared.tokens_max if tokens_max is None else tokens_max
    reduced = _reduce(entries, where or (lambda entry: is_declared(declared, entry)), reduce or declared.reduce)
    text_at = cache(lambda index: render_entry(reduced[index]))
    cost_at = cache(lambda index: count(f"{text_at(index)}\n"))

    def fit(left: int) -> list[int]:
        kept: list[int] = []
        for index in sorted(range(len(reduced)), reverse=not is_ranked):
            if left <= 0 or len(kept) == _ENTRIES_MAX:
                break
            if cost_at(index) <= left:
                left -= cost_at(index)
                kept.append(index)
        return sorted(kept)

    held = sum(map(awaits_release, entries))
    notices = [f'<held entries="{held}"/>'] if held and notes_held else []
    budget -= sum(count(f"{line}\n") for line in notices)
    kept = fit(budget)
    notice_tokens = count(f"{_notice(len(reduced))}\n")
    if len(kept) < len(reduced):
        kept = fit(budget - notice_tokens)
    cut = [reduced[index].seq for index in sorted(set(range(len(reduced))) - set(kept))]
    notices += [_notice(len(cut))] if cut and notice_tokens <= budget else []
    text = "\n".join([*notices, *map(text_at, kept)]) if budget >= 0 else ""
    return View(text, [reduced[index] for index in kept], cut, count(text), position, held)


def awaits_release(entry: Entry) -> bool:
    """Whether it is held and may yet be shown. A held entry that was replaced never will be."""
    return entry.standing == "held" and entry.superseded_by is None


def render_entry(entry: Entry) -> str:
    """One entry for a prompt. Nothing that a writer chose can close the element or start a line."""
    attributes = {
        "id": f"#{entry.seq}",
        "topic": entry.topic,
        "writer": entry.writer,
        "key": entry.key,
        "standing": entry.standing,
        "content": entry.unreadable,
        "flags": _listed(entry.flags),
        "outdated": _listed(entry.outdated),
        "disputed": _listed(entry.disputed),
        "exposed": "true" if entry.exposed_to else None,
    }
    opening = " ".join(f"{name}={_quote(value)}" for name, value in attributes.items() if value is not None)
    return f"<entry {opening}>\n{_quote(without_seals(entry))}\n</entry>"


def _listed(seqs: Sequence[int]) -> str | None:
    return " ".join(f"#{seq}" for seq in seqs) or None


def _reduce(entries: Sequence[Entry], where: Callable[[Entry], bool], reducer: str | Reducer) -> Sequence[Entry]:
    updates = {entry.seq for entry in entries if corrected_seq(entry) is None}
    standing = [
        entry
        for entry in entries
        if entry.kind == "entry" and not entry.is_hidden and (not entry.superseded_by or entry.superseded_by in updates)
    ]
    visible = [entry for entry in standing if not entry.unreadable and where(entry)]
    if callable(reducer):
        return list(reducer(visible))
    return visible if reducer == "append" else [entry for entry in visible if entry.superseded_by is None]


def is_declared(declared: ViewCharter, entry: Entry) -> bool:
    def is_among(value: Json, values: list[Json]) -> bool:
        # True is not 1 here.
        return any(type(value) is type(other) and value == other for other in values)

    return (declared.writers is None or entry.writer in declared.writers) and all(
        any(is_among(value, values) for value in values_at(entry.body, path)) for path, values in declared.where
    )


def _notice(cut: int) -> str:
    return f'<cut entries="{cut}" reason="token budget"/>'


def _quote(value: Json) -> str:
    return _MARK.sub(lambda mark: f"\\u{ord(mark[0]):04x}", stringify(value))
