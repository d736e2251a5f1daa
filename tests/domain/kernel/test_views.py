"""A view is rebuilt no more than it must be, and always equals one built afresh."""

import gc
import weakref

import pytest

from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.content import Content, per_content
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.state import Part, State
from tabletale.domain.kernel.view import Section, Viewer

GOLD, TORCHES = Part("gold", "game", int, 0), Part("torches", "table", int, 0)
ANA = Seat("s2", "Ana", "player")
built = []


@pytest.fixture(autouse=True)
def nothing_built():
    built.clear()


def holding(gold=0, torches=0):
    return TORCHES.put(GOLD.put(State("none"), gold), torches)


@remembered
def is_rich(state):
    built.append("is_rich")
    return GOLD.of(state) >= 100


@remembered
def light(state):
    return TORCHES.of(state)


def rank(state, seat):
    built.append("rank")
    return {"of": seat.id, "torches": light(state)} if is_rich(state) else None


def purse(state, seat):
    assert GOLD.of(state) >= 0
    return {"gold": GOLD.of(state)}


SECTIONS = [Section("rank", rank), Section("purse", purse)]


def test_a_section_stands_while_the_pieces_that_it_used_keep_their_values():
    viewer = Viewer(SECTIONS)
    viewer.see(holding(gold=1), ANA)
    built.clear()
    assert viewer.news(holding(gold=2), ANA) == {"purse": {"gold": 2}}
    assert built == ["is_rich"]


def test_an_unchanged_view_is_the_same_object():
    viewer = Viewer(SECTIONS)
    assert viewer.see(holding(torches=1), ANA) is viewer.see(holding(torches=2), ANA)


def test_a_section_follows_what_it_begins_to_read_and_says_when_it_goes():
    viewer = Viewer(SECTIONS)
    steps = [(0, 0), (100, 0), (100, 1), (0, 1), (0, 2), (100, 2)]
    ranks = [viewer.news(holding(*step), ANA).get("rank", "same") for step in steps]
    lit = [{"of": "s2", "torches": torches} for torches in range(3)]
    assert ranks == [None, lit[0], lit[1], None, "same", lit[2]]


def test_seats_share_pieces_and_one_that_missed_some_states_catches_up():
    first = Viewer(SECTIONS)
    second = Viewer(SECTIONS, first.memory)
    state = holding()
    first.see(state, ANA)
    second.see(state, SPECTATOR)
    assert built.count("is_rich") == 1
    for state in holding(100, 0), holding(100, 3):
        first.see(state, ANA)
    assert second.see(state, SPECTATOR)["rank"] == {"of": SPECTATOR.id, "torches": 3}


def test_what_was_built_before_a_section_failed_is_still_news():
    viewer = Viewer(SECTIONS)
    viewer.see(holding(gold=100), ANA)
    with pytest.raises(AssertionError):
        viewer.see(holding(gold=-1), ANA)
    assert viewer.news(holding(gold=1), ANA) == {"rank": None, "purse": {"gold": 1}}


def test_a_viewer_is_freed_without_the_cycle_collector():
    viewer = Viewer(SECTIONS)
    viewer.see(holding(gold=100), ANA)
    memory = weakref.ref(viewer.memory)
    gc.disable()
    try:
        del viewer
        assert memory() is None
    finally:
        gc.enable()


def test_what_is_worked_out_from_content_is_no_part_of_it():
    kinds = per_content(lambda content: list(content.entries))
    content = Content("none", {"items": {}})
    assert kinds(content) is kinds(content)
    assert content == Content("none", {"items": {}})
    assert kinds(replace(content, entries={"spells": {}})) == ["spells"]
