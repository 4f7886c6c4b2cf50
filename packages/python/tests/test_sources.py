import functools
import hashlib
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from swarmboard import BoardError, Source
from swarmboard._sources import fetch

TEXT = "Umsatz: 4,2 € — 売上\r\n"


@pytest.fixture
def site(tmp_path):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_and_a_page_read_the_same(tmp_path, site, monkeypatch, encoding):
    (tmp_path / "年报 1.txt").write_bytes(TEXT.encode(encoding))
    monkeypatch.chdir(tmp_path)
    for uri in ("file:年报%201.txt", (tmp_path / "年报 1.txt").as_uri(), f"{site}/年报 1.txt"):
        assert (fetch(uri).text, fetch(uri).hash) == (TEXT, hashlib.sha256(TEXT.encode(encoding)).hexdigest())


def test_what_cannot_be_read_says_why(tmp_path, site):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "large.txt").write_bytes(bytes(20 * 1024**2 + 1))
    for uri, why in (
        (f"{site}/missing", "404"),
        (f"{site}/large.txt", "over 20 MiB"),
        ((tmp_path / "large.txt").as_uri(), "over 20 MiB"),
        (tmp_path.as_uri(), "no such file"),
        ("notes.txt", "start it with"),
        (f"{site}/a.pdf", "is a PDF"),
    ):
        with pytest.raises(BoardError, match=why) as error:
            assert fetch(uri).text
        assert error.value.code == "source_failed"


async def test_outputs_cite_what_was_fetched(swarm, operator, replica):
    async def handle(trigger, context):
        context.write("fetching-out", (await context.fetch_source(trigger.body)).text)

    paper = swarm.folder / "sources" / "paper.txt"
    replica("fetching", handle)
    await operator.append("fetching-in", paper.as_uri())
    output = await operator.wait_for(topics="fetching-out")
    assert (output.body, output.provenance.sources) == (
        paper.read_text(),
        (Source.of(paper.as_uri(), paper.read_bytes()),),
    )
