import pytest

from tabletale.domain import engine
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.memory import Memory
from tabletale.domain.kernel.past import Restored, advance
from tabletale.domain.kernel.refusal import Refusal
from tests.domain.party import hurt, scene


def test_a_refusal_after_a_die_is_a_bug():
    class Peek(Command):
        def decide(self, now):
            now.roll("d6")
            raise Refusal("no", "No.")

    table = scene()
    with pytest.raises(RuntimeError, match="refused after drawing a die"):
        table.send(table.seat("Ana"), Peek())


def test_restoring_takes_the_game_back_and_leaves_the_table():
    table = scene()
    before = table.state.seq
    hurt(table, "Ana", "1d6")
    table.gm("option pvp on")
    restored = advance(table.state, [Restored(before)], 0, table)
    assert restored.game == table.game_at(before) != table.state.game
    assert (restored.table, restored.rolls) == (table.state.table, 1)


def test_a_viewer_rebuilds_only_what_changed():
    table = scene()
    viewer, seat = engine.viewer("swill"), table.seat("Ana")
    first = viewer.see(table.state, seat)
    table.do("Ben", "say hello")
    assert viewer.see(table.state, seat) is first
    hurt(table, "Ana", 5)
    second = viewer.see(table.state, seat)
    assert second == table.view("Ana") != first
    assert second["seats"] is first["seats"]
    ben = table["Ben"].id
    assert second["characters"][ben] is first["characters"][ben]


def test_seats_share_what_they_see_alike_and_nothing_else():
    table, memory = scene(), Memory()
    ana = table["Ana"].id
    viewers = {name: engine.viewer("swill", memory) for name in ("Ana", "Ben")}
    own, other = (
        viewer.see(table.state, table.seat(name))["characters"][ana]
        for name, viewer in viewers.items()
    )
    assert own["sheet"] is other["sheet"]
    assert "coins" in own
    assert "coins" not in other


def test_a_piece_of_a_view_is_let_go_once_nobody_sees_it():
    table, memory = scene(), Memory()
    viewer, kept = engine.viewer("swill", memory), []
    for _ in range(3):
        hurt(table, "Ana", 1)
        viewer.see(table.state, table.seat("Ana"))
        kept.append(len(memory._kept))
    assert kept[0] == kept[2] > 0
