"""AES-256-GCM, as the wire format specifies it. The caller supplies keys and nonces."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ._envelope import sha256

KEY_BYTES = 32
NONCE_BYTES = 12
_TAG_BYTES = 16


def key_id_of(key: bytes) -> str:
    """The id is a hash of the key, so a signed header fits one key only, whatever is stored under its name later."""
    return sha256(key)[:32]


def encrypt(key: bytes, nonce: bytes, plain: bytes, associated: bytes | None = None) -> bytes:
    """The nonce, the ciphertext and the tag. Never use a nonce twice with one key."""
    return nonce + AESGCM(key).encrypt(nonce, plain, associated)


def decrypt(key: bytes, data: bytes, associated: bytes | None = None) -> bytes | None:
    """None unless `encrypt` made these bytes with this key and associated data."""
    if len(key) != KEY_BYTES or len(data) < NONCE_BYTES + _TAG_BYTES:
        return None
    try:
        return AESGCM(key).decrypt(data[:NONCE_BYTES], data[NONCE_BYTES:], associated)
    except InvalidTag:
        return None
