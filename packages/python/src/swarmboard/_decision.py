"""Under version 2 of the consensus rules a decision entry carries the signatures of most members."""

import base64
import json
import re
from collections.abc import Mapping, Sequence

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from ._entry import StoredEntry
from ._json import Json

DECISIONS_TOPIC = "consensus/decisions"
_SIGNED_FIELDS: dict[str, tuple[type, ...]] = {
    "question": (str,),
    "decided": (bool,),
    "final": (str, type(None)),
    "text": (str, type(None)),
    "block": (str,),
}
_SIGNATURE = re.compile(r"[A-Za-z0-9+/]{86}==")


def is_persons_correction(entry: StoredEntry) -> bool:
    return entry.writer in ("operator", "review") and entry.supersedes is not None


def decision_problem(board_id: str, entry: StoredEntry, sealers: Mapping[str, Sequence[str]]) -> str | None:
    """Why an entry on the decisions topic is not one that the members sealed, if it is not."""
    body = entry.body if isinstance(entry.body, dict) else {}
    seals = body.get("seals")
    if not (
        entry.key == "decision"
        and body.keys() == {*_SIGNED_FIELDS, "seals"}
        and all(isinstance(body[name], types) for name, types in _SIGNED_FIELDS.items())
        and isinstance(seals, dict)
        and all(isinstance(seal, str) and _SIGNATURE.fullmatch(seal) for seal in seals.values())
    ):
        return "it does not have the key and the fields of a decision"
    stated = entry.provenance
    if entry.supersedes or entry.run or entry.depth or stated.sources or stated.model_calls or stated.tool_calls:
        return "it has a history or evidence of its writer's own"
    fields = [board_id, entry.task, *(body[name] for name in _SIGNED_FIELDS), entry.relies_on, entry.saw]
    statement = f"swarmboard decision\n{json.dumps(fields, ensure_ascii=False, separators=(',', ':'))}".encode()
    is_sealed = 2 * len(seals) > len(sealers) and all(
        any(_is_signed_by(key, statement, str(seal)) for key in sealers.get(member, ()))
        for member, seal in seals.items()
    )
    return None if is_sealed else "it is not sealed by more than half of the members, and by nobody else"


def without_seals(entry: StoredEntry) -> Json:
    """A body as a model is shown it. A decision's seals have been checked by then, and would only use up tokens."""
    if entry.topic != DECISIONS_TOPIC or not isinstance(entry.body, dict):
        return entry.body
    return {name: value for name, value in entry.body.items() if name != "seals"}


def _is_signed_by(public_key: str, statement: bytes, signature: str) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key)).verify(base64.b64decode(signature), statement)
    except (InvalidSignature, ValueError):
        return False
    return True
