import asyncio
import base64
import contextlib
import itertools
import json
import logging
import os
import secrets
import ssl
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from nats import errors
from nats.aio.msg import Msg

from ._credentials import Credentials
from ._envelope import SALT_BYTES, SigningContext
from ._errors import BoardError, truncated
from ._names import Subjects
from ._transport import GuardedClient
from ._waiting import backoff_s, cancellable

Value = TypeVar("Value")

API = "swarmboard.api"
ATTEMPT_S_MAX = 5
# A request is retried for this long in all, which outlasts the election of a new leader.
_REQUEST_S_MAX = 20
_OUTAGE_S_MAX = 3
_NO_SUCH_MESSAGE = 10037

log = logging.getLogger("swarmboard")


class Session:
    """One identity's connection to the broker. It reconnects for as long as it is open."""

    def __init__(self, url: str, credentials: Credentials) -> None:
        self.nc = GuardedClient(credentials)
        self.identity = credentials.identity
        self.board = credentials.board
        self.board_id = credentials.board_id
        self.subjects = Subjects(credentials.board)
        self.reconnections = 0
        self._ends: dict[str, int] = {}
        # The furthest message of the board that this session has written or been given.
        self._last_seen = (0, b"")
        # The last connection on which that message was found again, by the client's count of reconnections.
        self._checked_on = 0
        self._failure: BoardError | None = None
        self._refusals = 0
        self._url = url
        self._key = credentials.key
        self._down_since: float | None = None
        # Until the first connection is made, a round of failures is the answer.
        self._tries_left: int | None = len(url.split(","))

    @cancellable
    async def dial(self) -> None:
        try:
            await self.nc.connect(
                [server.strip() for server in self._url.split(",")],
                name=self.identity,
                signature_cb=self.nc.sign_nonce,
                tls=_tls_context(self._url),
                error_cb=self._on_error,
                disconnected_cb=self._on_disconnect,
                reconnected_cb=self._on_reconnect,
                connect_timeout=ATTEMPT_S_MAX,
                max_reconnect_attempts=-1,
                reconnect_time_wait=1,
                ping_interval=5,
                max_outstanding_pings=3,
            )
        except (errors.Error, OSError, ValueError) as error:
            raise BoardError("bad_config", f"Cannot use the address {self._url}: {error}.") from error
        self._tries_left = None
        self._down_since = None

    def known_end(self, stream: str) -> int:
        """The furthest position of a stream that this session has proof of. A node that knows less does not lead."""
        return self._ends.get(stream, 0)

    def note_stored(self, stream: str, seq: int, data: bytes | None = None) -> None:
        self._ends[stream] = max(seq, self.known_end(stream))
        # Until the check after a reconnection, what arrives may stand in a lost message's place.
        if data is not None and stream == self.subjects.board_stream and self._is_checked:
            self._last_seen = max(self._last_seen, (seq, data))

    def signing(self) -> SigningContext:
        return SigningContext(
            self.board_id, self.identity, self._key, iso_time(time.time_ns()), secrets.token_bytes(SALT_BYTES)
        )

    async def persist(self, attempt: Callable[[], Awaitable[Value | None]]) -> Value:
        """Repeats `attempt` while it returns None. Nothing is sent while the connection is known to be down."""
        deadline = time.monotonic() + _REQUEST_S_MAX
        for count in itertools.count(1):
            self.require_open()
            value = await attempt() if self.nc.is_connected and await self._check_not_truncated() else None
            if value is not None:
                return value
            if self._down_since is not None and time.monotonic() - self._down_since > _OUTAGE_S_MAX:
                raise self._unreachable("the connection is down")
            if time.monotonic() > deadline:
                break
            await asyncio.sleep(backoff_s(count, 0.02, 0.5))
        raise self._unreachable(f"it gave no answer for {_REQUEST_S_MAX} s")

    @cancellable
    async def ask(
        self, subject: str, data: bytes, headers: dict[str, str] | None = None
    ) -> Msg | Literal["silence", "absent"]:
        """One attempt. `silence` means that it may have been acted on; `absent` that nothing was listening."""
        try:
            return await self.nc.request(subject, data, ATTEMPT_S_MAX, headers=headers)
        except errors.NoRespondersError:
            return "absent"
        except errors.MaxPayloadError as error:
            raise BoardError("broker_refused", "The message is over the broker's max_payload.") from error
        except (errors.Error, OSError):
            return "silence"

    async def tell(self, subject: str, data: bytes, reply: str = "", headers: dict[str, str] | None = None) -> None:
        """Sends what may be lost."""
        with contextlib.suppress(errors.Error, OSError):
            await self.nc.publish(subject, data, reply, headers)

    async def call(self, path: str, request: object = None) -> dict[str, Any] | None:
        """A JetStream API call. None if the answer is "no such message"."""

        async def attempt() -> dict[str, Any] | None:
            reply = await self.ask(f"{API}.{path}", b"" if request is None else json.dumps(request).encode())
            answer = None if isinstance(reply, str) else json.loads(reply.data)
            return None if answer and answer.get("error", {}).get("code") == 503 else answer

        answer = await self.persist(attempt)
        if "error" not in answer:
            return answer
        code, description = answer["error"].get("err_code"), answer["error"].get("description")
        if code == _NO_SUCH_MESSAGE:
            return None
        if code in (10059, 10014):
            raise BoardError(
                "not_provisioned", f'The broker says "{description}". Run "swarmboard up" to provision it.'
            )
        raise BoardError("broker_refused", f"The broker refused {path}: {description} ({code}).")

    def require_open(self) -> None:
        if self._failure:
            raise self._failure
        if not self.nc.is_closed:
            return
        if not self.nc.is_shut_out:
            raise self._unreachable("the connection is closed")
        advice = "It was rotated or revoked, or the agent was removed. Start again with the current key."
        raise BoardError("broker_unreachable", f'The broker no longer accepts this key of "{self.identity}". {advice}')

    async def close(self) -> None:
        """Sends what is buffered, if the broker is there to take it, and closes."""
        if self.nc.is_connected:
            with contextlib.suppress(errors.Error, OSError):
                await self.nc.flush(_OUTAGE_S_MAX)
        with contextlib.suppress(errors.Error, OSError):
            await self.nc.close()

    async def _on_error(self, error: Exception) -> None:
        is_refusal = isinstance(error, errors.Error) and "authorization violation" in str(error).lower()
        if self._tries_left is None:
            log.debug("connection: %r", error)
            # One refusal may be of a node that has not reloaded its keys yet.
            self._refusals += is_refusal
            self.nc.is_shut_out = self._refusals >= 2 * len(self.nc.servers)
            return
        self._tries_left -= 1
        if is_refusal:
            advice = "The key is revoked, or this is another swarm's broker."
            message = f'The broker at {self._url} does not accept the key of "{self.identity}". {advice}'
            raise BoardError("bad_credentials", message) from error
        if self._tries_left <= 0:
            raise self._unreachable(str(error) or "no connection") from error

    @property
    def _is_checked(self) -> bool:
        return not self._last_seen[0] or self.nc.is_on_cluster or self._checked_on == self.nc.stats["reconnects"]

    async def _check_not_truncated(self) -> bool:
        """False if the broker gave no answer. It compares bytes, since a lost number may be in use again."""
        connection = self.nc.stats["reconnects"]
        if not self._is_checked:
            seq, data = self._last_seen
            reply = await self.ask(f"{API}.STREAM.MSG.GET.{self.subjects.board_stream}", b'{"seq":%d}' % seq)
            answer = {} if isinstance(reply, str) else json.loads(reply.data)
            if "message" not in answer and answer.get("error", {}).get("err_code") != _NO_SUCH_MESSAGE:
                return False
            if "message" not in answer or base64.b64decode(answer["message"].get("data", "")) != data:
                self._failure = truncated(f"#{seq}, which this client has seen, is gone")
                await self.nc.close()
                raise self._failure
        self._checked_on = connection
        return True

    async def _on_disconnect(self) -> None:
        if self._tries_left is None and self._down_since is None and not self.nc.is_closed:
            self._down_since = time.monotonic()
            log.warning("lost the broker; reconnecting")

    async def _on_reconnect(self) -> None:
        self._down_since = None
        self._refusals = 0
        self.reconnections += 1
        log.info("reconnected to the broker")

    def _unreachable(self, why: str) -> BoardError:
        advice = 'Start it with "swarmboard up", or check the address.'
        return BoardError("broker_unreachable", f"Cannot reach the broker at {self._url}: {why}. {advice}")


def iso_time(nanoseconds: int) -> str:
    seconds, milliseconds = divmod(nanoseconds // 1_000_000, 1000)
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S}.{milliseconds:03}Z"


def _tls_context(url: str) -> ssl.SSLContext | None:
    authority, certificate, key = (os.environ.get(f"SWARMBOARD_TLS_{part}") or None for part in ("CA", "CERT", "KEY"))
    if not (authority or certificate or "tls://" in url):
        return None
    try:
        context = ssl.create_default_context(cafile=authority)
        if certificate:
            context.load_cert_chain(certificate, key)
    except OSError as error:
        advice = "Check the files that SWARMBOARD_TLS_CA, SWARMBOARD_TLS_CERT and SWARMBOARD_TLS_KEY name."
        raise BoardError("bad_config", f"Cannot load the TLS files: {error}. {advice}") from error
    return context
