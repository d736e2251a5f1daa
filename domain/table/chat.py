"""Talk. It lives in the log alone, and leaves the state as it was."""

from tabletale.domain.kernel.audience import Who, gm_and
from tabletale.domain.kernel.command import Command, Text
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.table.seats import SeatName, find_seat


class Said(Event, tag="said"):
    by: Who
    words: str

    def tell(self) -> str:
        return f"{self.by}: {self.words}"


class Whispered(Event, tag="whispered"):
    by: Who
    to: Who
    words: str

    def tell(self) -> str:
        return f"{self.by} whispers to {self.to}: {self.words}"


def spoken(text: str) -> str:
    if words := text.strip():
        return words
    raise Refusal("empty", "There is nothing to say.")


class Say(Command, tag="say"):
    """Say something to the whole table."""

    lines = ("say <text...>",)

    text: Text

    def decide(self, now: Decision) -> None:
        now.emit(Said(now.seat.who, spoken(self.text)))


class Whisper(Command, tag="whisper"):
    """Say something to one seat. The GM, who keeps the log, can read it too."""

    lines = ("whisper <to> <text...>", "w <to> <text...>")

    to: SeatName
    text: Text

    def decide(self, now: Decision) -> None:
        listener = find_seat(now.state, self.to)
        whispered = Whispered(now.seat.who, listener.who, spoken(self.text))
        now.emit(whispered, to=gm_and(now.seat.id, listener.id))
