"""JSON data as JavaScript holds it, so that both languages store the same bytes and render the same text."""

import json
import math
import re
from collections.abc import Mapping
from decimal import Context, Decimal
from typing import Any, TypeAlias

from ._errors import Malformed
from ._limits import INTEGER_MAX, NESTING_MAX

Json: TypeAlias = Any
"""None, a bool, a number, a str, or a list or dict of them. It is `Any`, as what `json.loads` returns is."""

_SURROGATE = re.compile("[\ud800-\udfff]")
# The program's own decimal context may round.
_EXACT = Context(prec=17, Emin=-999, Emax=999, clamp=0, traps=[])
_INDEX = re.compile("0|[1-9][0-9]{0,9}")


def to_json(value: object, name: str, nesting_left: int = NESTING_MAX) -> Json:
    """Copies `value` as JSON data. Anything that would not read back equal is refused."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return to_number(value, name)
    if isinstance(value, str):
        return _text(value, name)
    if not isinstance(value, list | tuple | Mapping):
        raise Malformed(f"{name} is a {type(value).__name__}, which JSON cannot hold. Convert it to plain data first.")
    if nesting_left == 0:
        problem = f"{name.partition('.')[0]} is nested more than {NESTING_MAX} deep, or holds itself. Flatten it."
        raise Malformed(problem, "limit_exceeded")
    if not isinstance(value, Mapping):
        return [to_json(item, f"{name}.{index}", nesting_left - 1) for index, item in enumerate(value)]
    fields = {}
    for field, item in value.items():
        if not isinstance(field, str) or field == "__proto__":
            raise Malformed(f'{name} has a field named {field!r}. A name is text, and not "__proto__".')
        fields[_text(field, name)] = to_json(item, f"{name}.{field}", nesting_left - 1)
    return in_order(fields)


def to_number(value: int | float, name: str) -> int | float:
    """The format has one kind of number, so a whole one is always an `int`."""
    if isinstance(value, int):
        if abs(value) > INTEGER_MAX:
            raise Malformed(f"{name} is an integer beyond 2^53, which JavaScript would round. Store it as text.")
        return int(value)
    if not math.isfinite(value):
        raise Malformed(f"{name} is {value}, which JSON cannot hold. Use a finite number or None.")
    return int(value) if value.is_integer() and abs(value) <= INTEGER_MAX else float(value)


def in_order(fields: dict[str, Json]) -> dict[str, Json]:
    """A JavaScript object lists the names that are array indexes first, and ascending."""
    indexes = [name for name in fields if _INDEX.fullmatch(name) and int(name) < 2**32 - 1]
    return {name: fields[name] for name in sorted(indexes, key=int)} | fields if indexes else fields


def stringify(value: Json) -> str:
    """What `JSON.stringify` gives."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{stringify(name)}:{stringify(item)}" for name, item in in_order(value).items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(stringify, value)) + "]"
    if not isinstance(value, float):
        return json.dumps(value, ensure_ascii=False)
    if value == 0:
        return "0"
    return format(Decimal(repr(value)).normalize(_EXACT), "f" if 1e-6 <= abs(value) < 1e21 else "e")


def values_at(value: Json, path: str) -> list[Json]:
    """The values at a dotted path, through arrays. The path "." is the value itself."""
    values = _flat([value])
    for field in [] if path == "." else path.split("."):
        values = _flat([item[field] for item in values if isinstance(item, dict) and field in item])
    return values


def is_well_formed(text: str) -> bool:
    return text.isascii() or not _SURROGATE.search(text)


def well_formed(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)


def _flat(values: list[Json]) -> list[Json]:
    return [leaf for value in values for leaf in (_flat(value) if isinstance(value, list) else [value])]


def _text(value: str, name: str) -> str:
    if not is_well_formed(value):
        raise Malformed(f"{name} holds a surrogate, which is not text. Decode its bytes with errors='replace'.")
    return value
