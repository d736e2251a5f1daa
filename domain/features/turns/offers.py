"""What a seat can do now, so that a client needs no rules to know what to offer."""

from collections.abc import Iterable
from functools import cache, lru_cache

from tabletale.domain.features.table.pause import is_waiting
from tabletale.domain.features.turns.moves import Move, Timing, at_command
from tabletale.domain.kernel.audience import Role, Seat
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, section
from tabletale.domain.model.character import Character
from tabletale.domain.model.combat import COMBAT

Commands = int
"""A set of a ruleset's commands, as a bit for each."""


@section("can")
def _view(state: State, seat: Seat) -> View:
    """The commands to offer now: moves by character, and the rest under `table`."""
    menu, offered = _menu(state.ruleset), _offered(state, seat)
    can = {"table": _tags(menu, offered & menu.for_table(seat))}
    for actor in at_command(state, seat):
        can[actor.id] = _tags(menu, offered & _open_now(state, actor))
    return can


class _Menu:
    """A ruleset's commands, sorted once, so that only those with a condition are ever asked."""

    def __init__(self, ruleset: str) -> None:
        self.commands = catalogue(ruleset).commands
        self.bits = {command: 1 << at for at, command in enumerate(self.commands.values())}
        self.moves = [command for command in self.bits if issubclass(command, Move)]
        self._not_moves = ~self.set_of(self.moves)
        self._called_for = self.set_of(move for move in self.moves if move.called_for)

    def set_of(self, commands: Iterable[type[Command]]) -> Commands:
        return sum(self.bits[command] for command in commands)

    def for_table(self, seat: Seat) -> Commands:
        return self._not_moves | self._called_for if seat.is_gm else self._not_moves


_menu = cache(_Menu)


@lru_cache(maxsize=4096)
def _tags(menu: _Menu, commands: Commands) -> list[str]:
    chosen = ((tag, each) for tag, each in menu.commands.items() if menu.bits[each] & commands)
    return list(dict.fromkeys(sent for tag, each in chosen for sent in each.sent_as or (tag,)))


@remembered
def _offered(state: State, seat: Seat) -> Commands:
    offered, doubtful = _allowed(state.ruleset, seat.role, is_waiting(state, seat))
    for bit, command in doubtful:
        if not _is_offered(state, seat, command):
            offered -= bit
    return offered


@remembered
def _is_offered(state: State, seat: Seat, command: type[Command]) -> bool:
    return command.offered(state, seat)


@cache
def _allowed(
    ruleset: str, role: Role, waiting: bool
) -> tuple[Commands, list[tuple[Commands, type[Command]]]]:
    """What this role may send, and those of them that are not always offered."""
    menu = _menu(ruleset)
    allowed = [
        command
        for command in menu.bits
        if role in command.by + command.on_behalf_of and (command.while_paused or not waiting)
    ]
    doubtful = [(menu.bits[c], c) for c in allowed if _overrides(c, Command, "offered")]
    return menu.set_of(allowed), doubtful


@remembered
def _open_now(state: State, actor: Character) -> Commands:
    combat = COMBAT.of(state)
    timings: tuple[Timing, ...]
    if combat is None:
        timings = ("any",) if actor.stopped_by else ("any", "peace", "action")
    elif combat.turn is None or combat.turn.character != actor.id:
        timings = ("any",)
    else:
        timings = ("any", "turn") if actor.stopped_by else ("any", "turn", "action", "fight")
    return _open_at(state, actor, timings)


@remembered
def _open_at(state: State, actor: Character, timings: tuple[Timing, ...]) -> Commands:
    open, doubtful = _timed(state.ruleset, timings)
    for bit, move in doubtful:
        if not move.open_to(state, actor):
            open -= bit
    return open


@cache
def _timed(
    ruleset: str, timings: tuple[Timing, ...]
) -> tuple[Commands, list[tuple[Commands, type[Move]]]]:
    """The moves with these timings, and those of them that are not always open."""
    menu = _menu(ruleset)
    timed = [move for move in menu.moves if move.timing in timings]
    doubtful = [(menu.bits[move], move) for move in timed if _overrides(move, Move, "open_to")]
    return menu.set_of(timed), doubtful


def _overrides(command: type[Command], base: type[Command], method: str) -> bool:
    return getattr(command, method).__func__ is not getattr(base, method).__func__
