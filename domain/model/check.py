"""A check, as shared code describes it to a ruleset."""

from tabletale.domain.kernel.audience import GM
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import Record


class Check(Record):
    skill: str
    target: int | None = None
    """The difficulty, in the ruleset's own terms. With None it uses its usual one."""
    against: str = ""
    """The character that opposes it."""
    modifier: int = 0
    rolled: bool = False
    """Asks for dice, in a ruleset that also has checks without."""
    secret: bool = False
    """Whether the target is for the GM alone."""
    award: int = 0
    """What a hero earns by passing."""
    subject: str = ""
    """The id of what hangs on it, such as an obstacle."""
    resisted_by: str = ""
    """The skill that opposes it, if not the same one."""


class Concluded(Event, tag="concluded"):
    """A check is over, perhaps long after it was called for. Its `subject` reacts to this."""

    character: str
    check: Check
    passed: bool


def conclude(now: Decision, character: str, check: Check, passed: bool) -> None:
    now.emit(Concluded(character, check, passed), to=GM)
