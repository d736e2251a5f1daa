import pytest

from tests.domain.party import carried, hurt, scene
from tests.table import Table


def seen_by(table, seat):
    return [each["name"] for each in table.view(seat)["characters"].values()][2:]


def test_each_monster_has_a_name_of_its_own():
    assert seen_by(scene("spawn goblin 2", "spawn goblin"), "Ana") == [
        "Goblin",
        "Goblin 2",
        "Goblin 3",
    ]


def test_a_bystander_is_made_in_one_line():
    table = scene('bystander Odo steal=8 fight=2 money="12 gc" items=dagger,rope')
    odo = table["Odo"]
    assert (odo.score("steal"), odo.health.max, odo.goods.coins) == (8, 60, {"gc": 12})
    assert carried(table, "Odo") == ["Dagger", "Rope"]


def test_a_number_betrays_no_hidden_monster():
    table = scene("spawn goblin 3 hidden", "reveal goblin 3", "spawn goblin")
    assert seen_by(table, "Ana") == ["Goblin", "Goblin 2"]


@pytest.mark.parametrize(
    "line",
    [
        "attack {}",
        "steal from {}",
        "cast zap on {}",
        "cast zap {}",
        "use thorn {}",
        "use thorn on {}",
        "check fight against {}",
        "delay after {}",
        "as {} flee",
    ],
)
def test_a_hidden_target_and_a_missing_one_get_the_same_refusal(line):
    table = scene("spawn goblin", "spawn hag hidden", "teach zap to Ana", "grant thorn to Ana")
    table.fight("Ana", "Hag", "Goblin")
    tried = ("Hag", table["Hag"].id, "Nobody", "c99.1")
    assert {table.refusal("Ana", line.format(name)).args for name in tried} == {
        ("not_found", "There is no such character. Try Ana, Ben or Goblin.")
    }


def test_a_fallen_monster_is_not_in_the_way_of_the_start_of_a_name():
    table = scene("spawn goblin 2")
    hurt(table, "Goblin", 30)
    assert "against Goblin 2" in table.do("Ana", "check steal against gob")


@pytest.mark.parametrize("name", ["ANA", "All", "heroes"])
def test_a_heros_name_must_be_free(name):
    assert scene().refusal("Ben", f"create {name}").code == "name_taken"


def test_a_player_has_only_so_many_living_heroes():
    table = Table(heroes_each=1)
    table.do("Ana", "create Ana")
    assert table.refusal("Ana", "pick Wren").code == "too_many"
    hurt(table, "Ana", 50)
    assert table.do("Ana", "pick Wren") == "Wren joins the party."


def test_a_heros_pack_and_purse_are_its_players_and_the_gms():
    table = scene("grant rope to Ana")
    views = [table.view(seat)["characters"][table["Ana"].id] for seat in ("Ana", "GM", "Ben")]
    assert [(len(view["items"]), view.get("coins")) for view in views] == [
        (1, {"gc": 50}),
        (1, {"gc": 50}),
        (0, None),
    ]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("spawn 2 goblins", "Goblin 2 appears."),
        ("spawn 2 Wolves", "Wolf 2 appears."),
        ("spawn a hag", "Hag appears."),
        ("grant 3 rubies to Ana", "Ana receives Ruby ×3."),
        ("grant 2 torches to Ana", "Ana receives Torch ×2."),
    ],
)
def test_the_gm_may_type_plurals_and_articles(line, told):
    assert told in scene().gm(line).splitlines()
