"""Topics whose bodies are Pydantic models. Pydantic is never imported: only the model's own methods are called."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Protocol, Self

from ._entry import Entry, check_body
from ._errors import BoardError, quoted
from ._json import Json, stringify
from ._names import Subjects, require_name
from ._reader import Head, Reading
from ._records import Junk


class Schema(Protocol):
    def model_validate_json(self, json_data: str, /) -> Any: ...


class Topic(str):
    """A topic's name with the Pydantic model of its bodies. It can stand wherever a name can."""

    schema: Schema

    def __new__(cls, name: str, schema: Schema) -> Self:
        require_name("topic", name)
        if not isinstance(schema, type) or not hasattr(schema, "model_validate_json"):
            raise BoardError("bad_argument", f"A schema is a Pydantic 2 model class; this is {schema!r}.")
        topic = super().__new__(cls, name)
        topic.schema = schema
        return topic

    def __reduce__(self) -> tuple[type[Self], tuple[str, Schema]]:
        return type(self), (str(self), self.schema)


def parse_body(topic: str, body: Json) -> Json:
    """The body as the topic's model, if it has one. Raises `bad_schema`."""
    if not isinstance(topic, Topic):
        return body
    try:
        # From JSON text, in which a strict model takes a date as a string.
        return topic.schema.model_validate_json(stringify(body))
    except ValueError as error:
        raise BoardError("bad_schema", f"The body does not fit the schema of {quoted(topic)}: {error}") from error


def dump_body(topic: str, body: Json) -> Json:
    """A model or plain data, as what is stored. Raises `bad_schema` unless it would read back."""
    if hasattr(body, "model_dump"):
        body = body.model_dump(mode="json", by_alias=True, round_trip=True)
    if isinstance(topic, Topic):
        parse_body(topic, check_body(body))
    return body


def typed(entry: Entry, topics: str | Iterable[str] | None) -> Entry:
    """With its body as the model that `topics` gives for its topic. Raises `bad_schema`."""
    topic = next((name for name in listed(topics) if name == entry.topic), entry.topic)
    has_body = entry.kind == "entry" and not entry.unreadable
    return replace(entry, body=parse_body(topic, entry.body)) if has_body else entry


def typed_head(head: Head, topic: str) -> Head:
    return replace(head, entry=head.entry and typed(head.entry, topic))


def typed_reading(reading: Reading, topics: str | Iterable[str] | None, subjects: Subjects) -> Reading:
    """An entry that does not fit its schema moves to `skipped`."""
    if not any(isinstance(topic, Topic) for topic in listed(topics)):
        return reading
    entries, skipped = [], list(reading.skipped)
    for entry in reading.entries:
        try:
            entries.append(typed(entry, topics))
        except BoardError as error:
            subject = subjects.entry(entry.topic, entry.writer, entry.task, entry.key)
            skipped.append(Junk(entry.seq, subject, error.code, error.message))
    return replace(reading, entries=entries, skipped=sorted(skipped, key=lambda junk: junk.seq))


def listed(topics: str | Iterable[str] | None) -> list[str]:
    return [topics] if isinstance(topics, str) else list(topics or ())
