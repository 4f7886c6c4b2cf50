import json


class BoardError(Exception):
    """An operating failure. Branch on `code`, which is stable; the message names the cause and the next step."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Malformed(Exception):
    """Data that is not of the wire format. From a writer it makes junk, and from a caller a `BoardError`."""

    def __init__(self, reason: str, code: str | None = None) -> None:
        super().__init__(reason)
        self.code = code

    def as_board_error(self, code: str, preface: str = "") -> BoardError:
        return BoardError(self.code or code, f"{preface}{self}")


class PermanentFailure(Exception):
    """A trigger that trying again would not help. It is parked at once, under this code."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def truncated(evidence: str) -> BoardError:
    advice = 'Restore a backup, or run "swarmboard recover" to go on without them.'
    return BoardError("board_truncated", f"The board has lost records: {evidence}. {advice}")


def has_code(error: BaseException, *codes: str) -> bool:
    return isinstance(error, BoardError) and error.code in codes


def quoted(name: object) -> str:
    return json.dumps(name, ensure_ascii=False)
