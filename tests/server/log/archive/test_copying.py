import os
import random
import sqlite3
from contextlib import closing

import pytest

from tabletale.domain.features.table.keys import KEY
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import SEATS
from tabletale.server.log.archive import exporting
from tabletale.server.log.archive.copying import import_log
from tabletale.server.log.archive.restoring import restore_sessions
from tabletale.server.log.archive.verifying import verify
from tests.server.log.archive.recording import SEED, Recording, exported


@pytest.mark.parametrize("ruleset", ruleset_packages())
@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMES", "1"))))
def test_a_random_game_with_undos_and_forks_exports_and_imports_to_the_same(
    store, other, filed, monkeypatch, ruleset, seed
):
    monkeypatch.setattr("tabletale.server.log.archive.copying.new_seed", lambda: f"{SEED}-anew")
    chance = random.Random(seed)
    game = Recording.begin(store, ruleset, f"{SEED}-{seed}").play(seed, 110)
    game = game.fork(chance.randint(90, 110), rehearsal=True).play(seed + 10, 60)
    game = game.fork(chance.randint(130, 150)).play(seed + 20, 130)
    while not any(isinstance(e, Restored) for each in game.history.entries() for e in each.events):
        game.play(chance.random(), 20)

    text = game.export()
    log = filed(text)
    copy = Recording(other, import_log(log, lambda job: job(other)).session)
    assert (copy.id, copy.chain, copy.state) == (game.id, game.chain, game.state)
    assert copy.export() == text
    assert verify(log)["decided"] == game.state.seq
    assert verify(copy.log) == verify(log)

    seat = chance.choice([*SEATS.of(game.state)][1:] or ["spectator"])
    told = {format: game.export(format, seat) for format in ("jsonl", "markdown", "html")}
    assert verify(filed(told["jsonl"]))["ok"]
    # Neither where the log is kept nor where the pages end changes a byte.
    monkeypatch.setattr(exporting, "PAGE_ENTRIES", 97)
    assert exported(log) == text
    for format, whole in told.items():
        assert exported(log, format, seat) == whole
        assert SEED not in whole
        assert KEY.of(game.state).key not in whole


def test_an_import_has_new_tokens_and_a_new_id_if_its_own_is_taken(tale, store, filed):
    copied = import_log(filed(tale.export()), tale.write)
    assert copied.session != tale.id
    assert tale.id in copied.warnings[0]
    old, new = store.tokens(tale.id), store.tokens(copied.session)
    assert old.keys() == new.keys()
    assert not {*old.values()} & {*new.values()}


def test_an_import_shows_only_once_whole_and_leaves_nothing_if_stopped(tale, other, filed):
    for _ in range(300):
        tale.do("Ana", "roll d6")

    def stop_late(done, total):
        assert other.sessions() == []
        if done == 290:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_log(filed(tale.export()), lambda job: job(other), stop_late)
    assert import_log(filed(tale.export()), lambda job: job(other)).session == tale.id
    assert Recording(other, tale.id).history.snapshot_near().seq == 256


def test_a_fork_shares_the_past_and_has_fresh_dice(tale):
    before = tale.chain
    fork = tale.fork(6)
    assert fork.chain[:6] == before[:6]
    assert fork.log.title == "A new tale (fork at 6)"
    assert fork.state.game == tale.history.state_at(6).game
    assert KEY.of(fork.state).seed != SEED
    fork.do("GM", "reveal key confirm")
    assert KEY.of(tale.state).key not in fork.export(seat="Ana")
    assert verify(fork.log)["ok"]
    assert tale.chain == before


def test_a_rehearsal_previews_the_rolls_says_so_and_keeps_its_key(tale):
    rehearsal = tale.fork(6, rehearsal=True)
    assert rehearsal.do("Ben", "roll 2d20").events == tale.history.events_at(7)
    assert "It is a rehearsal" in rehearsal.export("markdown", "Ana")
    with pytest.raises(Refusal, match="rehearsal cannot reveal"):
        rehearsal.do("GM", "reveal key confirm")
    rehearsal.fork(8).do("GM", "reveal key confirm")


@pytest.mark.parametrize("wrong", [{"at": 0}, {"at": 9}, {"at": 3, "title": " "}])
def test_a_refused_fork_makes_nothing(tale, store, wrong):
    with pytest.raises(Refusal):
        tale.fork(**wrong)
    assert len(store.sessions()) == 1


def test_a_fork_of_the_longest_title_can_be_read_back(store):
    fork = Recording.begin(store, title="x" * 80).fork(2)
    assert fork.log.title.endswith("x (fork at 2)")
    assert verify(fork.log)["ok"]


def test_a_restore_keeps_links_and_overwrites_nothing(tale, store, other):
    def restore():
        return restore_sessions(store, other, lambda job: job(other))

    (first,), *_ = restore()
    assert (first.session, other.tokens(tale.id)) == (tale.id, store.tokens(tale.id))
    Recording(other, tale.id).do("Ana", "say here")
    assert restore() == ([], [tale.id], {}, {})

    tale.do("Ana", "say there")
    (second,), *_ = restore()
    assert Recording(other, second.session).chain == tale.chain
    assert "here" in Recording(other, tale.id).export().splitlines()[-2]
    assert not {*second.tokens.values()} & {*first.tokens.values()}


def test_a_session_that_has_lost_an_entry_comes_back_whole_beside_it(tale, store, other, tmp_path):
    restore_sessions(store, other, lambda job: job(other))
    with closing(sqlite3.connect(tmp_path / "other.db", isolation_level=None)) as db:
        db.execute("DELETE FROM entries WHERE seq = 5")
    (whole,), present, *_ = restore_sessions(store, other, lambda job: job(other))
    assert (Recording(other, whole.session).chain, present) == (tale.chain, [])


def test_a_damaged_session_does_not_stop_a_restore(tale, store, other, tmp_path):
    sound = Recording.begin(store)
    with closing(sqlite3.connect(tmp_path / "tale.db", isolation_level=None)) as db:
        db.execute("UPDATE entries SET body = x'00' WHERE session = ? AND seq = 5", (tale.id,))
    result = restore_sessions(store, other, lambda job: job(other))
    assert result.failed[tale.id].startswith("Entry 5 does not match its hash")
    assert [info.id for info in other.sessions()] == [sound.id]
