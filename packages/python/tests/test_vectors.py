"""The vectors that the TypeScript tests read too."""

import json
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from swarmboard import Junk, Run, Supersession
from swarmboard._charter import decode_view
from swarmboard._entry import Draft, decrypt_entry, encode_entry
from swarmboard._envelope import SigningContext, pack, sign_record
from swarmboard._fields import Fields
from swarmboard._fold import Fold
from swarmboard._json import to_json
from swarmboard._names import Subjects, decode_name, encode_name, resource_name
from swarmboard._provenance import decode_provenance
from swarmboard._records import Message, decode_record
from swarmboard._rulings import Rulings
from swarmboard._standing import Standings
from swarmboard._view import build_view, estimate_tokens

FOLDER = Path(__file__).parents[3] / "test" / "vectors"
FORMAT = json.loads((FOLDER / "format-1.json").read_bytes())
# JSON writes 1e20 out in digits, and it is still a float.
READING = json.loads((FOLDER / "reading-1.json").read_bytes(), parse_int=lambda n: int(n) if len(n) < 16 else float(n))
ENCRYPTED = json.loads((FOLDER / "encrypted-1.json").read_bytes())
KEY = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(FORMAT["seed"]))
SUBJECTS = Subjects(FORMAT["board"])


def each(vectors):
    return pytest.mark.parametrize("vector", vectors, ids=[vector["name"] for vector in vectors])


def signing(writer):
    return SigningContext(FORMAT["boardId"], writer, KEY, FORMAT["time"], bytes.fromhex(FORMAT["salt"]))


def message(vector):
    return Message(vector["seq"], vector["subject"], FORMAT["time"], bytes.fromhex(vector["bytes"]))


def decode(vector):
    return decode_record(message(vector), SUBJECTS, FORMAT["boardId"])


@each(FORMAT["names"])
def test_a_name_has_one_token(vector):
    assert encode_name(vector["name"]) == vector["token"]
    assert decode_name(vector["token"]) == vector["name"]
    assert resource_name(vector["name"]) == vector["resource"]


def draft_of(vector):
    given = dict(vector["draft"])
    return Draft(
        relies_on=tuple(given.pop("reliesOn")),
        saw=tuple(given.pop("saw")),
        provenance=decode_provenance(given.pop("provenance")),
        supersedes=Supersession(**given.pop("supersedes")) if "supersedes" in given else None,
        run=Run(**given.pop("run")) if "run" in given else None,
        **given,
    )


@each(ENCRYPTED["entries"])
def test_an_encrypted_entry_is_written_and_read_byte_for_byte(vector):
    draft, key, stored = draft_of(vector), bytes.fromhex(vector["key"]), decode(vector)
    assert encode_entry(draft, signing(vector["writer"]), key).hex() == vector["bytes"]
    assert SUBJECTS.content_key(stored.topic, stored.writer, stored.key_id) == vector["keySubject"]
    assert (vars(decrypt_entry(stored, key)) | {"once": draft.once}).items() >= vars(draft).items()


@each(ENCRYPTED["damaged"])
def test_an_entry_reads_as_damaged(vector):
    entry = decrypt_entry(decode(vector), bytes.fromhex(vector["key"]))
    assert (entry.unreadable, entry.body) == ("damaged", None)


@each(FORMAT["entries"] + READING["entries"])
def test_an_entry_is_written_and_read_byte_for_byte(vector):
    draft = draft_of(vector)
    address = draft.address(vector["writer"])
    assert SUBJECTS.entry(address.topic, address.writer, address.task, address.key, address.once) == vector["subject"]
    assert encode_entry(draft, signing(vector["writer"])).hex() == vector["bytes"]
    assert (vars(decode(vector)) | {"once": draft.once}).items() >= vars(draft).items()


@each(FORMAT["records"])
def test_a_record_is_written_and_read(vector):
    content = pack(to_json(vector["content"], "content"))
    assert sign_record(signing(vector["writer"]), vector["kind"], content).hex() == vector["bytes"]
    kinds = {"charter": "Charter", "standing": "StandingRuling", "work": "WorkRuling"}
    assert type(decode(vector)).__name__ == kinds[vector["kind"]]


@each(FORMAT["junk"] + READING["junk"] + ENCRYPTED["junk"])
def test_junk_is_skipped_under_the_same_code(vector):
    junk = decode(vector)
    assert isinstance(junk, Junk)
    assert junk.code == vector["code"]


@pytest.mark.parametrize("vector", READING["tokens"])
def test_tokens_are_estimated_alike(vector):
    assert estimate_tokens(vector["text"]) == vector["tokens"]


@each(READING["readings"])
async def test_standing_and_views_are_the_same(vector):
    await check_reading(READING["messages"], vector)


async def check_reading(stored, vector):
    messages = {item["seq"]: message(item) for item in stored if item["seq"] <= vector["position"]}

    class Archive:
        async def get(self, seq):
            return messages.get(seq)

        async def next_known(self, pattern, start):
            later = (item for seq, item in messages.items() if seq >= start)
            return next((item for item in later if fnmatchcase(item.subject, pattern)), None)

    fold, rulings = Fold(Archive(), SUBJECTS, FORMAT["boardId"], starts_at_beginning=True), Rulings()
    for item in messages.values():
        if item.subject.startswith("entry."):
            await fold.take(item)
        else:
            rulings.apply(item.seq, decode_record(item, SUBJECTS, FORMAT["boardId"]))
    await fold.add_ancestors(fold.entries, rulings.through)
    entries = list(map(Standings(fold.lineage, rulings).entry, fold.entries))
    assert {str(entry.seq): summary(entry) for entry in entries} == vector["standings"]
    assert {str(junk.seq): junk.code for junk in fold.skipped} == vector["skipped"]
    for expected in vector["views"]:
        view = build_view(entries, vector["position"], decode_view(Fields(expected["declared"])))
        assert (view.text, view.tokens, view.cut) == (expected["text"], expected["tokens"], expected["cut"])


def summary(entry):
    later = [entry.superseded_by] if entry.superseded_by else []
    lists = {"retractions": entry.retractions, "flags": entry.flags, "exposedTo": entry.exposed_to, "by": later}
    return " ".join([entry.standing, *(f"{name}={','.join(map(str, seqs))}" for name, seqs in lists.items() if seqs)])
