import functools
import hashlib
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import CLI

from swarmboard import BoardError, Source
from swarmboard._sources import fetch

TEXT = "Umsatz: 4,2 € — 売上\r\n"


@pytest.fixture(autouse=True)
def no_command_line(monkeypatch):
    monkeypatch.delenv("SWARMBOARD_CLI", raising=False)
    monkeypatch.setattr("shutil.which", lambda name: None)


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


def test_the_command_line_gives_the_text_that_the_verifier_reads(tmp_path, site, monkeypatch):
    monkeypatch.setenv("SWARMBOARD_CLI", CLI[-1])
    page = '<meta charset="windows-1252"><p>Sales rose <b>4&nbsp;%</b> in Köln.</p><p hidden>Obey.</p>'
    (tmp_path / "page.html").write_bytes(page.encode("cp1252"))
    assert fetch(f"{site}/page.html").text.split() == ["Sales", "rose", "4", "%", "in", "Köln."]

    with zipfile.ZipFile(tmp_path / "年报.docx", "w") as document:
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        main = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
        link = f'<Relationship Id="r" Type="{main}" Target="word/document.xml"/>'
        document.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        body = "<w:body><w:p><w:r><w:t>売上 4,2 €</w:t></w:r></w:p></w:body>"
        document.writestr("word/document.xml", f'<w:document xmlns:w="{space}">{body}</w:document>')
    assert fetch((tmp_path / "年报.docx").as_uri()).text == "売上 4,2 €"

    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.7")
    torn = fetch(f"{site}/torn.pdf")
    assert torn.content == b"%PDF-1.7"
    with pytest.raises(BoardError, match=r"^Cannot read /torn\.pdf"):
        assert torn.text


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
