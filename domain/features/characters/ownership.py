"""Whether a player may write on a hero's sheet, and how the table hears of a mark."""

from collections.abc import Iterator

from tabletale.domain.kernel.audience import Seat, Who
from tabletale.domain.kernel.beats import Aside, Beat
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, commands

OWN_SHEETS = Option(
    "own_sheets", True, "Whether players may rename, describe, mark and write on their own heroes."
)


def may_write_on_sheets(state: State, seat: Seat) -> bool:
    return seat.is_gm or OWN_SHEETS.of(state)


def require_may_write(state: State, seat: Seat) -> None:
    if not may_write_on_sheets(state, seat):
        message = "Only the GM can do that here. They can allow it with: /option own_sheets on"
        raise Refusal("forbidden", message)


def require_own_sheet(state: State, seat: Seat, character: Character) -> None:
    require_may_write(state, seat)
    if not (seat.is_gm or (character.is_hero and commands(state, seat, character))):
        raise Refusal(
            "forbidden", f"{character.name} is not your hero, so only the GM can do that."
        )


class SheetMarked(Event, tag="sheet_marked"):
    by: Who
    who: Who

    def tell(self) -> str:
        return f"{self.by} marks {self.who}'s sheet."

    def on_card(self) -> Iterator[Beat]:
        yield Aside(self.tell())
