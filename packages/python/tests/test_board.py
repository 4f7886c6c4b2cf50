import asyncio
import base64
import binascii
import decimal
import hashlib
import json
import pickle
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
        assert conflict.value.head == pickle.loads(pickle.dumps(conflict.value)).head == head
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
        ("notes", 1, {"cites": [2**70]}, "bad_argument"),
        ("notes", 1, {"saw": [1]}, "bad_argument"),
        ("notes", 1, {"key": "k", "expect": "0"}, "bad_argument"),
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


async def test_a_change_that_returns_nothing_does_not_wipe_the_key(scribe):
    await scribe.update("tallies", "list", lambda _: [1])
    with pytest.raises(BoardError, match="returned None"):
        await scribe.update("tallies", "list", lambda items: items.append(2))
    assert (await scribe.head("tallies", "list")).entry.body == [1]


async def test_a_programs_decimal_precision_does_not_round_a_view(scribe):
    written = await scribe.append("notes", [3.14159, 1.2345e-7, 1.2345e20, 1e21, 1e-6])
    with decimal.localcontext(prec=3):
        view = await scribe.view(task=written.task)
    assert "[3.14159,1.2345e-7,123450000000000000000,1e+21,0.000001]" in view.text


async def test_other_bad_arguments_are_named(scribe):
    for name, value in {"topics": 5, "where": {"a": 1}, "count_tokens": 4}.items():
        with pytest.raises(BoardError, match=name):
            await scribe.view(**{name: value})
    with pytest.raises(BoardError, match="template"):
        ModelCall.of("m", "Hi", template=[{"role": "user"}])
    with pytest.raises(BoardError, match="bytes"):
        Source.of("https://example.org", "decoded text")
    assert ModelCall("m", template="a\ud800").template_hash == hashlib.sha256("a\ufffd".encode()).hexdigest()


async def test_a_missing_certificate_is_not_blamed_on_the_address(swarm, tmp_path, monkeypatch):
    monkeypatch.setenv("SWARMBOARD_TLS_CA", str(tmp_path / "absent.pem"))
    with pytest.raises(BoardError, match="SWARMBOARD_TLS_CA"):
        await connect(swarm.url, swarm.key("scribe"))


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
