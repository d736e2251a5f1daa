import pytest

from tabletale.domain.features.checks.questions import Asked
from tests.table import Table


def test_the_house_option_is_announced_and_not_retroactive():
    table = Table()
    table.do("Ana", "whisper Ben before")
    table.gm("option gm_hears_whispers on")
    assert "gm_hears_whispers is now on" in table.told("Ana")
    assert table.do("Ana", "whisper Ben during") == "Ana whispers to Ben (the GM hears): during"
    table.gm("option gm_hears_whispers off")
    table.do("Ana", "whisper Ben after")
    heard = table.told("GM", since=0)
    assert [word for word in ("before", "during", "after") if word in heard] == ["during"]


def test_the_gms_share_what_is_whispered_to_one_of_them():
    table = Table()
    table.gm("promote Ben")
    table.do("Ana", "whisper GM one")
    assert "one" in table.told("Ben")
    table.do("Ana", "whisper Ben two")
    assert "two" in table.told("GM")


def test_a_promoted_player_keeps_their_own_words_from_the_other_gms():
    table = Table()
    table.do("Ana", "note PRIVATE")
    table.do("Ana", "macro private d6")
    table.gm("promote Ana")
    assert [note["text"] for note in table.view("Ana")["notes"].values()] == ["PRIVATE"]
    assert table.refusal("Ana", "rewrite note 1 as shared").code == "forbidden"
    table.do("Ana", "forget macro private")
    assert "private" not in (table.told("GM", since=0) + str(table.view("GM"))).lower()


@pytest.mark.parametrize("name", ["Ana", "GM"])
def test_a_forgotten_or_rewritten_note_can_be_restored(name):
    table = Table()
    for line in "note First", "rewrite note 1 as Second", "forget note 1":
        table.do(name, line)
    for text in "Second", "First":
        table.do(name, "restore note")
        assert [note["text"] for note in table.view(name)["notes"].values()] == [text]
    assert "First" not in table.told("Ben", since=0) + str(table.view("Ben"))


@pytest.mark.parametrize("show", ["gm", "blind"])
@pytest.mark.parametrize("end", ["answer all", "cancel all", "undo"])
def test_a_request_for_a_private_roll_is_private(show, end):
    table = Table()
    table.gm(f"ask Ana to roll d20 # resist the charm show={show}")
    for name, knows in {"GM": True, "Ana": True, "Ben": False, "Spectator": False}.items():
        assert ("charm" in table.told(name)) == ("charm" in str(table.view(name))) == knows
    table.gm(end)
    assert "charm" not in table.told("Ben", since=0)


@pytest.mark.parametrize("show", ["gm", "blind"])
def test_a_private_request_is_not_answered_in_the_open(show):
    table = Table()
    table.gm(f"ask Ana to roll d20 # charm show={show}")
    assert table.refusal("Ana", "roll d20 # charm").code == "unanswered"
    assert "rolls 2d6" in table.do("Ana", "roll 2d6")
    table.do("Ana", "answer")
    assert "charm" not in table.told("Ben", since=0)


@pytest.mark.parametrize(
    ("prompt", "private"),
    [("Roll d20 blind # x.", True), ("Roll d20 for the GM.", True), ("Roll d20 # blind.", False)],
)
def test_a_private_request_that_was_stored_as_public_is_kept_from_other_players(prompt, private):
    table = Table()
    asked = Asked(table.seat("Ana").who, prompt, ("roll",))
    heard = [asked.is_for(table.seat(name)) for name in ("GM", "Ana", "Ben", "Spectator")]
    assert heard == [True, True, not private, not private]


def test_a_macro_keeps_its_audience_when_its_dice_are_changed():
    table = Table()
    table.do("Ana", "macro sneak d20 show=gm")
    table.do("Ana", "macro sneak d20+2")
    assert table.view("Ana")["macros"]["sneak"] == {"dice": "d20+2", "show": "gm"}
    table.do("Ana", "macro sneak d20 show=open")
    assert table.view("Ana")["macros"]["sneak"] == {"dice": "d20"}
