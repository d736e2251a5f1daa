"""Macros: a seat's own names for the rolls that it makes often."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from tabletale.domain.features.table.kept_records import Bin
from tabletale.domain.kernel.audience import Seat, alone
from tabletale.domain.kernel.command import Choices, Command, DiceText, ForGm, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.dice.notation import Expression, parse
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, listed
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part, State, without
from tabletale.domain.kernel.view import View, present, section

MAX_MACROS = 1000

Show = Literal["open", "gm", "blind", "hidden"]


class Macro(Record):
    dice: str
    show: Show = "open"


MACROS: Part[Mapping[str, Mapping[str, str]]] = Part(
    "macros", "table", dict[str, dict[str, str]], {}
)
"""Each seat's dice, by name."""
SHOWS: Part[Mapping[str, Show]] = Part("macro_shows", "table", dict[str, Show], {})
"""Who sees the roll of each macro that is not open, by `SEAT NAME`."""

_WORD = re.compile(r"\s*([^\W\d_]\w*)")
_DIE = re.compile(r"d([0-9].*|f([dk][hl]?[0-9]*)?)?", re.IGNORECASE)


def macros_of(state: State, seat: str) -> Mapping[str, Macro]:
    own, shows = MACROS.of(state).get(seat), SHOWS.of(state)
    if not own:
        return {}
    return {name: Macro(dice, shows.get(f"{seat} {name}", "open")) for name, dice in own.items()}


def read_dice(state: State, seat: Seat, text: str) -> Expression:
    """Dice notation, which may begin with the name of one of this seat's macros: `sneak + 2`."""
    macros = MACROS.of(state).get(seat.id)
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
    more = re.sub(r"^([+-] *[0-9]+ *)D", r"\1d", more)  # `+2D6` adds dice; D is not "drop" here.
    formula = saved.formula if more[:1] in "+-" else f"({saved.formula})"
    return parse(f"{formula} {more} # {comment.strip() or saved.comment or name}")


def saved_show(state: State, seat: Seat, text: str) -> Show:
    """Who sees the macro that this dice notation begins with, if it begins with one."""
    word = _WORD.match(text) if (shows := SHOWS.of(state)) else None
    return shows.get(f"{seat.id} {word[1].casefold()}", "open") if word else "open"


class MacroSaved(Event, tag="macro_saved"):
    """With no `dice`, it is removed."""

    seat: str
    name: str
    dice: str = ""
    show: Show = "open"

    def evolve(self, state: State) -> State:
        own, key = MACROS.of(state).get(self.seat, {}), f"{self.seat} {self.name}"
        own = {**own, self.name: self.dice} if self.dice else without(own, self.name)
        shows = without(SHOWS.of(state), key)
        state = SHOWS.put(state, shows if self.show == "open" else {**shows, key: self.show})
        return MACROS.put(state, {**MACROS.of(state), self.seat: own})

    def tell(self) -> str:
        if not self.dice:
            return f"The macro {self.name} is removed."
        verb = "" if self.show == "open" else f"{self.show}roll "
        return f"From now on, roll {self.name} means {verb}{self.dice}"


class _MacroBin(Bin[Macro]):
    noun = "macro"
    limit = MAX_MACROS

    def kept(self, state: State, owner: str) -> Mapping[str, Macro]:
        return macros_of(state, owner)

    def keep(self, state: State, owner: str, id: str, value: Macro) -> State:
        return MacroSaved(owner, id, value.dice, value.show).evolve(state)

    def label(self, id: str, value: Macro) -> str:
        return id

    def owner(self, seat: Seat) -> str:
        return seat.id


_BIN = _MacroBin(Macro)
_BIN_VIEW = _BIN.section()


def _record(now: Decision, name: str, dice: str = "", show: Show = "open") -> None:
    _BIN.emit(now, name, MacroSaved(now.seat.id, name, dice, show), to=alone(now.seat))


class SaveMacro(Command, tag="macro"):
    """Save a roll under a name: `macro sneak d20+5`. Then `roll sneak`, or `gmroll sneak + 2`.

    One that is saved with `show=gm` or `show=blind` is never rolled in the open, until it is saved
    again with `show=open`.
    """

    lines = ("macro <name> <dice...>",)
    while_paused = True

    name: Name
    dice: DiceText
    show: Annotated[Show | None, ForGm(("hidden",))] = None

    def decide(self, now: Decision) -> None:
        if self.show == "hidden" and not now.seat.is_gm:
            raise Refusal("forbidden", "Only the GM rolls hidden. Add show=gm or show=blind.")
        name = self.name.strip().casefold()
        if not _WORD.fullmatch(name) or _DIE.fullmatch(name):
            message = "A macro's name is one word that starts with a letter and is not dice: sneak"
            raise Refusal("bad_name", message)
        text = self.dice.removeprefix("=")
        kept = macros_of(now.state, now.seat.id).get(name, Macro("")).show
        inherited = saved_show(now.state, now.seat, text)
        show = self.show or (kept if inherited == "open" else inherited)
        _record(now, name, read_dice(now.state, now.seat, text).text, show)


def _names(state: State, seat: Seat, given: object = None) -> dict[str, str]:
    return {name: name for name in macros_of(state, seat.id)}


class ForgetMacro(Command, tag="forget_macro"):
    """Remove one of your macros, until you `restore` it."""

    lines = ("forget macro <macro>",)
    while_paused = True

    macro: Annotated[Name, Choices(_names)]

    def decide(self, now: Decision) -> None:
        binned = {each.name for each in _BIN.versions(now.state, now.seat.id).values()}
        _record(now, find(self.macro, _names(now.state, now.seat), "macro", absent=binned))

    @classmethod
    @reads(MACROS, SHOWS)
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(macros_of(state, seat.id))


@section("macros", MACROS, SHOWS, per="seat")
def _view(state: State, seat: Seat) -> View:
    return {
        name: present(dice=macro.dice, show=macro.show != "open" and macro.show)
        for name, macro in macros_of(state, seat.id).items()
    }
