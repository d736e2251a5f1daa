"""Pictures go wherever their log goes, on each kind of store."""

import base64
import tracemalloc
from contextlib import closing

import pytest

from tabletale.data.attachments import attachment_digest
from tabletale.data.packs.loader import starter_pack
from tabletale.data.store.copying import compare_stores, copy_store
from tabletale.data.store.location import open_reader, open_store
from tabletale.domain.features.pictures.changes import BANNED, PutPicture
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.features.table.pack_additions import AddPack
from tabletale.domain.features.table.seat_commands import Join
from tabletale.domain.kernel.audience import FIRST_GM, HOST
from tabletale.domain.kernel.content import Pack
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.pictures import PICTURES, Picture, PicturesSet
from tabletale.domain.model.seats import SEATS
from tabletale.server.log.archive import exporting
from tabletale.server.log.archive.copying import import_log
from tabletale.server.log.archive.exporting import export_page
from tabletale.server.log.archive.log import filed_log
from tabletale.server.log.archive.references import pictures_in
from tabletale.server.log.archive.restoring import restore_sessions
from tabletale.server.log.archive.seat_story import seat_named
from tabletale.server.log.archive.verifying import verify
from tabletale.server.log.opening import draft_opening, store_opening
from tests.data.store.test_attachments import held
from tests.server.log.archive.recording import (
    FRIDAY,
    SEED,
    Recording,
    exported,
    lines_of,
    noise,
    text_of,
)

CRYPT, TOWER = noise(1, 400), noise(2, 8)
BOTH = {picture.digest: body for picture, body in (CRYPT, TOWER)}
SCRIPT = b"<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'/>"


def pack_of(*pictures):
    name = pictures[0][0].digest[:8]
    named = {f"{name}-{n}": picture for n, (picture, _) in enumerate(pictures)}
    return Pack.of(name, {"pictures": named}), {p.digest: body for p, body in pictures}


def opened(store, *pictures):
    pack, bodies = pack_of(*pictures)
    opening = draft_opening("swill", Open(SEED, (starter_pack("swill"), pack), "Tale"), FRIDAY)
    store_opening(store, opening, bodies)
    return Recording(store, opening.head.session)


def imported(log, store):
    return import_log(log, lambda job: job(store)).session


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    sqlite = request.param == "sqlite"
    return tmp_path / "tale.db" if sqlite else request.getfixturevalue("postgres_url")


@pytest.fixture
def store(location):
    with closing(open_store(location)) as store:
        yield store


@pytest.fixture
def tale(store):
    return illustrated(store)


def illustrated(store):
    """Entry 1 cites the crypt, Ana joins at 2, and 3 cites the tower."""
    tale = opened(store, CRYPT)
    tale.send(HOST, Join("Ana"))
    tale.send(SEATS.of(tale.state)[FIRST_GM], PutPicture("rope", TOWER[0]), pack_of(TOWER)[1])
    return tale


def test_pictures_are_found_however_deep_and_only_as_records():
    lookalike = {"digest": "d", "media_type": "image/png", "width": 1, "height": 1}
    events = (lookalike, {"deep": [PicturesSet({"place:crypt": CRYPT[0]})]}, pack_of(TOWER)[0])
    assert list(pictures_in(events)) == [CRYPT[0], TOWER[0]]


def test_an_export_imports_whole_wherever_its_pages_end(store, other, filed, monkeypatch):
    tale = illustrated(other)
    text = tale.export()
    assert lines_of(text)[0]["version"] == 2
    copy = Recording(store, imported(filed(text), store))
    assert (held(store, copy.id), copy.chain) == (BOTH, tale.chain)
    assert verify(copy.log) == verify(filed(text))
    assert verify(copy.log)["attachments"] == 2
    monkeypatch.setattr(exporting, "PAGE_ENTRIES", 1)
    monkeypatch.setattr("tabletale.server.log.archive.attachments._LISTED_AT_ONCE", 1)
    assert copy.export() == exported(filed(text)) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_survives_being_saved_again(other, filed, encoding):
    text = illustrated(other).export()
    saved = text_of(lines_of(text)).replace("\n", "\r\n\r\n").encode(encoding)
    assert exported(filed(saved)) == text


def test_a_picture_that_arrives_during_an_export_is_not_imported(store, other, filed):
    tale = opened(store, CRYPT)
    pages = [export_page(tale.log, "jsonl")]
    assert 0 < pages[0]["attachments"]["done"] < pages[0]["attachments"]["total"] == len(CRYPT[1])
    pack, bodies = pack_of(*(noise(seed, 4) for seed in range(20)))
    tale.send(SEATS.of(tale.state)[FIRST_GM], AddPack(pack), bodies)
    while "next" in pages[-1]:
        pages.append(export_page(tale.log, "jsonl", cursor=pages[-1]["next"]))
    session = imported(filed("".join(page["data"] for page in pages)), other)
    assert list(other.attachments(session)) == [CRYPT[0].digest]


def test_a_fork_has_those_that_its_entries_cite_and_stores_none_again(tale, store, stored):
    _, pieces = stored()
    assert held(store, tale.fork(2).id) == {CRYPT[0].digest: CRYPT[1]}
    assert held(store, tale.fork(3).id) == BOTH
    assert stored() == (5, pieces)


def test_a_picture_that_was_taken_down_stays_down_in_a_fork_from_before(other):
    tale = illustrated(other)
    tale.do("GM", "pause")
    tale.do("GM", "take down picture of rope")
    for at in (3, 4, 5):
        fork = tale.fork(at)
        assert (BANNED.of(fork.state), PICTURES.of(fork.state)) == ({TOWER[0].digest}, {})
        assert verify(fork.log)["ok"]
    assert tale.fork(2).state.seq == 3


