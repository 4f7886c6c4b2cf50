"""Gets each model call of one attempt onto the board once."""

from collections import Counter
from collections.abc import Iterable

from ._entry import Draft
from ._errors import BoardError
from ._intent import Intent
from ._provenance import ModelCall, Provenance
from ._session import log
from ._writer import Writer


def calls_of(intents: Iterable[Intent], recorded: Iterable[ModelCall] = ()) -> Counter[ModelCall]:
    """The lists overlap, so two equal calls are distinct only if one list has both."""
    calls: Counter[ModelCall] = Counter()
    for listed in (recorded, *(intent.provenance.model_calls for intent in intents)):
        calls |= Counter(ModelCall(c.model, None, c.prompt_hash, c.input_tokens, c.output_tokens) for c in listed)
    return calls


async def report_calls(writer: Writer, task: str | None, calls: Counter[ModelCall]) -> None:
    """Lists calls that no stored output does on a receipt, which has no once key and so proves no run."""
    # No hashes: a receipt has no topic, so nothing could keep them private.
    listed = tuple(ModelCall(c.model, None, None, c.input_tokens, c.output_tokens) for c in calls.elements())
    if not listed:
        return
    try:
        await writer.send([Draft(kind="receipt", topic="", task=task, provenance=Provenance(model_calls=listed))])
    except BoardError as error:
        log.warning("%d model calls are missing from the task's cost: %s", len(listed), error)
