"""GET /health and GET /metrics on SWARMBOARD_METRICS_PORT, from a thread, so that a blocked event loop shows."""

import asyncio
import contextlib
import json
import os
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ._errors import BoardError, quoted
from ._session import API, Session, log

_ANSWER_S_MAX = 3


@dataclass(eq=False)
class Monitored:
    """One agent's place on the port. It is `starting` until it has a session."""

    loop: asyncio.AbstractEventLoop
    stopping: asyncio.Event
    session: Session | None = None

    def health(self) -> str:
        session = self.session
        if self.stopping.is_set():
            return "stopping"
        if not session:
            return "starting"
        if not session.nc.is_connected:
            return "disconnected"
        asked = asyncio.run_coroutine_threadsafe(_has_board(session), self.loop)
        with contextlib.suppress(TimeoutError):
            if asked.result(_ANSWER_S_MAX):
                return "ok"
        asked.cancel()
        return "board_unavailable"


_lock = threading.Lock()
_agents: list[Monitored] = []
_servers: list[ThreadingHTTPServer] = []


@contextlib.contextmanager
def monitor(stopping: asyncio.Event) -> Iterator[Monitored]:
    """Agents in one process share the port, which closes with the last of them."""
    agent = Monitored(asyncio.get_running_loop(), stopping)
    with _lock:
        if not _servers and (port := os.environ.get("SWARMBOARD_METRICS_PORT")):
            _listen(port)
        _agents.append(agent)
    try:
        yield agent
    finally:
        with _lock:
            _agents.remove(agent)
            if _servers and not _agents:
                _servers[0].shutdown()
                _servers.pop().server_close()


def _listen(port: str) -> None:
    if not re.fullmatch("[1-9][0-9]{0,4}", port) or int(port) > 65_535:
        raise BoardError("bad_config", f"SWARMBOARD_METRICS_PORT is {quoted(port)}; expected 1 to 65535.")
    try:
        server = ThreadingHTTPServer((os.environ.get("SWARMBOARD_METRICS_HOST") or "127.0.0.1", int(port)), _Handler)
    except OSError as error:
        # The program may be serving this port itself.
        log.warning("cannot serve /health on port %s: %s", port, error)
        return
    _servers.append(server)
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()


async def _has_board(session: Session) -> bool:
    """Asks the board's leader, because a socket can look open long after the broker has stopped answering."""
    request = json.dumps({"last_by_subj": session.subjects.charter}).encode()
    reply = await session.ask(f"{API}.STREAM.MSG.GET.{session.subjects.board_stream}", request)
    return not isinstance(reply, str) and "error" not in json.loads(reply.data)


class _Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self) -> None:
        path, agents = self.path.partition("?")[0], list(_agents)
        if path == "/health":
            status = next((health for agent in agents if (health := agent.health()) != "ok"), "ok")
            self._send(200 if status == "ok" else 503, "application/json", json.dumps({"status": status}))
        elif path == "/metrics":
            samples = {
                f"board={quoted(agent.session.board)},agent={quoted(agent.session.identity)}": agent.health() == "ok"
                for agent in agents
                if agent.session
            }
            lines = [f"swarmboard_healthy{{{labels}}} {int(is_ok)}" for labels, is_ok in samples.items()]
            self._send(200, "text/plain; version=0.0.4", "\n".join(["# TYPE swarmboard_healthy gauge", *lines]))
        else:
            self._send(404, "text/plain", "Try /health or /metrics.")

    def log_message(self, *_: object) -> None:
        """Probes come every few seconds, and are not logged."""

    def _send(self, status: int, media_type: str, body: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"{body}\n".encode())
