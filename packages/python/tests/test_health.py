import asyncio
import json
import socket
import urllib.error
import urllib.request

import pytest

from swarmboard import run_agent


async def idle(trigger, context):
    pass


async def test_the_port_tells_a_ready_agent_from_one_that_waits_and_closes_with_the_last(
    swarm, replica, monkeypatch, unused_tcp_port
):
    def get(path):
        try:
            with urllib.request.urlopen(f"http://127.0.0.1:{unused_tcp_port}{path}") as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    async def health():
        code, body = await asyncio.to_thread(get, "/health")
        return code, json.loads(body)["status"]

    async def is_ready():
        return await health() == (200, "ok")

    monkeypatch.setenv("SWARMBOARD_METRICS_PORT", str(unused_tcp_port))
    drain = replica("probed", idle)
    await asyncio.sleep(0)
    await swarm.until(is_ready)
    assert 'swarmboard_healthy{board="python 板",agent="probed"} 1' in (await asyncio.to_thread(get, "/metrics"))[1]

    stop = asyncio.Event()
    with socket.socket() as no_broker:
        no_broker.bind(("127.0.0.1", 0))
        url = f"nats://127.0.0.1:{no_broker.getsockname()[1]}"
        waiting = asyncio.create_task(
            run_agent(idle, on="probed-in", url=url, credentials=swarm.key("probed"), stop=stop)
        )
        await asyncio.sleep(0)
        assert await health() == (503, "starting")
        stop.set()
        await waiting
    assert await is_ready()
    await drain()
    with pytest.raises(urllib.error.URLError):
        get("/health")
