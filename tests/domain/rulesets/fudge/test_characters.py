import pytest

from tabletale.domain import engine
from tabletale.domain.rulesets.fudge.creation import Preview
from tabletale.domain.rulesets.fudge.sheet import health_from
from tests.table import Table


@pytest.fixture
def table():
    table = Table("fudge")
    table.do("Ana", "create Ana fighting=1 physique=3")
    return table


@pytest.mark.parametrize(
    ("fighting", "athletics", "physique", "health"),
    [(1, 0, 3, 31), (0, 0, 1, 11), (0, 0, 4, 41), (1, 1, 2, 24), (3, 3, 3, 76), (-1, 2, 2, 15)],
)
def test_health_is_the_formula_rounded_up(fighting, athletics, physique, health):
    assert health_from(fighting, athletics, physique) == health


def test_a_whole_result_is_not_rounded_further():
    assert health_from(0, 0, 64) == 641


def test_the_maximum_is_at_least_1(table):
    table.gm("raise athletics by -50 for Ana")
    assert table["Ana"].health.max == 1


def test_a_new_hero_has_a_kit_and_50_gc(table):
    ana = table.view("Ana")["characters"][table["Ana"].id]
    assert ana["health"] == {"now": 31, "max": 31, "word": "Healthy"}
    assert ana["coins"] == {"gc": 50}
    assert ana["load"] == {"now": 2, "max": 20}
    assert [item.name for item in table["Ana"].worn] == ["Hatchet", "Padded coat"]


def test_an_illegal_hero_is_refused_with_every_broken_rule(table):
    refusal = table.refusal("Ben", "create Ben fighting=5 athletics=-1")
    assert refusal.message == (
        "That is 5 levels, and a new hero has 4. A character needs Physique of at least 1. "
        "Athletics cannot begin below 0."
    )


def test_a_preview_shows_the_levels_left_and_the_health(table):
    answer = engine.answer(table.state, table.seat("Ben"), Preview(physique=3))
    assert (answer["left"], answer["problems"]) == ({"Levels": 1}, [])
    assert answer["sheet"]["Maxima"] == {"Health": 31}
    assert "needs Physique" in table.do("Ben", "preview")


def test_levels_kept_at_creation_are_placed_later(table):
    table.do("Ben", "create Ben physique=2")
    table.do("Ben", "train investigation 2")
    assert table["Ben"].score("investigation") == 2
    assert table.refusal("Ben", "train fighting").message == "Ben has 0 levels to place."


@pytest.mark.parametrize("hero", ["Maud", "Tam", "Corvin", "Ilse"])
def test_each_ready_made_hero_spends_all_four_levels(table, hero):
    table.do("Ben", f"pick {hero}")
    assert table[hero].score("levels") == 0


@pytest.mark.parametrize(
    ("lost", "shown"),
    [
        (0, "100% (Healthy)"),
        (1, "99% (Hurt)"),
        (10, "90% (Hurt)"),
        (11, "89% (Wounded)"),
        (50, "50% (Badly wounded)"),
        (70, "30% (Maimed)"),
        (90, "10% (Failing)"),
        (99, "1% (Near death)"),
        (100, "0% (Dead)"),
    ],
)
def test_health_is_a_percentage_and_a_word(lost, shown):
    table = Table("fudge", files={"monsters.yml": "ox: {physique: 1, health: 89}"})
    table.gm("spawn ox")
    if lost:
        table.gm(f"damage ox {lost}")
    assert table.view("GM")["characters"][table["Ox"].id]["sheet"]["Combat"]["Health"] == shown


def test_a_pack_can_bring_its_own_ladder():
    table = Table("fudge", files={"health_words.yml": "fine: {percent: 50}\nbad: {percent: 0}"})
    table.gm("spawn goblin")
    assert table.view("Ana")["characters"][table["Goblin"].id]["health"] == {"word": "Fine"}


def test_the_gm_raises_a_skill_by_one_or_by_any_amount(table):
    assert table.gm("raise fighting for Ana") == "Ana's Fighting rises from 1 to 2."
    table.gm("raise physique by 3 for Ana")
    assert table["Ana"].health.max == 62


def test_damage_is_kept_when_the_maximum_rises(table):
    table.gm("damage Ana 10")
    table.gm("raise physique for Ana")
    assert (table["Ana"].health.now, table["Ana"].health.max) == (31, 41)


def test_physique_cannot_be_lowered_past_1(table):
    assert "would be 0" in table.refusal("GM", "raise physique by -3 for Ana").message


def test_an_award_is_levels_to_place(table):
    table.gm("award 2 to Ana for the rescue")
    table.do("Ana", "train athletics 2")
    assert table["Ana"].score("athletics") == 2


def test_a_book_raises_a_skill_and_is_used_up(table):
    table.gm("grant fencing manual to Ana")
    assert "Fighting rises from 1 to 2 (Fencing manual)" in table.do("Ana", "read fencing")
    assert table.refusal("Ana", "read fencing").code == "not_found"


def test_a_command_of_another_ruleset_says_which_this_is(table):
    assert "fudge" in table.refusal("Ana", "cast fire bolt").message.lower()
