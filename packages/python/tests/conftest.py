import asyncio
import contextlib
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from swarmboard import connect, run_agent

PACKAGE = Path(__file__).parents[1]
CLI = ["node", str(PACKAGE.parents[1] / "dist" / "cli.js")]
PATIENCE_S = 60

# Each test has an agent and topics of its own, so that one swarm serves them all.
SOLO = ["retried", "scaled", "slow", "failing", "draining", "repairing", "counting", "junked", "traced"]
SOLO += ["citing", "tallying", "overriding", "churning", "left", "right", "revoked", "plain", "recording"]
SOLO += ["typed", "probed", "fetching", "tasked", "searching"]
SOLO_TOPICS = "".join(f"  {name}-in:\n  {name}-out:\n" for name in SOLO)
SOLO_AGENTS = "".join(
    f"  {name}: {{ reads: {name}-in, writes: {name}-out, ackWaitMs: 1500, attemptsMax: 2, retryDelayMs: 10 }}\n"
    for name in SOLO
)
SWARM = f"""
board: python 板
topics:
  questions:
  findings: {{ claims: text }}
  summaries:
  analyses:
  notes:
  memories:
  tallies: {{ contention: optimistic }}
  gated: {{ held: true }}
  loop:
  redoing-in:
  redoing-out: {{ claims: ., policy: {{ contradicted: redo }} }}
  parts:
  ends:
  joined:
  asks:
  drafts: {{ held: true }}
  plans:
  assignments:
  results:
  reports:
  ordered: {{ contention: sequential }}
{SOLO_TOPICS}
agents:
  retriever: {{ reads: questions, writes: findings, run: node relay.mjs questions findings }}
  summarizer:
    reads: findings
    writes: summaries
    run: {json.dumps([sys.executable, str(PACKAGE / "examples" / "summarizer.py")])}
  analyst: {{ reads: summaries, writes: analyses, run: node relay.mjs summaries analyses }}
  scribe: {{ writes: [notes, tallies, junked-in, ordered], version: "7" }}
  gatekeeper: {{ reads: gated, writes: notes }}
  redoing: {{ reads: redoing-in, writes: redoing-out }}
  looper: {{ reads: loop, writes: loop, ownEntries: true }}
  joiner: {{ reads: [parts, ends], writes: joined }}
  viewer: {{ reads: [asks, drafts], writes: joined, rerunOnRelease: true }}
  planner: {{ reads: plans, writes: assignments }}
  researcher: {{ reads: assignments, writes: results, attemptsMax: 1, concurrency: 16 }}
  writer: {{ reads: [plans, results], writes: reports }}
{SOLO_AGENTS}
verifier:
  sources: {{ folders: sources }}
limits: {{ depthMax: 5 }}
"""
RELAY = """
import { runAgent } from "swarmboard";

const [on, to] = process.argv.slice(2);
await runAgent({ on, handle: ({ body: { text, sources } }, { write }) => write(to, { text }, { sources }) });
"""


class Swarm:
    """A real `swarmboard up`."""

    def __init__(self, folder):
        self.folder = folder
        self.url = (folder / ".swarmboard" / "url").read_text().strip()

    def key(self, identity):
        return self.folder / ".swarmboard" / "keys" / f"{identity}.json"

    async def cli(self, *args):
        command = [*CLI, *map(str, args)]
        done = await asyncio.to_thread(subprocess.run, command, cwd=self.folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @staticmethod
    async def until(probe):
        """The first truthy result of an async function."""
        async with asyncio.timeout(PATIENCE_S):
            while not (result := await probe()):
                await asyncio.sleep(0.05)
        return result


@contextlib.contextmanager
def running(folder, yaml):
    (folder / "swarm.yaml").write_text(yaml, encoding="utf-8")
    log = folder / "up.log"
    with log.open("w") as output, subprocess.Popen([*CLI, "up"], cwd=folder, stdout=output, stderr=output) as up:
        try:
            deadline = time.monotonic() + PATIENCE_S
            while not re.search(r'^review .*"msg":"ready"', log.read_text(encoding="utf-8"), re.MULTILINE):
                assert up.poll() is None and time.monotonic() < deadline, log.read_text(encoding="utf-8")
                time.sleep(0.1)
            yield Swarm(folder)
        finally:
            up.terminate()


@pytest.fixture(scope="session")
def swarm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swarm")
    (folder / "relay.mjs").write_text(RELAY)
    (folder / "sources").mkdir()
    (folder / "sources" / "paper.txt").write_text("The method improved accuracy by 4.2%.")
    with running(folder, SWARM) as started:
        yield started


@pytest.fixture
async def operator(swarm):
    async with await connect(swarm.url, swarm.key("operator")) as board:
        yield board


@pytest.fixture
async def scribe(swarm):
    async with await connect(swarm.url, swarm.key("scribe")) as board:
        yield board


@pytest.fixture
async def replica(swarm):
    """Starts a replica in this process, and returns the way to drain it."""
    drains = []

    def start(name, handle, on=None, **options):
        stop = asyncio.Event()
        access = {"url": swarm.url, "credentials": swarm.key(name)}
        served = asyncio.create_task(run_agent(handle, on=on or f"{name}-in", stop=stop, **access, **options))

        def drain():
            stop.set()
            return served

        drains.append(drain)
        return drain

    yield start
    await asyncio.gather(*(drain() for drain in drains))


@pytest.fixture
def standing(swarm, operator):
    """Waits until a topic has so many entries that stand, and returns them."""

    async def wait(topic, count, **scope):
        async def probe():
            entries = [entry for entry in (await operator.read(topics=topic, **scope)).entries if entry.is_current]
            return entries if len(entries) >= count else None

        return await swarm.until(probe)

    return wait
