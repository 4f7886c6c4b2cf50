"""The signed container of everything stored. The golden vectors freeze it."""

import hashlib
from dataclasses import dataclass
from typing import Any

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ._errors import Malformed
from ._fields import Fields
from ._json import Json, in_order, to_number
from ._limits import NESTING_MAX

FORMAT_VERSION = 1
SALT_BYTES = 16
# The same key answers the broker's login challenge; the prefix keeps the two uses apart.
_SIGNATURE_PREFIX = b"swarmboard record\n"


@dataclass(frozen=True, slots=True)
class SigningContext:
    """What one writer needs to sign one record. The caller supplies the clock and the randomness."""

    board_id: str
    writer: str
    key: Ed25519PrivateKey
    time: str
    salt: bytes


@dataclass(frozen=True, slots=True)
class Opened:
    header: Fields
    content: Json
    """None if it is encrypted, which a `keyId` in the header says."""
    packed_content: bytes
    """The ciphertext, if it is encrypted."""


def sign_record(signing: SigningContext, kind: str, content: bytes, fields: dict[str, Json] | None = None) -> bytes:
    return pack(_sign_envelope(signing, kind, content, fields or {}))


def sign_encrypted(signing: SigningContext, kind: str, ciphertext: bytes, fields: dict[str, Json]) -> bytes:
    """Its content is a placeholder that the first release can decode, so that it does not skip the entry as junk."""
    placeholder = pack({"body": None, "provenance": {}})
    envelope = _sign_envelope(signing, kind, placeholder, fields | {"ciphertextHash": sha256(ciphertext)})
    return pack(envelope | {"ciphertext": ciphertext})


def _sign_envelope(signing: SigningContext, kind: str, content: bytes, fields: dict[str, Json]) -> dict[str, bytes]:
    common = {
        "version": FORMAT_VERSION,
        "board": signing.board_id,
        "kind": kind,
        "writer": signing.writer,
        "time": signing.time,
    }
    header = pack({**common, "contentHash": sha256(signing.salt + content), **fields})
    signature = signing.key.sign(_SIGNATURE_PREFIX + header)
    return {"header": header, "signature": signature, "salt": signing.salt, "content": content}


def open_record(data: bytes, board_id: str) -> Opened:
    """Checks everything but the signature, as every reader does: the broker has vouched for the writer."""
    code = "bad_envelope"
    try:
        envelope = Fields(unpack(data, 1, binary=True))
        packed, _, salt, content = parts = [envelope.value(name) for name in ("header", "signature", "salt", "content")]
        if not all(isinstance(part, bytes) for part in parts):
            raise Malformed("a part of its envelope is not bytes")
        code = "bad_header"
        header = Fields(unpack(packed, 4))
        version = header.value("version")
        if type(version) not in (int, float):
            raise Malformed("version: expected a number")
        if version != FORMAT_VERSION:
            raise Malformed(f"it has format version {version}; this release reads {FORMAT_VERSION}", "unknown_version")
        board, content_hash, *_ = [header.text(name) for name in ("board", "contentHash", "kind", "writer")]
        header.text("time", 40)
        if board != board_id:
            raise Malformed("it was signed for another board", "wrong_board")
        code = "bad_content"
        if len(salt) != SALT_BYTES or sha256(salt + content) != content_hash:
            raise Malformed("its content is not what its header's hash covers")
        if "keyId" not in header:
            return Opened(header, unpack_content(content), content)
        ciphertext = envelope.value("ciphertext")
        if not isinstance(ciphertext, bytes) or sha256(ciphertext) != header.text("ciphertextHash"):
            raise Malformed("its ciphertext is not what its header's hash covers")
        return Opened(header, None, ciphertext)
    except Malformed as error:
        raise Malformed(str(error), error.code or code) from None


def unpack_content(data: bytes) -> Json:
    return unpack(data, NESTING_MAX + 1)


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(_as_stored(value))
    return packed


def unpack(data: bytes, nesting_max: int, *, binary: bool = False) -> Json:
    """Decodes bytes from an untrusted writer. Raises `Malformed` unless they are plain data of this depth."""
    try:
        # Skipping allocates nothing, so no stated length is trusted before the data has proved it.
        walker = msgpack.Unpacker()
        walker.feed(data)
        walker.skip()
        value = msgpack.unpackb(data, object_pairs_hook=_Pairs, strict_map_key=False)
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        raise Malformed(f"it is not msgpack ({type(error).__name__})") from None
    return _plain(value, nesting_max, binary)


def sha256(data: str | bytes) -> str:
    return hashlib.sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()


class _Pairs(list[tuple[Any, Any]]):
    """A map as it was stored, so that a value is checked even if a later field of that name hides it."""


def _plain(value: object, nesting_left: int, binary: bool) -> Json:
    if value is None or isinstance(value, bool | str) or (binary and isinstance(value, bytes)):
        return value
    if isinstance(value, int | float):
        return to_number(value, "a number")
    if not isinstance(value, list):
        raise Malformed(f"a {type(value).__name__} is not JSON data")
    if nesting_left == 0:
        raise Malformed("nested too deep")
    if not isinstance(value, _Pairs):
        return [_plain(item, nesting_left - 1, binary) for item in value]
    if any(not isinstance(name, str) or name == "__proto__" for name, _ in value):
        raise Malformed('a field name is not text, or is "__proto__"')
    return in_order({name: _plain(item, nesting_left - 1, binary) for name, item in value})


def _as_stored(value: object) -> object:
    """An integer beyond 32 bits is stored as a float."""
    if isinstance(value, dict):
        return {name: _as_stored(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_stored(item) for item in value]
    return float(value) if isinstance(value, int) and not -(2**31) <= value < 2**32 else value
