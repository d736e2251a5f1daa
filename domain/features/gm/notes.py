"""Private notes. A player's are their own; the GMs share theirs."""

from collections.abc import Mapping
from typing import Annotated, Any

from tabletale.domain.features.table.kept_records import Bin, written
from tabletale.domain.features.table.macros import MACROS
from tabletale.domain.kernel.audience import GM, Seat, alone
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import Choices, Command, Name, Text
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Register, State, without
from tabletale.domain.kernel.view import View, section

_LABEL_LENGTH = 40


class Note(Record):
    text: str
    owner: str
    """A player's seat, or `gm`."""


NOTES = Register("notes", "table", Note)


def _opening(note: Note) -> str:
    return " ".join(note.text.split())[:_LABEL_LENGTH].rstrip()


class _NoteBin(Bin[Note]):
    noun = "note"
    unique_names = False

    def kept(self, state: State, owner: str) -> Mapping[str, Note]:
        return {id: note for id, note in NOTES.of(state).items() if note.owner == owner}

    def keep(self, state: State, owner: str, id: str, value: Note) -> State:
        return NOTES.set(state, id, value)

    def label(self, id: str, value: Note) -> str:
        return _opening(value)


_BIN = _NoteBin(Note)
_BIN_VIEW = _BIN.section()


def _notes_of(state: State, seat: Seat) -> dict[str, Note]:
    """A co-GM has the GMs' notes, and still reads those from their time as a player."""
    owners = _BIN.owner(seat), seat.id
    return {id: note for id, note in NOTES.of(state).items() if note.owner in owners}


def without_private_notes(state: State, seat: Seat) -> State:
    """The state for a GM who views as this seat: without the seat's private notes or macros."""
    if seat.is_owner:
        return state
    for part in catalogue(state.ruleset).parts.values():
        if isinstance(part, Bin) and seat.id in part.of(state):
            state = part.put(state, without(part.of(state), seat.id))
    shared = _BIN.kept(state, _BIN.owner(seat)) if seat.is_gm else NOTES.empty
    return MACROS.put(NOTES.put(state, shared), MACROS.empty)


def _openings(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return {id: _opening(note) for id, note in _notes_of(state, seat).items()}


def _find_note(now: Decision, typed: str) -> str:
    """Finds a note by its first words, its id, or its number in the list."""
    openings = _openings(now.state, now.seat, {})
    numbers = {str(number): id for number, id in enumerate(openings, 1)}
    id = numbers.get(typed) or find(typed[:_LABEL_LENGTH], openings, "note")
    if NOTES.of(now.state)[id].owner != _BIN.owner(now.seat):
        message = "That note is private, so it stays as it is until you are a player again."
        raise Refusal("forbidden", message)
    return id


def _record(now: Decision, id: str, event: Event) -> None:
    _BIN.emit(now, id, event, to=GM if now.seat.is_gm else alone(now.seat))


NoteName = Annotated[Name, Choices(_openings)]


class Noted(Event, tag="noted"):
    id: str
    note: Note

    def evolve(self, state: State) -> State:
        return NOTES.set(state, self.id, self.note)

    def tell(self) -> str:
        return f"Noted: {self.note.text}"


class NoteForgotten(Event, tag="note_forgotten"):
    id: str

    def evolve(self, state: State) -> State:
        return NOTES.remove(state, self.id)

    def tell(self) -> str:
        return "The note is removed."


class TakeNote(Command, tag="note"):
    """Keep a private note. No GM is shown a player's, though the owner's complete log holds it."""

    lines = ("note <text...>", "rewrite note <note> as <text...>")
    while_paused = True

    text: Text
    note: NoteName = ""

    def decide(self, now: Decision) -> None:
        note = Note(written(self.text, "note"), _BIN.owner(now.seat))
        id = _find_note(now, self.note) if self.note else now.new_id("n")
        _record(now, id, Noted(id, note))


class ForgetNote(Command, tag="forget_note"):
    """Remove one of your notes, by its number or its first words. `restore note` undoes it."""

    lines = ("forget note <note>",)
    while_paused = True

    note: NoteName

    def decide(self, now: Decision) -> None:
        id = _find_note(now, self.note)
        _record(now, id, NoteForgotten(id))

    @classmethod
    @reads(NOTES)
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(_notes_of(state, seat))


@section("notes", NOTES, per="seat")
def _view(state: State, seat: Seat) -> View:
    return {id: {"text": note.text} for id, note in _notes_of(state, seat).items()}
