import sqlite3
from contextlib import closing

import msgspec
import pytest

from tabletale.data.chain import GENESIS, link
from tabletale.data.logfile.lines import checksum
from tabletale.data.snapshots import encode_state, snapshot_version
from tabletale.data.store.records import Snapshot
from tabletale.domain.features.table.keys import KEY
from tabletale.domain.features.table.open_session import TITLE
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.ruleset import ruleset_named
from tabletale.server.log.archive.seat_story import seat_named
from tabletale.server.log.archive.verifying import verify
from tests.server.log.archive.recording import lines_of, text_of


@pytest.fixture
def sql(tmp_path, tale):
    with closing(sqlite3.connect(tmp_path / "tale.db", isolation_level=None)) as db:
        yield db.execute


def forge(tale, sql, seq, change):
    """Changes an entry and mends the chain after it, as someone who holds the database could."""
    hash = GENESIS
    for row in tale.chain:
        entry = msgspec.msgpack.decode(row.body)
        if row.seq == seq:
            change(entry)
        body = msgspec.msgpack.encode(entry)
        hash = link(hash, body)
        sql("UPDATE entries SET body = ?, hash = ? WHERE seq = ?", (body, hash, row.seq))


def load_a_die(entry):
    die = entry["events"][0]["roll"]["dice"][0]
    die["face"] = die["face"] % die["sides"] + 1


def forged_story(text, seq, change):
    lines, check = lines_of(text), ""
    change(next(line for line in lines if line.get("seq") == seq))
    for line in lines:
        line["check"] = check = checksum(check, line)
    return text_of(lines)


def test_an_honest_log_passes_from_its_store_and_its_file(tale, filed):
    verdict = verify(tale.log)
    assert (verdict["ok"], verdict["entries"], verdict["decided"]) == (True, 8, 8)
    assert verdict["hash"] == tale.head.hash.hex()
    assert verify(filed(tale.export())) == verdict


def test_any_changed_byte_fails_at_its_entry(tale, sql):
    for row in tale.chain:
        for place in range(0, len(row.body), len(row.body) // 7):
            body = bytearray(row.body)
            body[place] ^= 1
            sql("UPDATE entries SET body = ? WHERE seq = ?", (bytes(body), row.seq))
            assert verify(tale.log)["seq"] == row.seq
        sql("UPDATE entries SET body = ? WHERE seq = ?", (row.body, row.seq))
    assert verify(tale.log)["ok"]


@pytest.mark.parametrize(
    ("statement", "seq", "fault"),
    [
        ("DELETE FROM entries WHERE seq = 5", 5, "is missing"),
        ("DELETE FROM entries", 1, "is missing"),
        ("UPDATE entries SET hash = zeroblob(32) WHERE seq = 8", 8, "does not match its hash"),
        ("UPDATE entries SET seat = 's1' WHERE seq = 4", 4, "filed under another seat"),
        ("UPDATE packs SET body = replace(body, 'goblin', 'gremli')", 1, "match its digest"),
        ("DELETE FROM packs", 1, "is missing"),
    ],
)
def test_other_damage_is_named(tale, sql, statement, seq, fault):
    sql(statement)
    verdict = verify(tale.log)
    assert (verdict["ok"], verdict["seq"]) == (False, seq)
    assert fault in verdict["text"]


@pytest.mark.parametrize(
    ("seq", "change", "fault"),
    [
        (7, load_a_die, "where its command gives"),
        (7, lambda entry: entry.update(roll=9), "roll number 9"),
        (5, lambda entry: entry["events"].clear(), "has 0 events"),
        (8, lambda entry: entry["command"].update(monster="nobody"), "refused"),
        (5, lambda entry: entry["events"][0].update(type="unheard_of"), "cannot be replayed"),
    ],
)
def test_a_forgery_with_a_mended_chain_fails_when_decided_again(tale, sql, seq, change, fault):
    forge(tale, sql, seq, change)
    verdict = verify(tale.log)
    assert (verdict["ok"], verdict["seq"]) == (False, seq)
    assert fault in verdict["text"]


def age(tale, sql, last):
    """Makes the entries up to `last` look as the first release wrote them."""
    for seq in range(1, last + 1):
        forge(tale, sql, seq, lambda entry: (entry.update(rules=1), entry.pop("ruleset_version")))


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ({"rules": 0}, "never existed"),
        ({"ruleset_version": -1}, "never existed"),
        ({"rules": 999}, "forged, or from a newer release"),
        ({"ruleset_version": 999}, "forged, or from a newer release"),
        ({"rules": 1}, "goes back"),
        ({"ruleset_version": 1}, "goes back"),
    ],
)
def test_a_forgery_cannot_hide_behind_another_version(tale, sql, claim, fault):
    forge(tale, sql, 7, lambda entry: (entry["events"][0].update(total=99), entry.update(claim)))
    verdict = verify(tale.log)
    assert (verdict["ok"], verdict["seq"]) == (False, 7)
    assert fault in verdict["text"]


