"""Making a hero, by the system's fields and its `creation`."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.features.characters.heroes import blank_hero, welcome_hero
from tabletale.domain.features.characters.preview import SKETCH, preview_of
from tabletale.domain.kernel.audience import Seat, Who
from tabletale.domain.kernel.beats import Beat, Sum
from tabletale.domain.kernel.command import Choices, Command, Modifier, Name, Query, Request, Text
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.packs import content_of
from tabletale.domain.rulesets.system.book import Book, book_of
from tabletale.domain.rulesets.system.changes import may_know
from tabletale.domain.rulesets.system.edits import field_hint, own_name, read_own
from tabletale.domain.rulesets.system.kinds import with_values
from tabletale.domain.rulesets.system.numbers import Numbers
from tabletale.domain.rulesets.system.rolls import bound, roll_for
from tabletale.domain.rulesets.system.steps import ReadStep, steps_of
from tabletale.domain.rulesets.system.values import Stored, as_stored, read_number, read_value


def _open_to(book: Book, seat: Seat) -> list[str]:
    fields = {id: field for id, field in book.fields.items() if field.who != "monsters"}
    return [id for id, field in fields.items() if seat.is_gm or field.editor != "gm"]


def _fields(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    book = book_of(state)
    ids = () if book.system.open else _open_to(book, seat)  # Any name will do, so none is listed.
    return {id: field_hint(id, book.fields[id]) for id in ids if not book.fields[id].hide}


class FieldRolled(Event, tag="field_rolled"):
    who: Who
    field: str
    roll: Roll

    def tell(self) -> str:
        return f"{self.who}'s {self.field}: {self.roll.tell()}"

    def on_card(self) -> Iterator[Beat]:
        yield Sum(self.field, self.roll.tell(), (self.roll,))


class Plan(Request, kw_only=True):
    fields: Annotated[dict[Name, Modifier | Text], Meta(max_length=100), Choices(_fields)] = {}
    rolled: bool = False

    def given(self, state: State, seat: Seat) -> dict[str, Stored]:
        book, values = book_of(state), dict[str, Stored]()
        names = {id: book.label(id) for id in _open_to(book, seat)}
        for typed, value in self.fields.items():
            id = key_of(typed)
            if book.system.open and id in book.pools:
                values[id] = read_number(book.label(id), value, 1)
            elif id in book.formulas:
                raise Refusal("derived", f"{book.label(id)} is worked out by the system.")
            elif id in book.fields and book.fields[id].who == "monsters":
                raise Refusal("not_found", f"Only a monster has {book.label(id)}.")
            elif id in book.fields and id not in names:
                raise Refusal("forbidden", f"Only the GM sets {book.label(id)}.")
            elif book.system.open and id not in names:
                values[own_name(book, typed)] = read_own(typed, value)
            else:
                id = id if id in names else find(typed, names, "field")
                values[id] = read_value(id, book.fields[id], value, content_of(state), typed=True)
        return values

    def is_rolled(self, each: ReadStep) -> bool:
        return bool(each.step.roll) and (self.rolled or not (each.step.points or each.step.array))

    def review(
        self, state: State, seat: Seat
    ) -> tuple[dict[str, Stored], dict[str, int], list[str]]:
        """The values, with the rest of any array; the points left; and the rules that it breaks."""
        book, values = book_of(state), self.given(state, seat)
        steps = steps_of(book).all
        left, problems = {}, []
        if self.rolled and not any(each.step.roll for each in steps):
            problems.append("Nothing is rolled for a new hero in this system.")
        for each in steps:
            if not self.is_rolled(each) and (rest := each.unassigned(values)) is not None:
                ids = [id for id in each.fields if id not in values]
                values |= {i: as_stored(book.fields[i], n) for i, n in zip(ids, rest, strict=True)}
        numbers = Numbers(book, with_values(SKETCH, values))
        for each in steps:
            if self.is_rolled(each):
                if values.keys() & each.fields:
                    problems.append(f"{each.label}: these are rolled, so leave them out.")
            elif problem := each.problem(numbers, values):
                problems.append(problem)
            if each.step.points and not self.is_rolled(each) and each.unassigned(values) is None:
                left[each.label] = each.left(numbers)
            if not each.needs.value(numbers):
                problems.append(each.step.unless or f"{each.label} needs {each.step.needs}")
        return values, left, problems


class Create(Plan, Command, tag="create"):
    """Make a hero: `create Ana might=2`. `creation` lists the fields. Any left out has its default.

    `rolled` leaves the numbers to the dice, where the system allows that.
    """

    lines = ("create <name> [fields=]",)
    downtime = True

    name: Name

    def decide(self, now: Decision) -> None:
        book, blank = book_of(now.state), blank_hero(now, self.name)
        values, _, problems = self.review(now.state, now.seat)
        if problems:
            raise Refusal("illegal_character", " ".join(problems))
        for each in filter(self.is_rolled, steps_of(book).all):
            for id in each.fields:
                to = may_know(now.state, blank, max(book.secrecy(id), each.roll.own))
                dice = bound(each.roll, Numbers(book, with_values(blank, values)))
                roll = roll_for(now, dice, to).roll
                now.emit(FieldRolled(blank.who, book.label(id), roll), to)
                values[id] = as_stored(book.fields[id], roll.total)
        welcome_hero(now, with_values(blank, values))


class Preview(Plan, Query, tag="preview"):
    """See the hero that `create` would make, with the points left and any rule that it breaks."""

    lines = ("preview [name] [fields=]",)

    name: Name = ""

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        values, left, problems = self.review(state, seat)
        return preview_of(state, with_values(SKETCH, values), left, problems)
