"""The warning that a writer gets for a body that the verifier cannot check."""

from ._charter import TopicCharter
from ._errors import quoted


def missing_claim(body: object, topic: TopicCharter | None) -> str | None:
    """Set if the body has none of its topic's claim fields. An empty text or list is there, and claims nothing."""
    if not topic or not topic.claims:
        return None
    if any(_has_field(body, [] if path == "." else path.split(".")) for path in topic.claims):
        return None
    fields = " or ".join(quoted(path) for path in topic.claims)
    problem = f"The body has no {fields}, where topic {quoted(topic.name)} keeps its claims"
    return f"{problem}, so it cannot be checked. {_describe(body)}".strip()


def _has_field(value: object, path: list[str]) -> bool:
    if isinstance(value, list | tuple):
        return not value or any(_has_field(item, path) for item in value)
    if value is None or not path:
        return value is not None
    return isinstance(value, dict) and _has_field(value.get(path[0]), path[1:])


def _describe(body: object) -> str:
    if isinstance(body, str) and body.lstrip().startswith(("{", "[")):
        return "It looks like JSON sent as a string: send the object itself."
    if isinstance(body, str):
        return "It is a bare string: put the text in that field of an object."
    if isinstance(body, dict) and body:
        return f"It has {', '.join(quoted(str(field)[:40]) for field in list(body)[:8])}."
    return ""
