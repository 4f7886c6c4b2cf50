"""The Python client of Swarmboard. Every name here is a promise; the modules behind them are not."""

from ._agent import run_agent
from ._board import Board, connect
from ._context import Context
from ._entry import Entry, Run, Standing, Supersession
from ._errors import BoardError
from ._json import Json
from ._provenance import ModelCall, Provenance, Source, ToolCall
from ._query import Cost, TaskFailure, TaskStatus, Usage
from ._reader import Head, Reading
from ._records import Junk
from ._search import SearchResult
from ._sources import FetchedSource
from ._subtasks import Subtask
from ._tasks import Submitted, TaskError, TaskResult
from ._topic import Topic
from ._view import View
from ._writer import ConflictError, Written

__all__ = [
    "Board",
    "BoardError",
    "ConflictError",
    "Context",
    "Cost",
    "Entry",
    "FetchedSource",
    "Head",
    "Json",
    "Junk",
    "ModelCall",
    "Provenance",
    "Reading",
    "Run",
    "SearchResult",
    "Source",
    "Standing",
    "Submitted",
    "Subtask",
    "Supersession",
    "TaskError",
    "TaskFailure",
    "TaskResult",
    "TaskStatus",
    "ToolCall",
    "Topic",
    "Usage",
    "View",
    "Written",
    "connect",
    "run_agent",
]
