"""The one place that reaches below nats-py's public API.

A writer chooses a stored message's headers and the end of its subject, and nobody can delete it. nats-py stops
reading, or drops the connection, on a header or subject that is not UTF-8, on a header that is cut short, and on a
subject with a form feed. So messages are framed here, and nats-py is handed only what it can take.
"""

import base64
import re
from typing import Any

from nats import errors
from nats.aio.client import Client
from nats.protocol.parser import Parser

from ._credentials import Credentials
from ._errors import BoardError

_STATUS = re.compile(rb"NATS/1\.0 [0-9]{3}")
_USED_HEADERS = (b"Nats-Subject", b"Nats-Sequence", b"Nats-Time-Stamp", b"Nats-Last-Sequence", b"Nats-Num-Pending")
_NOT_PLAIN = re.compile(rb"[^!-~]")


class GuardedClient(Client):
    def __init__(self, credentials: Credentials) -> None:
        super().__init__()
        self._ps = _GuardedParser(self)
        # With these, a login needs no second Ed25519 library.
        self._public_nkey = credentials.nkey
        self._key = credentials.key
        self.is_shut_out = False

    @property
    def is_on_cluster(self) -> bool:
        return bool(self._server_info.get("cluster"))

    def sign_nonce(self, nonce: str) -> bytes:
        # A server that chose what we sign could obtain a record's signature.
        if not re.fullmatch("[A-Za-z0-9_+/=-]*", nonce):
            raise BoardError("broker_refused", "The server's login challenge is not a nonce. Check the address.")
        return base64.b64encode(self._key.sign(nonce.encode()))

    async def _select_next_server(self) -> None:
        """With no server left, nats-py closes. It would otherwise offer a revoked key for ever."""
        if self.is_shut_out:
            raise errors.NoServersError
        await super()._select_next_server()

    async def _process_info(self, info: dict[str, Any], initial_connection: bool = False) -> None:
        """The addresses that a cluster advertises are often not reachable from outside it."""
        await super()._process_info(info | {"connect_urls": []}, initial_connection)

    def _connect_command(self) -> bytes:
        """The login and a ping in one write, whose answer nats-py reads before it writes again if it is `verbose`.

        A broker that refuses a key says why and closes. A write after that resets the connection and loses the reason.
        """
        self.options["verbose"] = False
        command = super()._connect_command()
        self.options["verbose"] = True
        return command + b"PING\r\n"


class _GuardedParser(Parser):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._unread = bytearray()
        super().__init__(client)

    def reset(self) -> None:
        super().reset()
        self._unread.clear()

    async def parse(self, data: bytes = b"") -> None:
        unread = self._unread
        unread += data
        while (line_end := unread.find(b"\r\n")) >= 0:
            start = line_end + 2
            verb, *words = filter(None, bytes(unread[:line_end]).split(b" "))
            if verb not in (b"MSG", b"HMSG"):
                line = bytes(unread[:start])
                del unread[:start]
                await super().parse(line)
                continue
            end = start + int(words.pop())
            if len(unread) < end + 2:
                return
            middle = start + (int(words.pop()) if verb == b"HMSG" else 0)
            headers, payload = bytes(unread[start:middle]), bytes(unread[middle:end])
            del unread[: end + 2]
            subject, sid, reply = _plain(words[0]), int(words[1]), _plain(b"".join(words[2:]))
            # What has a reply subject is a queue's delivery, whose headers are all its writer's.
            await self._client._process_msg(sid, subject, reply, payload, b"" if reply else _used(headers))


def _used(headers: bytes) -> bytes:
    """The status, and of each header that is read its last value: the broker appends its own after the writer's."""
    if not headers:
        return b""
    status = _STATUS.match(headers)
    fields = {name: value for name, _, value in (line.partition(b": ") for line in headers.split(b"\r\n")[1:])}
    lines = [name + b": " + _plain(fields[name]) for name in _USED_HEADERS if name in fields]
    return b"\r\n".join([status[0] if status else b"NATS/1.0", *lines, b"", b""])


def _plain(text: bytes) -> bytes:
    """Every subject of the format is printable ASCII, and none has a question mark, so junk stays junk."""
    return _NOT_PLAIN.sub(b"?", text)
