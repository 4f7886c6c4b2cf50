"""What the package's log withholds.

A log outlives an erasure and has no list of readers. So once the process has opened a board that encrypts, whatever may
quote an entry or a source is withheld: an exception's message, and a `Detail`.
"""

import logging
import traceback

from ._errors import BoardError
from ._session import log

# Failures of the broker or the configuration, whose messages hold only names and numbers.
_CONTENT_FREE_CODES = {
    *("bad_config", "bad_credentials", "board_full", "board_truncated", "broker_refused"),
    *("broker_unreachable", "conflict", "not_provisioned", "outcome_unknown", "query_unreachable"),
    *("review_unreachable", "undeclared_topic", "unknown_entry", "unknown_format", "write_denied"),
}


class Detail(str):
    """An argument of a log call that may quote content."""


def hide_content() -> None:
    log.addFilter(_withhold)


def _withhold(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(map(_shown, record.args))
    if record.exc_info and (error := record.exc_info[1]):
        record.exc_text = "".join(traceback.format_tb(error.__traceback__)) + str(_shown(error))
        record.exc_info = None
    return True


def _shown(value: object) -> object:
    if isinstance(value, BoardError):
        return value if value.code in _CONTENT_FREE_CODES else f"{value.code} (its message is not logged)"
    if isinstance(value, BaseException):
        return f"{type(value).__name__} (its message is not logged)"
    return "(the reason is not logged)" if isinstance(value, Detail) else value
