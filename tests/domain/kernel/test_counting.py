"""A player's frames are the same for any number of hidden things in a command."""

import pytest

from tabletale.domain.engine import Outcome
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.domain.kernel.decision import Decision
from tabletale.protocol.story import story_for
from tests.random_play.counting import Counting
from tests.random_play.game import Game
from tests.table import Table


def seen_by_ana(lines, hidden, seed="seed"):
    table, frames = Table(seed=seed), []
    table.do("Ana", "create Ash fight=10 steal=17")
    table.do("Ben", "create Birch fight=10 steal=17")
    for line in lines:
        table.gm(line.format(hidden))
        frames.append(story_for(table.seat("Ana"), table.log[-1].events))
    # Whose turn it is depends on whether a hidden one is quicker.
    story = [event for told in frames for event in told if event["type"] != "turn_began"]
    view = table.view("Ana")
    return story, view["characters"], view.get("combat", {}).get("order")


@pytest.mark.parametrize("seed", "abcde")
@pytest.mark.parametrize(
    "lines",
    [
        ("spawn goblin {} hidden", "spawn goblin", "fight"),
        ("prepare Den with {} hidden goblin, wolf", "launch Den"),
        ("spawn wolf", "fight", "spawn goblin {} hidden", "spawn goblin 4"),
        ("spawn goblin {} hidden", "spawn wolf", "afflict monsters with poisoned", "wait 2"),
        ("spawn goblin {} hidden", "spawn wolf", "check steal rolled for monsters"),
        ("spawn goblin {} hidden", "spawn goblin shaman", "kill monsters", "hoard A"),
    ],
)
def test_one_hidden_thing_looks_like_many(lines, seed):
    assert (
        seen_by_ana(lines, 1, seed) == seen_by_ana(lines, 3, seed) == seen_by_ana(lines, 30, seed)
    )


def test_the_id_of_one_that_comes_out_of_hiding_does_not_count_the_rest():
    table = Table()
    table.gm("spawn goblin 3 hidden")
    table.gm("reveal goblin 3")
    (id,) = table.view("Ana")["characters"]
    assert len(id.partition(".")[2]) == 12


def compared(ruleset, seeds):
    count = 0
    for seed in seeds:
        game, counting = Game(ruleset, seed), Counting(ruleset)
        for before, seat, command, result, _ in game.play(300):
            if isinstance(result, Outcome):
                count += counting.check(before, seat, command, result, game.timeline)
    return count


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_random_play_never_shows_how_much_is_hidden(ruleset):
    assert compared(ruleset, range(3)) > 10


def test_the_search_finds_dice_that_are_drawn_in_the_open(monkeypatch):
    monkeypatch.setattr(Decision, "out_of_sight", lambda now, hidden: now._in_lane(0))
    with pytest.raises(AssertionError):
        compared("swill", range(12))
