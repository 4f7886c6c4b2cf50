"""The names of subtasks, and the rules for gathering from them. Shared scenarios hold these to TypeScript's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ._charter import Charter
from ._entry import Entry
from ._names import encode_name
from ._view import awaits_release

_SEPARATOR = "/~"


@dataclass(frozen=True, slots=True)
class SubtaskError:
    code: str
    """That of a parked trigger, "withdrawn" or "cancelled"."""
    message: str
    agent: str | None = None


@dataclass(frozen=True, slots=True)
class Subtask:
    """How one subtask ended."""

    task: str
    entry: Entry
    """What the planner wrote to start it."""
    status: Literal["done", "failed", "working"]
    """It is "working" only when the deadline has passed."""
    error: SubtaskError | None = None


def subtask_prefix(parent: str, agent: str) -> str:
    """How the names of the subtasks that an agent starts in a task begin."""
    return f"{parent}{_SEPARATOR}{encode_name(agent)}."


def direct_subtask(parent: str, descendant: str) -> str:
    """The direct subtask of `parent` that `descendant` is, or is under."""
    end = descendant.find(_SEPARATOR, len(parent) + len(_SEPARATOR))
    return descendant if end < 0 else descendant[:end]


def upstream_of(charter: Charter, gatherer: str, gathered: Sequence[str]) -> set[str]:
    """Who a gatherer waits for: the verifier, review, and every other agent whose work can lead to the topics."""
    upstream, topics = {"verifier", "review"}, list(gathered)
    while topics:
        declared = charter.topics.get(topics.pop())
        for writer in declared.writers if declared else []:
            if writer in charter.agents and writer != gatherer and writer not in upstream:
                upstream.add(writer)
                topics += charter.agents[writer].reads
    return upstream


def describe_subtask(status: Mapping[str, Any], entries: Sequence[Entry]) -> Subtask | None:
    """`entries` are those of the subtask and all under it. None if what started it was retracted or withdrawn."""
    entry = _current_request(status["seq"], entries)
    if not entry:
        return None
    if status["state"] in ("failed", "cancelled"):
        cause = next(iter(status["failures"]), {"code": "cancelled", "message": "It was cancelled."})
        error = SubtaskError(cause["code"], cause["message"], cause.get("agent"))
        return Subtask(status["task"], entry, "failed", error)
    return Subtask(status["task"], entry, "working" if status["busy"] or any(map(awaits_release, entries)) else "done")


def _current_request(first: int, entries: Sequence[Entry]) -> Entry | None:
    """The latest form of a subtask's first entry. It may still be held."""
    forms, current = {first}, None
    for entry in entries:
        if entry.seq == first or (entry.supersedes and entry.supersedes.seq in forms):
            forms.add(entry.seq)
            if entry.superseded_by is None and (not entry.is_hidden or awaits_release(entry)):
                current = entry
    return current if current and current.kind == "entry" else None
