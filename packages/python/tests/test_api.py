"""Every public name is a promise. After adding one, refresh the list: `python tests/test_api.py > tests/api.txt`."""

import dataclasses
import inspect
import re
import sys
import typing
from pathlib import Path

import swarmboard


def spell(kind):
    """A type as text that no Python version or private module changes."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if isinstance(kind, list):
        return f"[{', '.join(map(spell, kind))}]"
    if origin is None:
        return "None" if kind is type(None) else "..." if kind is ... else getattr(kind, "__name__", repr(kind))
    if origin.__name__ in ("Union", "UnionType"):
        return " | ".join(map(spell, arguments))
    return f"{origin.__name__}{spell(list(arguments))}"


def describe_function(name, function):
    signature, parts = inspect.signature(function), []
    for one in signature.parameters.values():
        if one.kind in (one.KEYWORD_ONLY, one.VAR_KEYWORD) and "*" not in parts:
            parts.append("*")
        if one.kind is one.VAR_KEYWORD:
            options = typing.get_type_hints(*typing.get_args(one.annotation))
            parts += [f"{option}?: {spell(kind)}" for option, kind in options.items()]
        elif one.name != "self":
            default = "" if one.default is one.empty else f" = {one.default}"
            parts.append(f"{'*' * (one.kind is one.VAR_POSITIONAL)}{one.name}: {spell(one.annotation)}{default}")
    prefix = "async " if inspect.iscoroutinefunction(function) else ""
    return f"{prefix}{name}({', '.join(parts)}) -> {spell(signature.return_annotation)}"


def describe_class(name, cls):
    yield f"class {name}({cls.__base__.__name__})" if issubclass(cls, Exception) else f"class {name}"
    fields = {field.name: field for field in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else {}
    yield from (f"  {field.name}: {spell(field.type)}" for field in fields.values() if field.name[0] != "_")
    if issubclass(cls, Exception):
        yield f"  {describe_function('__init__', cls.__init__)}"
    if issubclass(cls, str):
        yield f"  {describe_function('__new__', cls.__new__)}"
    for member in sorted(set(dir(cls)) - set(dir(str if issubclass(cls, str) else Exception)) - set(fields)):
        if re.match("[a-z]|__aenter__", member):
            value = getattr(cls, member)
            is_property = isinstance(value, property)
            yield f"  {'property ' * is_property}{describe_function(member, value.fget if is_property else value)}"


def describe():
    for name in swarmboard.__all__:
        value = getattr(swarmboard, name)
        if inspect.isfunction(value):
            yield describe_function(name, value)
        elif inspect.isclass(value) and value is not typing.Any:
            yield from describe_class(name, value)
        else:
            yield f"{name} = {spell(value)}"


def test_the_public_names_and_signatures_are_the_promised_ones():
    assert list(describe()) == Path(__file__).with_name("api.txt").read_text("utf-8").splitlines()
    assert [name for name in dir(swarmboard) if not name.startswith(("_", "langgraph"))] == swarmboard.__all__


if __name__ == "__main__":
    sys.stdout.writelines(f"{line}\n" for line in describe())
