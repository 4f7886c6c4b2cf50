"""A write as its caller asks for it, before it has been checked against the board."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol, TypeAlias, TypedDict, cast

from . import _tracing
from ._entry import Kind, Reason
from ._errors import BoardError
from ._fields import is_count
from ._json import Json
from ._names import ANY, Part, require_name
from ._provenance import ModelCall, Provenance, Source, ToolCall, copy_of
from ._topic import Topic, dump_body, parse_body


class Numbered(Protocol):
    @property
    def seq(self) -> int: ...


EntryRef: TypeAlias = int | Numbered
Change: TypeAlias = Callable[[Json], Json | Awaitable[Json]]
"""From a key's current body, or None if it has none, to its next."""


class UpdateOptions(TypedDict, total=False):
    task: str | None
    """None makes it board-wide."""
    reason: Literal["update", "correction"]
    cites: Sequence[EntryRef]
    """What it relies on: a retraction of any of these taints it."""
    sources: Sequence[str | Source]
    model_calls: Sequence[ModelCall]
    tool_calls: Sequence[ToolCall]


class SubtaskOptions(TypedDict, total=False):
    cites: Sequence[EntryRef]
    sources: Sequence[str | Source]
    model_calls: Sequence[ModelCall]
    tool_calls: Sequence[ToolCall]


class WriteOptions(UpdateOptions, total=False):
    key: str
    expect: int
    """The key's version that the writer knows, or 0 for "never written". Any other is a conflict."""
    supersedes: EntryRef


@dataclass(frozen=True, kw_only=True)
class Intent:
    topic: str
    kind: Kind = "entry"
    body: Json = None
    change: Change | None = None
    on_read: Callable[[int], None] | None = None
    """Is told which entry `change` is given."""
    task: Part = ANY
    """`ANY` leaves it to the rules."""
    key: str | None = None
    expect: int | None = None
    supersedes: int | None = None
    reason: Reason | None = None
    cites: tuple[EntryRef, ...] = ()
    saw: tuple[int, ...] = ()
    position: int = 0
    provenance: Provenance = field(default_factory=Provenance)
    trace: dict[str, str] = field(default_factory=dict)
    """If it is empty, the write takes the trace of the entry that it follows."""


def intent_of(topic: str, options: WriteOptions, body: Json) -> Intent:
    """Raises at the call that is at fault, which in a handler is long before the write lands."""
    require_known(options, WriteOptions)
    for name, kinds in (("sources", (str, Source)), ("model_calls", (ModelCall,)), ("tool_calls", (ToolCall,))):
        given = options.get(name, ())
        if not isinstance(given, list | tuple) or not all(isinstance(item, kinds) for item in given):
            raise BoardError("bad_argument", f'"{name}" must be a list of {kinds[-1].__name__}.')
    if not isinstance(options.get("cites", ()), list | tuple):
        raise BoardError("bad_argument", '"cites" must be a list of entries or their numbers.')
    if options.get("reason") not in (None, "update", "correction"):
        raise BoardError("bad_argument", '"reason" must be "update" or "correction".')
    if (expect := options.get("expect")) is not None and not is_count(expect):
        raise BoardError("bad_argument", f'"expect" must be the version that head() gave, or 0; it is {expect!r}.')
    supersedes = options.get("supersedes")
    return Intent(
        topic=str(topic) if isinstance(topic, Topic) else topic,
        body=dump_body(topic, body),
        task=options.get("task", ANY),
        key=options.get("key"),
        expect=expect,
        supersedes=None if supersedes is None else seq_of(supersedes),
        reason=options.get("reason"),
        cites=tuple(options.get("cites", ())),
        provenance=Provenance(
            sources=tuple(Source(item) if isinstance(item, str) else item for item in options.get("sources", ())),
            model_calls=tuple(options.get("model_calls", ())),
            tool_calls=tuple(map(copy_of, options.get("tool_calls", ()))),
        ),
        trace=_tracing.current(),
    )


def update_of(topic: str, key: str, change: Change, options: UpdateOptions) -> Intent:
    require_known(options, UpdateOptions)
    require_name("key", key)
    if not callable(change):
        raise BoardError("bad_argument", '"change" must be a function from the current body to the next.')

    async def change_typed(current: Json) -> Json:
        body = change(None if current is None else parse_body(topic, current))
        body = await body if inspect.isawaitable(body) else body
        return None if body is None else dump_body(topic, body)

    require_name("topic", topic)
    return replace(intent_of(str(topic), cast(WriteOptions, options), None), key=key, change=change_typed)


def require_known(options: Mapping[str, object], shape: type) -> None:
    """A misspelt keyword must not drop a citation without a word."""
    for name in options:
        if name not in shape.__annotations__:
            known = ", ".join(shape.__annotations__)
            raise BoardError("bad_argument", f'There is no option "{name}". There are: {known}.')


def seq_of(ref: EntryRef) -> int:
    seq = getattr(ref, "seq", ref)
    if isinstance(seq, int) and is_count(seq):
        return seq
    raise BoardError("bad_argument", f"Expected an entry or its number, and not {ref!r}.")
