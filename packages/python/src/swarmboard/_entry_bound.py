"""Text that is stored beside the board and may quote entries: a parked error or a prompt template.

It is encrypted under a key derived from the keys of all those entries, so erasing any one of them erases it too.
"""

import base64
import json
import secrets
from collections.abc import Iterable

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from ._encryption import KEY_BYTES, NONCE_BYTES, encrypt
from ._entry import EncryptedEntry
from ._json import Json
from ._reader import Reader
from ._waiting import each


async def encrypt_for(reader: Reader, seqs: Iterable[int], text: str) -> dict[str, Json] | None:
    """None if none of the entries is encrypted. The data is empty if one of them can no longer be read."""

    async def key_of(seq: int) -> bytes | str:
        entry = await reader.link(seq)
        return await reader.decoder.key_of(entry) if isinstance(entry, EncryptedEntry) else "damaged"

    entries = sorted({seq for seq in seqs if seq > reader.rulings.erasable_from})
    if not entries:
        return None
    keys = [key for key in await each(entries, key_of) if isinstance(key, bytes)]
    if len(keys) < len(entries):
        return {"entries": list(entries), "data": ""}
    derived = HKDF(SHA256(), KEY_BYTES, salt=None, info=b"swarmboard entry-bound").derive(b"".join(keys))
    data = encrypt(derived, secrets.token_bytes(NONCE_BYTES), json.dumps(text, ensure_ascii=False).encode())
    return {"entries": list(entries), "data": base64.b64encode(data).decode()}
