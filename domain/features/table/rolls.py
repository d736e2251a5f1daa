"""Free rolls: dice that decide nothing by themselves."""

import re
from typing import Annotated

from tabletale.domain.features.table.macros import Show, read_dice, saved_show
from tabletale.domain.kernel.audience import GM, Who, gm_and
from tabletale.domain.kernel.command import Command, DiceText, ForGm
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.dice.notation import Expression, parse
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import is_muted

MANNER = {"open": "", "gm": " for the GM", "blind": " blind", "hidden": " behind the screen"}
_LABEL = re.compile(r"\[[^\]]*\]")


def unlabelled(roll: Roll) -> Roll:
    """The same dice and total, with none of the roller's words."""
    return replace(roll, expression=_LABEL.sub("", roll.expression), comment="")


class Rolled(Event, tag="rolled"):
    by: Who
    total: int
    roll: Roll
    show: Show = "open"

    def tell(self) -> str:
        return f"{self.by} rolls{MANNER[self.show]} {self.roll.tell()}"


class RolledUnseen(Event, tag="rolled_unseen"):
    by: Who
    show: Show

    def tell(self) -> str:
        return f"{self.by} rolls{MANNER[self.show]}."


def free_roll(now: Decision, by: Who, expression: Expression, show: Show) -> None:
    """Rolls for the seat `by`, and shows the result to those who are meant to see it."""
    roll = now.roll(expression)
    rolled = Rolled(by, roll.total, roll, show)
    if show == "open":
        now.emit(rolled)
    elif show == "hidden":
        now.emit(rolled, to=GM)
    else:
        now.confide(rolled, RolledUnseen(by, show), to=gm_and(by.id) if show == "gm" else GM)


class RollDice(Command, tag="roll"):
    """Roll dice, such as `4d6D1` or `d20+5 # stealth`, or one of your macros.

    `gmroll` shows the result to you and the GM, and `blindroll` to the GM alone. `hiddenroll` is
    the GM's own: players are not told of it.
    """

    lines = (
        "roll <dice...>",
        "r <dice...>",
        "gmroll <dice...> show=gm",
        "blindroll <dice...> show=blind",
        "hiddenroll <dice...> show=hidden",
    )

    dice: DiceText
    show: Annotated[Show, ForGm(("hidden",))] = "open"

    def decide(self, now: Decision) -> None:
        show = saved_show(now.state, now.seat, self.dice) if self.show == "open" else self.show
        if show == "hidden" and not now.seat.is_gm:
            raise Refusal("forbidden", "Only the GM rolls hidden. Try /gmroll or /blindroll.")
        dice = read_dice(now.state, now.seat, self.dice)
        if is_muted(now.state, now.seat):
            dice = parse(_LABEL.sub("", dice.formula))
        free_roll(now, now.seat.who, dice, show)
