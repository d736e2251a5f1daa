"""The entry at which a copy of a log becomes a session of its own."""

from tabletale.domain.features.table.keys import REHEARSAL, begin_epoch
from tabletale.domain.features.table.open_session import TITLE
from tabletale.domain.features.table.takedowns import TakenDown
from tabletale.domain.kernel.audience import Audience
from tabletale.domain.kernel.command import HOST_ONLY, Command, Name, Text
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import proper
from tabletale.domain.kernel.state import State


class Forked(Event, tag="forked"):
    title: str
    at: int
    rehearsal: bool = False

    def evolve(self, state: State) -> State:
        return REHEARSAL.put(TITLE.put(state, self.title), self.rehearsal)

    def tell(self) -> str:
        dice = (
            "It is a rehearsal: its dice preview the original's rolls."
            if self.rehearsal
            else "It has fresh dice."
        )
        return f"{self.title} forks from the tale at entry {self.at}. {dice}"


class BeginFork(Command, tag="begin_fork"):
    """Part from the original session. With no `seed`, the dice stay the same: a rehearsal."""

    by = HOST_ONLY

    title: Name
    seed: Text | None = None
    taken_down: tuple[int, ...] = ()
    """The shared entries whose messages the original took down later."""

    def decide(self, now: Decision) -> None:
        now.emit(Forked(proper(self.title, "session"), now.state.seq, self.seed is None))
        for entry in self.taken_down:
            now.emit(TakenDown(entry, now.seat.who), to=Audience(gm=False))
        if self.seed is not None:
            begin_epoch(now, self.seed)
