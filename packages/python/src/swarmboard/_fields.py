import re
from collections.abc import Callable
from typing import Any, TypeVar

from ._errors import Malformed
from ._limits import INTEGER_MAX

Value = TypeVar("Value")


class Fields:
    """Reads a map that nobody has checked. Each method raises `Malformed` unless the field is what it says."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise Malformed("expected an object")
        self._values: dict[str, Any] = value

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def value(self, name: str) -> Any:
        return self._checked(name, "a value", lambda _: True)

    def text(self, name: str, length_max: int | None = None) -> str:
        value: str = self._checked(name, "text", lambda value: isinstance(value, str))
        if length_max is not None and len(value) > length_max:
            raise Malformed(f"{name}: expected at most {length_max} characters")
        return value

    def optional_text(self, name: str, length_max: int | None = None) -> str | None:
        return self.text(name, length_max) if name in self else None

    def nullable_text(self, name: str) -> str | None:
        return None if self.value(name) is None else self.text(name)

    def optional_hash(self, name: str) -> str | None:
        value = self.optional_text(name)
        if value is not None and not re.fullmatch("[0-9a-f]{64}", value):
            raise Malformed(f"{name}: expected a SHA-256 hash in lowercase hex")
        return value

    def choice(self, name: str, *choices: Value) -> Value:
        value: Value = self._checked(name, f"one of {choices}", lambda value: value in choices)
        return value

    def count(self, name: str, least: int = 0) -> int:
        value: int = self._checked(name, f"a whole number, {least} or more", lambda value: is_count(value, least))
        return value

    def optional_count(self, name: str) -> int | None:
        return self.count(name) if name in self else None

    def seqs(self, name: str, length_max: int | None = None) -> tuple[int, ...]:
        values = self.items(name, length_max)
        if not all(is_count(value, 1) for value in values):
            raise Malformed(f"{name}: expected entries' numbers")
        return tuple(values)

    def items(self, name: str, length_max: int | None = None) -> list[Any]:
        values: list[Any] = self._checked(name, "an array", lambda value: isinstance(value, list))
        if length_max is not None and len(values) > length_max:
            raise Malformed(f"{name}: expected at most {length_max} items")
        return values

    def objects(self, name: str, length_max: int | None = None) -> list["Fields"]:
        return [Fields(item) for item in self.items(name, length_max)]

    def _checked(self, name: str, expected: str, fits: Callable[[Any], bool]) -> Any:
        if name not in self._values or not fits(self._values[name]):
            raise Malformed(f"{name}: expected {expected}")
        return self._values[name]


def is_count(value: object, least: int = 0) -> bool:
    return type(value) is int and least <= value <= INTEGER_MAX
