"""A restored game asks nothing of a seat that has since been removed."""

from tabletale.domain.characters.character import CHARACTERS
from tabletale.domain.checks.questions import QUESTIONS, Lapsed
from tabletale.domain.kernel.audience import GM, Who
from tabletale.domain.kernel.decision import Decision, reacts
from tabletale.domain.kernel.past import Restored
from tabletale.domain.table.seats import SEATS


class LeftUnasked(Lapsed, tag="left_unasked"):
    who: Who

    def tell(self) -> str:
        return f"{self.who} has left the table, so what they were asked stays cancelled."


@reacts(Restored, order=1)
def _nothing_comes_back_for_a_removed_seat(now: Decision, restored: Restored) -> None:
    present = SEATS.of(now.state).keys() | CHARACTERS.of(now.state).keys()
    for question in QUESTIONS.of(now.state).values():
        if question.of.id not in present:
            now.emit(LeftUnasked(question.id, question.of), to=GM)
