"""A ruleset for the server's tests: one number, a way back to its past, and several bugs."""

from tabletale.domain.kernel.command import Command, Count, Query
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.state import Part
from tabletale.domain.kernel.view import section
from tabletale.domain.rulesets.swill.rules import Swill

TALLY = Part("tally", "game", int, 0)
UNSHOWABLE = 666


class Counting(Swill):
    starter = ()


RULES = Counting()


@section("can")
def _nothing_is_offered(state, seat):
    """So that the count is all that ever changes in a view."""
    return {}


@section("can.table")
def _nor_at_the_table(state, seat):
    return None


class Tallied(Event, tag="tallied"):
    by: int

    def evolve(self, state):
        return TALLY.put(state, TALLY.of(state) + int(self.by))

    def tell(self):
        return "" if self.by == 7 else f"Up by {self.by}."


class Tally(Command, tag="tally"):
    """Count up. Counting by 7 has no sentence."""

    lines = ("tally <amount>",)
    amount: Count

    def decide(self, now):
        now.emit(Tallied(self.amount))


class Back(Command, tag="back_to"):
    """Restore the count."""

    lines = ("back_to <to>",)
    about_past = True
    to: Count

    def decide(self, now):
        now.emit(Restored(self.to))


class Crash(Command, tag="crash"):
    """Fail half way."""

    lines = ("crash",)

    def decide(self, now):
        now.emit(Tallied(1))
        raise KeyError("the shaman is hiding")


class Misfit(Command, tag="misfit"):
    """Emit an event that would never load again."""

    lines = ("misfit",)

    def decide(self, now):
        now.emit(Tallied("1"))


class Ponder(Query, tag="ponder"):
    """Think at length."""

    lines = ("ponder",)
    heavy = True

    def answer(self, state, seat):
        return {"tally": TALLY.of(state), "text": "Hm."}


@section("tally", TALLY)
def _view(state, seat):
    assert TALLY.of(state) != UNSHOWABLE
    return {"now": TALLY.of(state)}
