"""Fetches a page or file, and has the command line parse it as the verifier will."""

import codecs
import http.client
import json
import os
import subprocess
import time
import urllib.request
from dataclasses import dataclass, field
from email.message import Message
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from ._cli import ADVICE, find_cli
from ._envelope import sha256
from ._errors import BoardError

_BYTES_MAX = 20 * 1024 * 1024
_FETCH_S_MAX = 60
_PARSE_S_MAX = 120


@dataclass(frozen=True, slots=True)
class FetchedSource:
    uri: str
    content: bytes = field(repr=False)
    hash: str
    """SHA-256 of `content`, in hex."""
    charset: str | None
    """What the server declared."""
    _parsed: str | BoardError | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        """What the verifier reads, or with no command line `content` decoded. Raises `source_failed` if it has none."""
        if isinstance(self._parsed, BoardError):
            raise self._parsed
        if self._parsed is not None:
            return self._parsed
        is_utf16 = self.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        advice = f"To parse it, {ADVICE}"
        if self.content.startswith(b"%PDF-"):
            raise BoardError("source_failed", f"{self.uri} is a PDF. {advice}")
        try:
            return self.content.decode("utf-16" if is_utf16 else self.charset or "utf-8").removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise BoardError("source_failed", f"{self.uri} cannot be read as text: {error}. {advice}") from None


def fetch(uri: str) -> FetchedSource:
    """Blocks. A relative `file:` URI starts from the working folder."""
    try:
        scheme = urlsplit(uri).scheme
        if scheme not in ("http", "https", "file"):
            raise ValueError("start it with https://, http:// or file:")
        content, headers = (_read_file(uri), Message()) if scheme == "file" else _read_page(uri)
        if len(content) > _BYTES_MAX:
            raise ValueError(f"it is over {_BYTES_MAX // 1024**2} MiB")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise BoardError("source_failed", f"Cannot read {uri}: {error}.") from error
    parsed = _parse(content, unquote(urlsplit(uri).path), headers["Content-Type"])
    return FetchedSource(uri, content, sha256(content), headers.get_content_charset(), parsed)


def _parse(content: bytes, name: str, content_type: str | None) -> str | BoardError | None:
    """None if there is no command line. An error is returned, because `content` is of use without text."""
    cli = find_cli()
    if not cli:
        return None
    command = [*cli, "source", "-", "--json", f"--name={name}", *([f"--type={content_type}"] if content_type else [])]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=_PARSE_S_MAX)
        if done.returncode == 0:
            return str(json.loads(done.stdout)["text"])
        problem = done.stderr.decode(errors="replace").strip().removeprefix("swarmboard: source_failed: ")
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        problem = f"Cannot parse {name}: {error}."
    return BoardError("source_failed", problem)


def _read_file(uri: str) -> bytes:
    parts = urlsplit(uri)
    path = Path(urllib.request.url2pathname(parts.path))
    if parts.netloc not in ("", "localhost") or not path.is_file():
        raise ValueError("there is no such file")
    with path.open("rb") as file:
        return file.read(_BYTES_MAX + 1)


def _read_page(uri: str) -> tuple[bytes, Message]:
    agent = os.environ.get("SWARMBOARD_USER_AGENT") or "Swarmboard (source reader)"
    request = urllib.request.Request(quote(uri, safe="%/:?#[]@!$&'()*+,;="), headers={"User-Agent": agent})
    deadline, content = time.monotonic() + _FETCH_S_MAX, bytearray()
    with urllib.request.urlopen(request, timeout=_FETCH_S_MAX) as response:
        while len(content) <= _BYTES_MAX and (chunk := response.read1(65_536)):
            content += chunk
            if time.monotonic() > deadline:
                raise TimeoutError(f"it took over {_FETCH_S_MAX} s")
        if len(content) <= _BYTES_MAX and response.length:
            raise ValueError("the connection closed before its end")
        return bytes(content), response.headers
