import pytest

from tabletale.domain.kernel.command import Command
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
