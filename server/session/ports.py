"""All that a live session knows of the world. The server is one world; a simulator is another."""

from collections.abc import Callable
from typing import Protocol

from tabletale.protocol.codecs import Codec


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
