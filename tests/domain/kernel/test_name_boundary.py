"""A name of several words needs no quotes before other text."""

import pytest

from tabletale.domain.features.table.chat import Whisper
from tests.table import Table


@pytest.fixture
def table():
    table = Table(players=("Ana", "Ana Maria", "Big Ben", "Big Al"))
    table.do("Ana", "create Ash fight=20")
    table.do("Big Ben", "create Old Tom cast=20")
    table.gm("bystander Old Meg")
    table.gm("grant Ash 3 rope")
    return table


@pytest.mark.parametrize(
    ("seat", "line", "told"),
    [
        ("GM", "whisper big ben so,  Al", "GM whispers to Big Ben: so,  Al"),
        ("GM", 'whisper "Big Ben" Ben!', "GM whispers to Big Ben: Ben!"),
        ("GM", "whisper Ana Maria", "GM whispers to Ana: Maria"),
        ("GM", "whisper Ana psst Maria", "GM whispers to Ana: psst Maria"),
        ("GM", "npc Old Meg Welcome in", "Old Meg (GM): Welcome in"),
        ("GM", "npc Old Bill is here", "Old (GM): Bill is here"),
        ("GM", "grant Old Meg 2 ropes", "Old Meg receives Rope ×2."),
        ("GM", "teach Old Tom fire bolt", "Old Tom learns Fire bolt"),
        ("GM", "damage Ash, Old Tom 0d6+3", "Old Tom takes 3 damage"),
        ("GM", "set Old Tom health 5", "Old Tom's"),
        ("Ana", "give Old Meg rope", "Ash gives Rope to Old Meg"),
        ("Ana", "give Old Meg 2 rope", "Ash gives Rope ×2 to Old Meg"),
        ("Ana", "pay Old Meg 5 gc", "Ash gives 5 gc to Old Meg"),
    ],
)
def test_a_whole_name_is_found_before_other_text(table, seat, line, told):
    assert told in table.do(seat, line)


def test_a_whisper_that_could_be_for_two_is_refused_with_a_way_to_each(table):
    told = table.refusal("GM", "whisper Ana Maria lies").message
    assert told.endswith('Type "Ana" or "Ana Maria", in quotes.')
    assert table.gm('whisper "Ana" Maria lies') == "GM whispers to Ana: Maria lies"
    assert table.gm("/whisper s2 Maria lies") == "GM whispers to Ana: Maria lies"
    assert table.gm('whisper "Ana Maria" lies') == "GM whispers to Ana Maria: lies"


def test_no_name_catches_a_whisper_that_is_sent_by_id():
    table = Table(players=("Ana", "s2 the"))
    table.send(table.seat("GM"), Whisper(to="s2", text="the key"))
    assert (table.told("Ana"), table.told("s2 the")) == ("GM whispers to Ana: the key", "")


def test_a_thing_keeps_a_word_that_could_also_end_the_name(table):
    table.gm("bystander Ash Long")
    assert table.gm("grant long sword to Ash") == "Ash receives Long sword."


def test_a_hidden_name_is_not_found_by_its_words(table):
    table.gm("spawn goblin shaman hidden")
    hidden = table.refusal("Ana", "give goblin shaman rope").message
    assert hidden == table.refusal("Ana", "give goblin chief rope").message


@pytest.mark.parametrize(
    ("line", "hearers", "words"),
    [
        ("w Big Ben, Big Al meet me", ["Big Ben", "Big Al"], "meet me"),
        ('w "Big Ben", "Ana" Maria lies', ["Ana", "Big Ben"], "Maria lies"),
        ("w Big Al, Old Tom and Ash run", ["Ana", "Big Ben", "Big Al"], "run"),
        ("w Old Tom psst", ["Big Ben"], "psst"),
        ("w Big Al, meet me", ["Big Al"], "meet me"),
        ("w Big Al, Old Meg lies", ["Big Al"], "Old Meg lies"),
        ("w Big Al and Ash meet me", ["Ana", "Big Al"], "meet me"),
        ("w Big Al and then run", ["Big Al"], "and then run"),
    ],
)
def test_a_whisper_reaches_those_who_are_named_and_no_other(table, line, hearers, words):
    table.gm(line)
    heard = {name: table.told(name) for name in ("Ana", "Ana Maria", "Big Ben", "Big Al")}
    assert [name for name, told in heard.items() if told] == hearers
    assert all(heard[name].endswith(f": {words}") for name in hearers)


def test_a_characters_full_name_is_not_the_start_of_a_seats(table):
    table.gm("bystander Big")
    assert table.refusal("GM", "remove Big").message == "Nobody plays Big."


@pytest.mark.parametrize("line", ["w Big Al, Ash is lying", "w Big Al and Ash lies too"])
def test_a_whisper_that_may_be_about_a_listener_is_refused(table, line):
    assert "to Ash or about them" in table.refusal("GM", line).message
