"""All that a live session knows of the world. The server is one world; a simulator is another."""

from collections.abc import Callable
from typing import Literal, Protocol, TypeVar

from tabletale.data.store.commits import Done
from tabletale.data.store.interface import Store
from tabletale.data.store.records import Append, Snapshot
from tabletale.protocol.codecs import Codec
from tabletale.server.tally import Tally

T = TypeVar("T")
Pace = Literal["quick", "slow", "heavy"]
"""Of blocking work: a look-up; something long that play waits for, such as loading a session or a
pack, or a rewind; or a long read that only its asker waits for."""


class Listener(Protocol):
    """One socket. No method blocks or raises, or calls back into the session before it returns."""

    @property
    def codec(self) -> Codec: ...

    def send(self, *frames: bytes) -> None:
        """Writes encoded frames, in order. A listener that has fallen behind cuts itself off."""

    def answered(self) -> None:
        """The session is done with one of the frames that came from here."""

    def take_uploads(self, allowed: bool) -> None:
        """Whether frames of a GM's size may come from here. At first they may not."""

    def when_drained(self, then: Callable[[], None]) -> None:
        """Calls `then` once what was sent is on its way, unless the socket closes first."""

    def close(self, *, come_back: bool) -> None:
        """Closes after what was sent. The session has already forgotten this listener."""


class Runtime(Protocol):
    """The clock, the writer and the worker threads. Callbacks come later, and one at a time."""

    @property
    def tally(self) -> Tally: ...

    def now(self) -> int:
        """Milliseconds since 1970, UTC."""

    def later(self, seconds: float, then: Callable[[], None]) -> None: ...

    def commit(self, append: Append, done: Done) -> None: ...

    def save(self, snapshot: Snapshot) -> None:
        """Stores it some time, or never."""

    def write_and_wait(self, job: Callable[[Store], T]) -> T:
        """For `offload`ed work: any write but an append. Play waits for it, so keep it short."""

    def offload(
        self, work: Callable[[], T], done: Callable[[T | Exception], None], *, pace: Pace = "quick"
    ) -> None:
        """Does blocking work away from live play. Work of one pace never waits for another's."""
