from contextlib import closing

import pytest

from tabletale.data.store.location import open_store
from tabletale.domain.features.evenings.recap_edits import EditRecap
from tabletale.domain.kernel.audience import SPECTATOR
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.evenings import EVENINGS
from tabletale.domain.model.seats import SEATS
from tabletale.server.log.history import snapshot_of
from tabletale.server.requests.base import QueryContext
from tabletale.server.requests.recap import ReadRecap
from tests.random_play.draft import MARK
from tests.server.log.archive.recording import Recording


@pytest.fixture
def store(tmp_path):
    with closing(open_store(tmp_path / "tale.db")) as store:
        yield store


@pytest.fixture
def tale(store):
    tale = Recording.begin(store)
    tale.do("Ana", "create Ash fight=20")
    tale.do("Ben", "create Birch fight=20")
    return tale


def gm(tale, *lines):
    return [tale.do("GM", line).seq for line in lines][-1]


def seat(tale, name):
    return next(each for each in (*SEATS.of(tale.state).values(), SPECTATOR) if each.name == name)


def recap(tale, name="Ana", **fields):
    context = QueryContext(seat(tale, name), tale.state, tale.history, None)
    return ReadRecap(**fields).answer(context)


def text(tale, name="Ana", **fields):
    return recap(tale, name, **fields)["text"]


def test_it_tells_where_they_went_and_what_came_of_it(tale):
    gm(tale, "place Village", "place Road", "place Crypt", "go to Village", "bystander Odo")
    gm(tale, "handout Letter Come **at once**.", "show Letter", "go to Road", "go to Crypt")
    fight = gm(tale, "spawn wolf 2", "spawn ogre named Grask", "fight")
    gm(tale, "kill monsters", "clear piles", "pile Urn", "add rope to Urn", "add 5 gc to Urn")
    gm(tale, "reveal pile Urn")
    tale.do("Ana", "take all")
    gm(tale, "reward 30 gc to all", "end evening")
    *told, gains = text(tale).split("\n\n")
    assert told == [
        "Recap of evening 1\nAsh and Birch joined the party.",
        "Village: They met Odo. They also read “Letter”, which begins: “Come at once.”",
        "They went by way of Road.",
        "Crypt: They fought 2 Wolves and Grask, and won in 1 round. "
        "Afterwards they found Rope and 5 gc. They were each given 30 gc.",
    ]
    assert "gained" in gains
    assert [line["seq"] for line in recap(tale)["lines"] if line["kind"] == "fight"] == [fight]


@pytest.mark.parametrize("line", ["plunder Box", "take all"])
def test_a_haul_is_counted_once_however_many_events_tell_of_it(tale, line):
    gm(tale, "pile Box", "add 11 gc to Box", "add rope to Box", "reveal pile Box")
    tale.do("Ana", line)
    gm(tale, "end evening")
    assert "found Rope and 11 gc." in text(tale)


def test_a_fight_that_spans_two_evenings_is_in_both(tale):
    gm(tale, "spawn goblin", "fight", "end evening", "award 5 for a late idea", "begin evening")
    gm(tale, "away Ben", "kill goblin", "end evening")
    assert "fought the Goblin, and the fight was still on in round 1." in text(tale, evening=1)
    assert "fought on against the Goblin, and won in round" in text(tale)
    assert "rewarded for a late idea" in text(tale)
    assert "Birch was away." in text(tale)
    with pytest.raises(Refusal, match="no evening 3"):
        recap(tale, evening=3)


def test_what_is_void_or_taken_down_or_renamed_is_left_out(tale):
    start = gm(tale, "place Crypt")
    gm(tale, "go to Crypt", "spawn troll", "fight", "say meanwhile", f"rewind {start}")
    gm(tale, f"take down {gm(tale, 'as Rude say boo')}", "as Innkeeper say Welcome", "end evening")
    tale.do("Ben", "rename Birch to Beech")
    assert text(tale).endswith("\nAsh and Beech joined the party. They met Innkeeper.")


def test_secrets_are_in_nobody_s_and_what_one_player_got_is_in_theirs_alone(tale):
    gm(tale, "spawn wraith hidden", "spawn troll named Goblin", "fight", "kill monsters")
    gm(tale, "handout Warning Flee", "show Warning to Ben", "reward 7 gc to Ben", "end evening")
    table = text(tale, "Spectator")
    assert "fought the Goblin, and won" in table
    assert not any(word in table for word in ("raith", "roll", "Warning", "7 gc"))
    assert text(tale, "GM") == text(tale, "Ana") == table
    own = "\n\nFor you alone: You were handed “Warning”. Birch was given 7 gc."
    assert text(tale, "Ben") == text(tale, "GM", seat="Ben") == table + own
    assert "Warning" not in recap(tale, "GM", seat="Ben")["markdown"]
    with pytest.raises(Refusal, match="Only the GM"):
        recap(tale, "Ana", seat="Ben")


