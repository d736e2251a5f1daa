"""A view is rebuilt no more than it must be, and always equals one built afresh."""

import gc
import weakref

import pytest

from tabletale.domain import engine
from tabletale.domain.features.turns.moves import Move
from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.catalogue import catalogue, every_part, ruleset_packages
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.derived import Derived, DerivedRows, derived
from tabletale.domain.kernel.state import Part, State
from tabletale.domain.kernel.view import WATCHERS, Shown, rows, section
from tabletale.domain.kernel.view_cache import ViewCache
from tabletale.domain.model.ruleset import ruleset_named
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.patch import patches
from tests.domain.party import hurt, scene
from tests.random_play.game import Game

GOLD, PURSES = Part("gold", "game", int, 0), Part("purses", "table", dict, {})
GM, ANA, BEN = Seat("s1", "GM", "gm"), Seat("s2", "Ana", "player"), Seat("s3", "Ben", "player")
SEATED = (GM, ANA, BEN)
built = []


def holding(gold=0, **purses):
    return PURSES.put(GOLD.put(State("none"), gold), purses)


@derived(GOLD)
def is_rich(state):
    built.append("is_rich")
    assert GOLD.of(state) >= 0
    return GOLD.of(state) >= 100


@section("rank", is_rich, per="role")
def rank(state, seat):
    built.append(f"rank for {seat.role}")
    return {"rich": True} if is_rich.of(state) else None


def doubled(coins):
    built.append(f"doubled {coins}")
    return 2 * coins


@rows("bank.purses", PURSES)
def purse(state, coins, memo):
    built.append(f"purse {coins}")
    counted = {"coins": [memo(doubled, each) for each in coins]}
    return Shown(None, counted, {ANA.id: counted}) if coins else None


@pytest.fixture
def cache():
    cache = ViewCache("none", [rank, purse])
    cache.move_to(holding(a=[1, 2], b=[3]), SEATED)
    built.clear()
    return cache


def moved(cache, state):
    return patches(cache.move_to(state, SEATED), SEATED)


def test_a_section_stands_while_what_it_reads_keeps_its_value(cache):
    assert moved(cache, holding(5, a=[1, 2], b=[3])) == [{}, {}, {}]
    assert built == ["is_rich"]


def test_a_section_is_built_once_for_each_audience_and_says_when_it_goes(cache):
    assert moved(cache, holding(100, a=[1, 2], b=[3])) == 3 * [{"rank": {"rich": True}}]
    assert built == ["is_rich", "rank for spectator", "rank for gm"]
    assert moved(cache, holding(0, a=[1, 2], b=[3])) == 3 * [{"rank": None}]


def test_only_a_changed_row_is_built_and_it_is_compared_once(cache):
    gm, ana, ben = moved(cache, holding(a=[1, 4], b=[3]))
    assert built == ["purse [1, 4]", "doubled 4"]
    assert (gm, ben) == ({"bank": {"purses": {"a": {"coins": [2, 8]}}}}, {})
    assert ana["bank"]["purses"]["a"] is gm["bank"]["purses"]["a"]


def test_rows_keep_the_order_of_their_records(cache):
    assert moved(cache, holding(a=[], b=[3]))[0] == {"bank": {"purses": {"a": None}}}
    cache.move_to(holding(a=[1], b=[3]), SEATED)
    assert list(cache.view(GM)["bank"]["purses"]) == ["a", "b"]
    cache.move_to(holding(c=[1], b=[3]), SEATED)
    assert list(cache.view(GM)["bank"]["purses"]) == ["c", "b"]
    assert cache.view(BEN) == {"bank": {"purses": {}}}


def test_a_cache_starts_afresh_after_a_section_fails(cache):
    with pytest.raises(AssertionError):
        cache.move_to(holding(-1, a=[7]), SEATED)
    assert cache.see(holding(100, a=[7]), ANA) == {
        "rank": {"rich": True},
        "bank": {"purses": {"a": {"coins": [14]}}},
    }


def test_a_cache_is_freed_without_the_cycle_collector():
    cache = engine.view_cache("swill")
    cache.see(scene().state, SPECTATOR)
    kept = weakref.ref(cache)
    gc.disable()
    try:
        del cache
        assert kept() is None
    finally:
        gc.enable()


def test_a_wound_rebuilds_one_character_and_seats_share_what_they_see_alike():
    table, cache = scene(), engine.view_cache("swill")
    seats, ana = (table.seat("Ana"), table.seat("Ben")), table["Ana"].id
    cache.move_to(table.state, seats)
    hurt(table, "Ana", 5)
    assert [path for path, _, _ in cache.move_to(table.state, seats)] == [("characters", ana)]
    own, other = (cache.view(seat)["characters"][ana] for seat in seats)
    assert own["sheet"] is other["sheet"]
    assert "coins" in own
    assert "coins" not in other


class Strict(dict):
    """Holds a value's declared inputs, and fails on a look at anything else."""

    def get(self, name, default=None):
        return self[name]

    def __missing__(self, name):
        raise AssertionError(f"it reads {name}, which it does not declare")


def inputs_of(value, ruleset):
    return [*([value.source] if isinstance(value, DerivedRows) else []), *value.inputs(ruleset)]


def from_declared_inputs(value, state, known):
    if value.name not in known:
        if not isinstance(value, Derived):
            return value.of(state)
        inputs = inputs_of(value, state.ruleset)
        given = Strict({each.name: from_declared_inputs(each, state, known) for each in inputs})
        try:
            known[value.name] = value.build(State(state.ruleset, table=given, game=given))
        except AssertionError as error:
            raise AssertionError(f"{value.name}: {error}") from None
    return known[value.name]


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_each_section_is_built_from_its_declared_inputs_alone(ruleset):
    game = Game(ruleset, 3)
    for count, _ in enumerate(game.play(600)):
        if count % 4 == 0:
            state, known = game.timeline.state, {}
            state = WATCHERS.put(state, (*SEATS.of(state).values(), SPECTATOR))
            for each in catalogue(ruleset).sections:
                from_declared_inputs(each.value, state, known)
    assert known["view.characters"] == next(
        each.value.of(state) for each in catalogue(ruleset).sections if each.name == "characters"
    )


def test_a_section_that_reads_what_it_does_not_declare_is_caught():
    careless = section("purse")(lambda state, seat: {"gold": GOLD.of(state)})
    with pytest.raises(AssertionError, match=r"view\.purse: it reads gold"):
        from_declared_inputs(careless.value, holding(), {})


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_no_built_in_rule_makes_the_view_follow_every_part(ruleset):
    for command in catalogue(ruleset).commands.values():
        for base, name in (Command, "offered"), (Move, "open_to"):
            if issubclass(command, base):
                condition = getattr(command, name).__func__
                assert condition is getattr(base, name).__func__ or hasattr(condition, "reads")
    assert every_part not in ruleset_named(ruleset).sheets_read
