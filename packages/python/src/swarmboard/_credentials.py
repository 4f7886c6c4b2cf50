import base64
import binascii
import json
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ._errors import BoardError, Malformed
from ._fields import Fields

_USER_PREFIX = bytes([20 << 3])


@dataclass(frozen=True, slots=True)
class Credentials:
    """One identity's secret. The same Ed25519 key logs in to the broker and signs what the identity writes."""

    board: str
    board_id: str
    identity: str
    key: Ed25519PrivateKey = field(repr=False)

    @property
    def nkey(self) -> str:
        """The public key as the broker's configuration names it."""
        return base64.b32encode(_with_checksum(_USER_PREFIX + self.key.public_key().public_bytes_raw())).decode()


def read_credentials(path: str | PathLike[str]) -> Credentials:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise BoardError("bad_credentials", f"Cannot read the credentials: {error}.") from error
    try:
        fields = Fields(json.loads(data))
        seed = fields.text("seed")
        # Base32 of two prefix bytes, the 32 key bytes and a checksum.
        raw = base64.b32decode(seed + "======")
        if not seed.startswith("SU") or raw != _with_checksum(raw[:34]):
            raise Malformed("not a user's seed")
        key = Ed25519PrivateKey.from_private_bytes(raw[2:34])
        return Credentials(fields.text("board"), fields.text("boardId"), fields.text("identity"), key)
    except (ValueError, Malformed):
        # The parser's own message could quote the seed.
        advice = "Use one from .swarmboard/keys."
        raise BoardError("bad_credentials", f"{path} is not a credentials file. {advice}") from None


def _with_checksum(data: bytes) -> bytes:
    return data + binascii.crc_hqx(data, 0).to_bytes(2, "little")
