"""The GM's own words for a recap. The built one is worked out from the log, and never stored."""

from tabletale.domain.kernel.audience import GM, Seat
from tabletale.domain.kernel.command import GM_ONLY, Command, Count, LongText
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.evenings import (
    EVENINGS,
    Evening,
    evening_numbered,
    last_ended,
    with_evening,
)

MOST_EDITS = 20


class RecapWritten(Event, tag="recap_written"):
    """It has no sentence, since a link in it may name a secret. Seats read it through `recap`."""

    evening: int
    markdown: str
    adds: bool = False

    def evolve(self, state: State) -> State:
        evening = evening_numbered(state, self.evening)
        kept = evening.edits if self.adds else ()
        return with_evening(state, replace(evening, edits=(*kept, state.seq + 1)))


class RecapEdited(Event, tag="recap_edited"):
    evening: int

    def tell(self) -> str:
        return f"The GM edits the recap of evening {self.evening}."


class RecapReset(Event, tag="recap_reset"):
    evening: int

    def evolve(self, state: State) -> State:
        return with_evening(state, replace(evening_numbered(state, self.evening), edits=()))

    def tell(self) -> str:
        return f"The recap of evening {self.evening} is the built one again."


class WithRecap(Command, kw_only=True):
    by = GM_ONLY

    evening: Count | None = None

    def chosen(self, state: State) -> Evening:
        evening = evening_numbered(state, self.evening) if self.evening else last_ended(state)
        if evening is None or not evening.ended:
            raise Refusal("not_ended", "A recap is edited once its evening is over: /end evening")
        return evening


class EditRecap(WithRecap, tag="edit_recap"):
    """Put your own Markdown in place of the last recap, or `add to` it. Everyone can read it.

    The query `recap` gives the `markdown` to start from, which holds only what the whole table saw.
    """

    lines = ("edit recap [evening] as <text...>", "add to recap <text...> adds=true")

    text: LongText
    adds: bool = False

    def decide(self, now: Decision) -> None:
        evening = self.chosen(now.state)
        if not self.text.strip():
            raise Refusal("empty", "The recap needs some words. For the built one: /reset recap")
        if self.adds and len(evening.edits) >= MOST_EDITS:
            message = f"A recap holds {MOST_EDITS} edits. Write it anew with: /edit recap as"
            raise Refusal("too_many", message)
        now.emit(RecapWritten(evening.number, self.text.strip(), self.adds), to=GM)
        now.emit(RecapEdited(evening.number))

    @classmethod
    @reads(EVENINGS)
    def offered(cls, state: State, seat: Seat) -> bool:
        return last_ended(state) is not None


class ResetRecap(WithRecap, tag="reset_recap"):
    """Drop your edits of a recap, and go back to the one that is built from the log."""

    lines = ("reset recap [evening]", "restore recap [evening]")

    def decide(self, now: Decision) -> None:
        evening = self.chosen(now.state)
        if not evening.edits:
            raise Refusal("already_so", f"The recap of evening {evening.number} is not edited.")
        now.emit(RecapReset(evening.number))

    @classmethod
    @reads(EVENINGS)
    def offered(cls, state: State, seat: Seat) -> bool:
        return any(evening.edits for evening in EVENINGS.of(state))
