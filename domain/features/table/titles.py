"""The host gives the session another title."""

from tabletale.domain.features.table.open_session import TITLE
from tabletale.domain.kernel.command import HOST_ONLY, Command, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import proper
from tabletale.domain.kernel.state import State


class Retitled(Event, tag="retitled"):
    title: str

    def evolve(self, state: State) -> State:
        return TITLE.put(state, self.title)

    def tell(self) -> str:
        return f"This tale is now called {self.title}."


class Retitle(Command, tag="retitle"):
    """Give the session another title."""

    by = HOST_ONLY

    title: Name

    def decide(self, now: Decision) -> None:
        now.emit(Retitled(proper(self.title, "session")))
