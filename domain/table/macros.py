"""Macros: a seat's own names for the rolls that it makes often."""

import re
from collections.abc import Mapping
from typing import Annotated

from tabletale.domain.dice.notation import Expression, parse
from tabletale.domain.gm.keeping import Bin
from tabletale.domain.kernel.audience import Seat, alone
from tabletale.domain.kernel.command import Choices, Command, DiceText, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part, State, without
from tabletale.domain.kernel.view import View, section

MAX_MACROS = 1000

MACROS: Part[Mapping[str, Mapping[str, str]]] = Part(
    "macros", "table", dict[str, dict[str, str]], {}
)
"""Each seat's dice, by name."""

_WORD = re.compile(r"\s*([^\W\d_]\w*)")
_DIE = re.compile(r"d([0-9].*|f([dk][hl]?[0-9]*)?)?", re.IGNORECASE)


def macros_of(state: State, seat: str) -> Mapping[str, str]:
    return MACROS.of(state).get(seat, {})


def read_dice(state: State, seat: Seat, text: str) -> Expression:
    """Dice notation, which may begin with the name of one of this seat's macros: `sneak + 2`."""
    macros = macros_of(state, seat.id)
    if not macros or not (word := _WORD.match(text)) or _DIE.fullmatch(word[1]):
        return parse(text)
    name = word[1].casefold()
    if name not in macros:
        message = (
            f"That is neither dice nor a macro of yours. Try {listed(list(macros)[:8], 'or')}."
        )
        raise Refusal("not_found", message)
    saved = parse(macros[name])
    more, _, comment = text[word.end() :].strip().partition("#")
    more = re.sub(r"^([+-] *[0-9]+ *)D", r"\1d", more)  # More dice, never a drop from the macro's.
    formula = saved.formula if more[:1] in "+-" else f"({saved.formula})"
    return parse(f"{formula} {more} # {comment.strip() or saved.comment or name}")


class MacroSaved(Event, tag="macro_saved"):
    """With no `dice`, it is removed."""

    seat: str
    name: str
    dice: str = ""

    def evolve(self, state: State) -> State:
        own = macros_of(state, self.seat)
        own = {**own, self.name: self.dice} if self.dice else without(own, self.name)
        return MACROS.put(state, {**MACROS.of(state), self.seat: own})

    def tell(self) -> str:
        if not self.dice:
            return f"The macro {self.name} is removed."
        return f"From now on, roll {self.name} means {self.dice}"


class _MacroBin(Bin[str]):
    noun = "macro"
    limit = MAX_MACROS

    def kept(self, state: State, owner: str) -> Mapping[str, str]:
        return macros_of(state, owner)

    def keep(self, state: State, owner: str, id: str, value: str) -> State:
        return MacroSaved(owner, id, value).evolve(state)

    def label(self, id: str, value: str) -> str:
        return id

    def owner(self, seat: Seat) -> str:
        return seat.id


_BIN = _MacroBin(str)
_BIN_VIEW = section(_BIN.name)(_BIN.view)


def _record(now: Decision, name: str, dice: str = "") -> None:
    _BIN.emit(now, name, MacroSaved(now.seat.id, name, dice), to=alone(now.seat))


class SaveMacro(Command, tag="macro"):
    """Save a roll under a name: `macro sneak d20+5`. Then `roll sneak`, or `gmroll sneak + 2`."""

    lines = ("macro <name> <dice...>",)
    while_paused = True

    name: Name
    dice: DiceText

    def decide(self, now: Decision) -> None:
        name = self.name.strip().casefold()
        if not _WORD.fullmatch(name) or _DIE.fullmatch(name):
            message = "A macro's name is one word that starts with a letter and is not dice: sneak"
            raise Refusal("bad_name", message)
        _record(now, name, read_dice(now.state, now.seat, self.dice.removeprefix("=")).text)


def _names(state: State, seat: Seat, given: object = None) -> dict[str, str]:
    return {name: name for name in macros_of(state, seat.id)}


class ForgetMacro(Command, tag="forget_macro"):
    """Remove one of your macros, until you `restore` it."""

    lines = ("forget macro <macro>",)
    while_paused = True

    macro: Annotated[Name, Choices(_names)]

    def decide(self, now: Decision) -> None:
        _record(now, find(self.macro, _names(now.state, now.seat), "macro"))

    @classmethod
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(macros_of(state, seat.id))


@section("macros")
def _view(state: State, seat: Seat) -> View:
    return {name: {"dice": dice} for name, dice in macros_of(state, seat.id).items()}