def test_older_entries_are_decided_again_and_those_that_differ_are_listed(tale, sql):
    age(tale, sql, 7)
    verdict = verify(tale.log)
    assert (verdict["decided"], verdict["differs"], verdict["other_rules"]) == (8, [], {"1": 7})
    assert "not whole" not in verdict["text"]

    forge(tale, sql, 5, lambda entry: entry.update(command={"type": "long_forgotten"}))
    forge(tale, sql, 7, lambda entry: entry["events"][0].update(total=99))
    verdict = verify(tale.log)
    assert (verdict["ok"], verdict["decided"], verdict["differs"]) == (True, 6, [5, 7])
    assert "This check is not whole: 2 entries" in verdict["text"]

    forge(tale, sql, 7, load_a_die)
    assert verify(tale.log)["text"].startswith("Entry 7 shows ")


def test_a_change_to_one_ruleset_leaves_the_others_alone(tale, monkeypatch):
    before = {name: snapshot_version.__wrapped__(catalogue(name)) for name in ("swill", "fudge")}
    monkeypatch.setattr(type(ruleset_named("fudge")), "version", 99)
    assert snapshot_version.__wrapped__(catalogue("swill")) == before["swill"]
    assert snapshot_version.__wrapped__(catalogue("fudge")) != before["fudge"]
    assert verify(tale.log)["other_rules"] == {}


def test_a_false_snapshot_is_found(tale, store):
    version, state = snapshot_version(catalogue("swill")), tale.history.state_at(6)
    store.save_snapshot(Snapshot(tale.id, 6, version, encode_state(state)))
    assert verify(tale.log)["ok"]
    store.save_snapshot(Snapshot(tale.id, 6, version, encode_state(TITLE.put(state, "Lies"))))
    assert "snapshot" in verify(tale.log)["text"]


def test_revealing_a_key_needs_the_gm_and_a_confirmation(tale):
    old = KEY.of(tale.state)
    for name, line, code in [
        ("Ana", "reveal key confirm", "forbidden"),
        ("GM", "reveal key", "confirm_needed"),
    ]:
        with pytest.raises(Refusal) as refused:
            tale.do(name, line)
        assert refused.value.code == code
    tale.do("GM", "reveal key confirm")
    story = tale.export(seat="Ana")
    assert old.key in story
    assert KEY.of(tale.state).key not in story


def test_a_player_checks_their_rolls_once_the_key_is_revealed(tale, filed):
    def counts():
        verdict = verify(filed(tale.export(seat="Ana")))
        assert verdict == verify(tale.log, seat_named(tale.log, "Ana"))
        return verdict["checked"], verdict["sealed"]

    _, seen = counts()
    assert counts() == (0, seen)
    assert seen >= 2
    tale.do("GM", "reveal key confirm")
    tale.do("Ana", "roll 3d6!")
    assert counts() == (seen, 1)
    tale.do("GM", "reveal key confirm")
    assert counts() == (seen + 1, 0)


@pytest.mark.parametrize(
    ("seq", "change", "fault"),
    [
        (7, load_a_die, "where the key gives"),
        (7, lambda line: line["events"][0]["roll"].update(number=7), "had not reached"),
        (7, lambda line: line["events"][0]["roll"]["dice"][0].update(sides=0), "cannot be read"),
        (9, lambda line: line["events"][0].update(key="00" * 32), "another key than entry 1"),
        (9, lambda line: line["events"][0].update(key="not hex"), "cannot be read"),
    ],
)
def test_a_player_catches_a_server_that_lied(tale, filed, seq, change, fault):
    tale.do("GM", "reveal key confirm")
    verdict = verify(filed(forged_story(tale.export(seat="Ana"), seq, change)))
    assert (verdict["ok"], verdict["seq"]) == (False, seq)
    assert fault in verdict["text"]