def test_the_gm_edits_it_adds_to_it_and_restores_it(tale):
    gm(tale, "place Lair", "bystander *Odo*_[x](y)", "reward 7 gc to Ben")
    with pytest.raises(Refusal, match="/end evening"):
        gm(tale, "edit recap as Too soon")
    gm(tale, "end evening")
    built = recap(tale, "GM")
    tale.send(seat(tale, "GM"), EditRecap(built["markdown"]))
    assert words(recap(tale)["prose"]["nodes"]) == words(built["prose"]["nodes"])
    gm(tale, "edit recap as We went [down](Lair).", "add to recap See [this](#4).")
    edited = recap(tale, "Ben")
    assert (
        edited["prose"]["text"]
        == "We went down.\n\nSee this.\n\nFor you alone: Birch was given 7 gc."
    )
    assert "'noun': 'entry', 'id': '4'" in str(edited)
    assert "Lair" not in str(edited) + tale.export("markdown", "Ben") + tale.export("jsonl", "Ben")
    gm(tale, "restore recap")
    assert recap(tale, "GM") == built


def words(nodes):
    return "".join(
        node if isinstance(node, str) else node.get("text") or words(node["children"])
        for node in nodes
    )


def test_a_long_evening_fits_a_page_and_keeps_what_matters(tale):
    for room in range(40):
        gm(tale, f"place Room {room}", f"go to Room {room}", "spawn goblin", "fight")
        gm(tale, *["kill Birch"] * (room == 7), "kill monsters")
    told = text(tale)
    assert len(told) < 2400
    assert len(told.splitlines()) < 45
    assert "ended at Room 39. They had 40 fights, and won 40." in told
    assert "Birch died." in told


def test_it_reads_its_own_evening_and_not_the_log(tale, monkeypatch):
    while tale.state.seq < 512:
        gm(tale, "say so")
    tale.store.save_snapshot(snapshot_of(tale.id, tale.state))  # As a server does.
    gm(tale, "end evening", "begin evening", "bystander Odo", "end evening")
    read, decode = [], tale.history.entry_in
    monkeypatch.setattr(tale.history, "entry_in", lambda row: read.append(row) or decode(row))
    assert "met Odo" in text(tale)
    assert min(row.seq for row in read) == 513


def test_an_export_opens_with_it_and_marks_the_evenings(tale):
    gm(tale, "bystander Odo", "end evening", "add to recap Next: **the bell**", "begin evening")
    export = tale.export("markdown", "Ana")
    marks = [
        "## Recap of evening 1",
        "met Odo",
        "Next: the bell",
        "## Friday",
        "## Evening 2 begins",
    ]
    assert sorted(marks, key=export.index) == marks


@pytest.mark.parametrize("rules", ruleset_packages())
def test_random_play_gives_short_recaps_with_no_secret(store, rules):
    tale = Recording.begin(store, rules).play(1, 400)
    told = tale.export("jsonl", "Spectator").lower()
    for evening in EVENINGS.of(tale.state):
        for name in "GM", "Spectator":
            answer = recap(tale, name, evening=evening.number)
            built = " ".join(line["text"] for line in answer["lines"])
            assert len(built) < 2400
            assert all(mark.lower() in told for mark in MARK.findall(built))


def test_each_hero_s_fate_is_told_as_it_ended(tale):
    gm(tale, "kill all", "revive Ash", "revive Birch", "kill Birch")
    assert text(tale).endswith("Ash died, and was brought back to life. Birch died.")


def test_a_draw_is_told_once_it_is_shown(tale):
    gm(tale, "table rumours The miller never drowned.", "draw rumours")
    assert "miller" not in text(tale, "GM")
    gm(tale, "show draw")
    assert text(tale).endswith("They learned: “The miller never drowned.”")


def test_a_rumour_that_is_a_quotation_is_quoted_once(tale):
    gm(tale, "table rumours “Mind the well.”", "draw rumours", "show draw")
    assert text(tale).endswith("They learned: “Mind the well.”")


def test_a_foe_who_spoke_first_is_not_also_met(tale):
    gm(tale, "as Wolf say Halt!")
    gm(tale, "spawn wolf 2", "fight", "kill monsters")
    assert "They fought 2 Wolves" in text(tale).replace("Then they", "They")
    assert "met" not in text(tale)
