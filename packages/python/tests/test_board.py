import asyncio
import base64
import binascii
import hashlib
import json
import socket

import pytest

from swarmboard import BoardError, ConflictError, ModelCall, Source, ToolCall, connect


async def test_an_append_carries_its_provenance_to_typescript(swarm, scribe):
    cited = await scribe.append("notes", "first", task="任务 *.>")
    seen = await scribe.append("notes", "second", task=cited.task)
    call = ModelCall.of("m", [{"role": "user", "content": "Hi"}], template="Say {what}", input_tokens=3)
    body = {"text": "4.2% <b>", "10": 1e21, "2": 2**40, "small": 1e-7}
    written = await scribe.append(
        "notes",
        body,
        cites=[cited.seq],
        saw=await scribe.view(topics="notes", task=cited.task),
        sources=[Source.of("https://example.org/a", b"page", quote="4.2%")],
        model_calls=[call],
        tool_calls=[ToolCall("search", {"q": "a"}, None)],
    )
    entry = await scribe.get(written)
    assert (entry.body, entry.task, entry.relies_on, entry.saw) == (body, cited.task, (cited.seq,), (seen.seq,))
    assert entry.provenance.model_calls == (call,)
    read, template = await asyncio.gather(
        swarm.cli("read", written.seq, "--json"), swarm.cli("template", call.template_hash)
    )
    assert template.strip() == "Say {what}"
    for part in ('"agentVersion":"7"', hashlib.sha256(b"page").hexdigest(), call.prompt_hash, '"2":1099511627776'):
        assert part in read


async def test_a_view_keeps_the_newest_within_its_budget_and_can_be_seen_again(scribe):
    written = [await scribe.append("notes", {"text": f"note {number}"}, task="budget") for number in range(9)]
    view = await scribe.view(topics="notes", task="budget", tokens_max=120)
    assert view.tokens <= 120 and view.cut and view.entries
    assert view.cut + [entry.seq for entry in view.entries] == [one.seq for one in written]
    await scribe.append("notes", "newer", supersedes=written[-1])
    assert (await scribe.get(written[-1])).standing == "superseded"
    assert f"{await scribe.view(topics='notes', task='budget', tokens_max=120, as_of=view.position)}" == view.text


async def test_updates_that_race_lose_nothing_and_a_stale_version_is_refused(scribe, operator):
    add = [board.update("tallies", "n", lambda count: (count or 0) + 1) for board in [scribe, operator] * 8]
    await asyncio.gather(*add)
    head = await scribe.head("tallies", "n")
    assert head.entry.body == 16
    for stale in ({}, {"expect": head.version - 1}):
        with pytest.raises(ConflictError) as conflict:
            await scribe.append("tallies", 0, key="n", **stale)
        assert conflict.value.head == head
    assert (await scribe.append("tallies", 0, key="n", expect=head.version)).seq > head.version


@pytest.mark.parametrize(
    ("topic", "body", "options", "code"),
    [
        ("nowhere", 1, {}, "undeclared_topic"),
        ("findings", 1, {}, "write_denied"),
        ("tallies", 1, {}, "bad_argument"),
        ("notes", {1: 2}, {}, "bad_body"),
        ("notes", b"bytes", {}, "bad_body"),
        ("notes", float("nan"), {}, "bad_body"),
        ("notes", 2**53, {}, "bad_body"),
        ("notes", "\ud800", {}, "bad_body"),
        ("notes", json.loads("[" * 65 + "]" * 65), {}, "limit_exceeded"),
        ("notes", ["x" * 5_000_000], {}, "limit_exceeded"),
        ("notes", 1, {"task": ""}, "bad_name"),
        ("notes", 1, {"key": "k" * 257}, "bad_name"),
        ("notes", 1, {"cites": [10**9]}, "unknown_entry"),
        ("notes", 1, {"cite": [1]}, "bad_argument"),
        ("notes", 1, {"sources": "https://example.org"}, "bad_argument"),
        ("notes", 1, {"sources": [Source("a", hash="short")]}, "bad_argument"),
    ],
    ids=lambda value: ascii(value)[:20],
)
async def test_a_bad_write_is_refused_and_nothing_is_stored(scribe, topic, body, options, code):
    with pytest.raises(BoardError) as refusal:
        await scribe.append(topic, body, **{"task": "refused", **options})
    assert refusal.value.code == code
    reading = await scribe.read(task="refused")
    assert reading.entries == reading.skipped == []


async def test_connecting_fails_at_once_and_names_the_cause(swarm, tmp_path):
    async def code_of(url, key):
        with pytest.raises(BoardError) as failure:
            await connect(url, key)
        return failure.value.code

    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert await code_of(f"nats://127.0.0.1:{silent.getsockname()[1]}", swarm.key("scribe")) == "broker_unreachable"
    path, given = tmp_path / "key.json", json.loads(swarm.key("scribe").read_bytes())
    unknown = base64.b32decode("SUAAAAAA")[:2] + bytes(32)
    stranger = base64.b32encode(unknown + binascii.crc_hqx(unknown, 0).to_bytes(2, "little")).decode().rstrip("=")
    for change, code in [
        # Many times, since the broker's refusal races with its closing of the connection.
        *[({"seed": stranger}, "bad_credentials")] * 100,
        ({"seed": "SU"}, "bad_credentials"),
        ({"boardId": "other"}, "not_provisioned"),
    ]:
        path.write_text(json.dumps(given | change), encoding="utf-8-sig")
        assert await code_of(swarm.url, path) == code
