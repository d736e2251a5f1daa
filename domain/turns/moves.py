"""Moves: commands that a character carries out, when the turn order allows."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from tabletale.domain.catalogue import catalogue
from tabletale.domain.characters.character import (
    CHARACTERS,
    Character,
    character_in,
    commands,
    player_of,
)
from tabletale.domain.characters.finding import find_living, names_of
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Choices, Command, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.memory import remembered
from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, section
from tabletale.domain.table.pause import is_held_up
from tabletale.domain.turns.combat import COMBAT, current_turn, fight_in, require_peace
from tabletale.domain.turns.passing import spend_actions

Timing = Literal["any", "peace", "action", "fight", "turn"]
"""`any`: always. `peace`: not during a fight. `action`: at will in peace, and for an action in a
fight. `fight`: for an action, in a fight only. `turn`: on one's turn, free, even if stunned."""

_Commands = Mapping[str, type[Command]]


@remembered
def at_command(state: State, seat: Seat) -> list[Character]:
    everyone = CHARACTERS.of(state).values()
    return [each for each in everyone if not each.dead and commands(state, seat, each)]


def actor_for(state: State, seat: Seat, typed: str) -> Character:
    """The character named; else the one whose turn it is, or the only one that this seat plays."""
    if typed:
        actor = find_living(state, seat, typed)
        if not commands(state, seat, actor):
            raise Refusal("not_yours", f"You do not play {actor.name}.")
        return actor
    turn = current_turn(state)
    if turn and commands(state, seat, up := character_in(state, turn.character)):
        return up
    ready = at_command(state, seat)
    own = [each for each in ready if not each.master and player_of(state, each) == seat.id]
    if len(own) == 1:
        return own[0]
    if not ready:
        raise Refusal(
            "no_character", "You have no living character. Try: /heroes, /pick or /create"
        )
    names = listed([each.name for each in own or ready][:6], "or")
    raise Refusal("who_acts", f"Say who does it, by starting with: /as NAME. It could be {names}.")


def require_timing(state: State, seat: Seat, actor: Character, timing: Timing) -> None:
    if timing == "any":
        return
    if timing == "peace":
        require_peace(state)
    elif timing != "action" or COMBAT.of(state):
        _require_turn(state, seat, actor)
    if timing != "turn" and (condition := actor.stopped_by):
        raise Refusal("cannot_act", f"{actor.name} cannot act: {condition.name}.")


def _require_turn(state: State, seat: Seat, actor: Character) -> None:
    combat = fight_in(state)
    if actor.id not in combat.order:
        message = f"A fight is on, and {actor.name} is not in it. The GM can enlist them."
        raise Refusal("not_in_fight", message)
    if combat.turn is None or combat.turn.character != actor.id:
        raise _out_of_turn(state, seat)


def _out_of_turn(state: State, seat: Seat) -> Refusal:
    turn = current_turn(state)
    up = character_in(state, turn.character) if turn else None
    whose = up.name if up and (seat.is_gm or not up.hidden) else "the GM"
    return Refusal("not_your_turn", f"It is {whose}'s turn.")


def _actors(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return names_of(at_command(state, seat))


class Move(Command, kw_only=True):
    timing: ClassVar[Timing] = "any"
    called_for: ClassVar[bool] = False
    """Whether the GM also asks it of others, and so is offered it with no character chosen."""

    actor: Annotated[Name, Choices(_actors)] = ""
    turn: Name = ""
    """The id of the turn that this was meant for, so that a late click misses the next one."""

    def decide(self, now: Decision) -> None:
        turn = current_turn(now.state)
        if self.turn and (turn is None or turn.id != self.turn):
            raise Refusal("turn_over", "The turn that this was meant for is over.")
        try:
            actor = actor_for(now.state, now.seat, self.actor)
        except Refusal as refusal:
            # Naming one of several characters would not help, since none of them is up.
            if refusal.code == "who_acts" and turn and self.timing not in ("any", "peace"):
                raise _out_of_turn(now.state, now.seat) from None
            raise
        require_timing(now.state, now.seat, actor, self.timing)
        if self.timing in ("action", "fight"):
            spend_actions(now, 1)
        self.act(now, actor)

    def act(self, now: Decision, actor: Character) -> None:
        raise NotImplementedError

    @classmethod
    def open_to(cls, state: State, actor: Character) -> bool:
        """Whether clients should offer this for that character, timing apart."""
        return True


def _timings_open(state: State, actor: Character) -> tuple[Timing, ...]:
    combat = COMBAT.of(state)
    if combat is None:
        return ("any",) if actor.stopped_by else ("any", "peace", "action")
    if combat.turn is None or combat.turn.character != actor.id:
        return ("any",)
    return ("any", "turn") if actor.stopped_by else ("any", "turn", "action", "fight")


@section("can")
def _view(state: State, seat: Seat) -> View:
    """The commands to offer now: moves by character, and the rest under `table`."""
    for_table, moves = _commands_of(state, seat)
    can = {"table": _offered(state, seat, for_table)}
    offered = _offered(state, seat, moves)
    for actor in at_command(state, seat):
        can[actor.id] = _moves(state, actor, offered, _timings_open(state, actor))
    return can


@remembered
def _commands_of(state: State, seat: Seat) -> tuple[_Commands, _Commands]:
    """Those that this seat may send: for the table, and moves."""
    allowed = {
        tag: command
        for tag, command in catalogue(state.ruleset).commands.items()
        if seat.role in command.by + command.on_behalf_of and not is_held_up(state, seat, command)
    }
    moves = {tag: command for tag, command in allowed.items() if issubclass(command, Move)}
    called_for = {tag: move for tag, move in moves.items() if move.called_for and seat.is_gm}
    others = {
        sent_as: command
        for tag, command in allowed.items()
        if tag not in moves
        for sent_as in command.sent_as or (tag,)
    }
    return others | called_for, moves


@remembered
def _offered(state: State, seat: Seat, among: _Commands) -> list[str]:
    return [tag for tag, command in among.items() if command.offered(state, seat)]


@remembered
def _moves(
    state: State, actor: Character, offered: list[str], timings: tuple[Timing, ...]
) -> list[str]:
    open = {tag for timing in timings for tag in _open_to(state, actor, timing)}
    return [tag for tag in offered if tag in open]


@remembered
def _open_to(state: State, actor: Character, timing: Timing) -> list[str]:
    return [tag for tag, move in _timed(state.ruleset, timing) if move.open_to(state, actor)]


@cache
def _timed(ruleset: str, timing: Timing) -> list[tuple[str, type[Move]]]:
    every = catalogue(ruleset).commands.items()
    return [(tag, move) for tag, move in every if issubclass(move, Move) and move.timing == timing]
