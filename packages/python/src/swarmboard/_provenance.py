from dataclasses import dataclass, field
from typing import Self

from ._envelope import sha256
from ._errors import BoardError, Malformed
from ._fields import Fields
from ._json import Json, stringify, to_json, well_formed
from ._limits import SOURCES_MAX


@dataclass(frozen=True, slots=True)
class Source:
    """A page or file that an entry cites. The verifier reads it again."""

    uri: str
    hash: str | None = None
    """SHA-256, in hex, of the bytes that the writer read."""
    quote: str | None = None
    """The words that the writer relied on."""

    @classmethod
    def of(cls, uri: str, content: bytes, *, quote: str | None = None) -> Self:
        """With the hash of what was fetched, so that a verdict can tell when the source has changed."""
        if not isinstance(content, bytes | bytearray | memoryview):
            problem = f"The content of a source is the bytes that were fetched, and not a {type(content).__name__}."
            raise BoardError("bad_argument", problem)
        return cls(uri, sha256(content), quote)


@dataclass(frozen=True, slots=True)
class ModelCall:
    """One call to a model, through any SDK. Hashes are SHA-256 in hex."""

    model: str
    template_hash: str | None = None
    prompt_hash: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    template: str | None = field(default=None, compare=False, repr=False)
    """Stored beside the board, under its hash, when the call is first written. It is not part of the entry."""

    def __post_init__(self) -> None:
        if not isinstance(self.template, str | None):
            raise BoardError("bad_argument", f'"template" must be text, and not a {type(self.template).__name__}.')
        if self.template:
            object.__setattr__(self, "template", well_formed(self.template))
            object.__setattr__(self, "template_hash", sha256(self.template))

    @classmethod
    def of(
        cls,
        model: str,
        prompt: Json,
        *,
        template: str | None = None,
        input_tokens: int | None = None,
        output_tokens: int | None = None,
    ) -> Self:
        """`prompt` is what was sent, as text or as a list of messages. Only its hash is kept."""
        try:
            text = well_formed(prompt) if isinstance(prompt, str) else stringify(to_json(prompt, "prompt"))
        except Malformed as error:
            raise error.as_board_error("bad_argument") from None
        return cls(model, None, sha256(text), input_tokens, output_tokens, template)


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: Json
    result: Json


@dataclass(frozen=True, slots=True, kw_only=True)
class Provenance:
    """How an entry came to be, as its writer states it. Who and when are on the entry itself."""

    agent_version: str | None = None
    sources: tuple[Source, ...] = ()
    model_calls: tuple[ModelCall, ...] = ()
    tool_calls: tuple[ToolCall, ...] = ()
    submitter: str | None = None
    traceparent: str | None = None
    tracestate: str | None = None


def copy_of(call: ToolCall) -> ToolCall:
    """So that changing its objects afterwards does not change the record."""
    try:
        return ToolCall(call.name, to_json(call.arguments, "arguments"), to_json(call.result, "result"))
    except Malformed as error:
        raise error.as_board_error("bad_argument", f"Cannot record the call of {call.name!r}: ") from None


def encode_provenance(given: Provenance) -> Json:
    """Raises `Malformed` for whatever a reader would skip."""
    sources = [_present(uri=item.uri, hash=item.hash, quote=item.quote) for item in given.sources]
    model_calls = [
        _present(
            model=call.model,
            templateHash=call.template_hash,
            promptHash=call.prompt_hash,
            inputTokens=call.input_tokens,
            outputTokens=call.output_tokens,
        )
        for call in given.model_calls
    ]
    fields = _present(
        agentVersion=given.agent_version,
        sources=sources,
        modelCalls=model_calls,
        toolCalls=[
            {"name": call.name, "arguments": call.arguments, "result": call.result} for call in given.tool_calls
        ],
        submitter=given.submitter,
        traceparent=given.traceparent,
        tracestate=given.tracestate,
    )
    encoded = to_json(fields, "provenance")
    decode_provenance(encoded)
    return encoded


def decode_provenance(value: Json) -> Provenance:
    fields = Fields(value)

    def listed(name: str, length_max: int | None = None) -> list[Fields]:
        return fields.objects(name, length_max) if name in fields else []

    return Provenance(
        agent_version=fields.optional_text("agentVersion", 256),
        sources=tuple(map(_decode_source, listed("sources", SOURCES_MAX))),
        model_calls=tuple(map(_decode_model_call, listed("modelCalls"))),
        tool_calls=tuple(
            ToolCall(call.text("name", 256), call.value("arguments"), call.value("result"))
            for call in listed("toolCalls")
        ),
        submitter=fields.optional_text("submitter", 256),
        traceparent=fields.optional_text("traceparent", 256),
        tracestate=fields.optional_text("tracestate", 1024),
    )


def _decode_source(source: Fields) -> Source:
    if not source.text("uri", 8192):
        raise Malformed("uri: expected at least one character")
    return Source(source.text("uri"), source.optional_hash("hash"), source.optional_text("quote"))


def _decode_model_call(call: Fields) -> ModelCall:
    return ModelCall(
        call.text("model", 256),
        call.optional_hash("templateHash"),
        call.optional_hash("promptHash"),
        call.optional_count("inputTokens"),
        call.optional_count("outputTokens"),
    )


def _present(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
