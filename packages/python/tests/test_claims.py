import pytest

from swarmboard._charter import TopicCharter
from swarmboard._claims import missing_claim


def warning(body: object, *claims: str) -> str | None:
    topic = TopicCharter("findings", [], list(claims), held=False, contention="open", submissions=None)
    return missing_claim(body, topic)


@pytest.mark.parametrize(
    ("body", "words"),
    [("Sales rose.", "bare string"), ('{"text": "Up"}', "JSON sent as a string"), ({"Text": "Up"}, 'It has "Text"')],
)
def test_a_body_without_its_claim_field_is_named(body: object, words: str) -> None:
    assert words in (warning(body, "text") or "")


def test_a_field_that_is_there_needs_no_warning() -> None:
    assert warning({"text": ""}, "text") is None
    assert warning({"items": []}, "items.text") is None
    assert warning("Sales rose.", ".") is None