@pytest.mark.parametrize("format", ["jsonl", "markdown", "html"])
def test_a_players_export_has_none_even_with_the_owners_cursor(other, format):
    tale = illustrated(other)
    text = tale.export(format, "Ana")
    assert not [body for body in BOTH.values() if base64.b64encode(body[:90]).decode() in text]
    cursor = export_page(tale.log, "jsonl")["next"]
    assert export_page(tale.log, format, seat_named(tale.log, "Ana"), cursor)["data"] == text


def of_crypt(lines):
    return [n for n, line in enumerate(lines) if line.get("size") == len(CRYPT[1])]


def without(lines, numbers):
    return [line for n, line in enumerate(lines) if n not in numbers]


def changed(lines, number, **fields):
    return [line | fields if n == number else line for n, line in enumerate(lines)]


DAMAGE = {
    "does not match its digest": lambda ls, at: changed(ls, at[1], data=ls[at[2]]["data"]),
    "does not match its digest: it was": lambda ls, at: changed(ls, at[1], data="AAAA"),
    "Entry 1 cites attachment .* is missing": without,
    "lacks the line with offset 0": lambda ls, at: without(ls, at[:1]),
    "lacks the line with offset 65536": lambda ls, at: without(ls, at[1:2]),
    "lacks its last lines": lambda ls, at: without(ls, at[-1:]),
    "cut short among its attachments": lambda ls, at: ls[: at[2]],
    "is in the file already": lambda ls, at: [*ls[:-1], ls[at[0]], ls[-1]],
    "may have 67,108,864 bytes": lambda ls, at: changed(ls, at[0], size=2**40),
    "cannot be read: .*base64": lambda ls, at: changed(ls, at[0], data="<script>"),
    "cannot be read: .*digest": lambda ls, at: changed(ls, at[0], digest="../x"),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_file_is_refused_and_leaves_nothing(other, store, stored, filed, fault):
    lines = lines_of(illustrated(other).export())
    with pytest.raises(Refusal, match=fault):
        imported(filed(text_of(DAMAGE[fault](lines, of_crypt(lines)))), store)
    assert (store.sessions(), stored()) == ([], (0, 0))


@pytest.mark.parametrize(
    ("picture", "body"),
    [
        (replace(TOWER[0], media_type="text/html"), TOWER[1]),
        (replace(TOWER[0], media_type="image/png"), TOWER[1]),
        (replace(TOWER[0], width=9), TOWER[1]),
        (Picture(attachment_digest(SCRIPT), "image/svg+xml", 1, 1), SCRIPT),
        (Picture(attachment_digest(SCRIPT), "image/webp", 1, 1), SCRIPT),
        (Picture(attachment_digest(b""), "image/webp", 1, 1), b""),
    ],
    ids=["HTML", "another type", "another size", "SVG", "SVG as WebP", "empty"],
)
def test_what_is_no_plain_picture_is_never_let_in(other, store, stored, filed, picture, body):
    forged = opened(other, CRYPT, (picture, body))
    with pytest.raises(Refusal, match=r"Entry 1 cites .* not a WebP"):
        imported(filed(forged.export()), store)
    result = restore_sessions(other, store, lambda job: job(store))
    assert "not a WebP" in result.failed[forged.id]
    assert (store.sessions(), stored()) == ([], (0, 0))
    assert not verify(forged.log)["ok"]


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE pieces SET body = 'other'", "does not match its digest"),
        ("DELETE FROM attachments", "is missing"),
    ],
)
def test_damage_in_a_store_is_reported_and_a_backup_brings_the_picture_back(
    tale,
    store,
    sql,
    tmp_path,
    damage,
    fault,
):
    store.backup(tmp_path / "backup")
    with closing(open_reader(tmp_path / "backup")) as backup:
        assert restore_sessions(backup, store, tale.write).present == [tale.id]
        sql(f"{damage} WHERE digest = '{TOWER[0].digest}'")
        verdict = verify(tale.log)
        assert (verdict["ok"], verdict["seq"], fault in verdict["text"]) == (False, 3, True)
        for needs_it in (tale.export, lambda: tale.fork(3)):
            with pytest.raises(Refusal, match=fault):
                needs_it()
        assert verify(tale.fork(2).log)["ok"]
        assert restore_sessions(backup, store, tale.write).present == [tale.id]
    assert held(store, tale.id) == BOTH
    assert verify(tale.log)["ok"]


def test_a_move_takes_them_and_reads_them_back(store, other, sql):
    tale = illustrated(other)
    copy_store(other, store)
    compare_stores(other, store)
    assert held(store, tale.id) == BOTH
    sql("DELETE FROM pieces WHERE number = 1")
    with pytest.raises(Refusal, match=f"Attachment {CRYPT[0].digest} .* differs"):
        compare_stores(other, store)


def test_a_move_never_puts_a_damaged_one_over_a_sound_one(tale, store, other, sql):
    sound = illustrated(other)
    sql("UPDATE pieces SET body = 'other'")
    copy_store(store, other)
    compare_stores(store, other)
    assert held(other, sound.id) == held(other, tale.id) == BOTH


def test_memory_does_not_grow_with_the_pictures(store, other, tmp_path):
    tale = opened(other, *(noise(seed, 300) for seed in range(60)))
    tracemalloc.start()
    try:
        with (tmp_path / "tale.jsonl").open("w+b") as file:
            page = {"next": None}
            while "next" in page:
                page = export_page(tale.log, "jsonl", cursor=page["next"])
                file.write(page["data"].encode())
            file.seek(0)
            with filed_log(file, "tale.jsonl") as log:
                imported(log, store)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < sum(store.attachments(tale.id).values()) / 3
