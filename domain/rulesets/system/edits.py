"""Writing on a sheet during play: its fields, and in an open system, new fields and bars."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from tabletale.domain.features.characters.ownership import may_write_on_sheets, require_may_write
from tabletale.domain.features.turns.moves import Move, actor_for
from tabletale.domain.kernel.audience import GM, Seat, Who
from tabletale.domain.kernel.command import Choices, Count, Modifier, Name, Text
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.option import SETTINGS
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, Pool
from tabletale.domain.model.health import damage, heal
from tabletale.domain.model.packs import LAYERS, content_of
from tabletale.domain.rulesets.system.acting import settle
from tabletale.domain.rulesets.system.book import Book, book_of
from tabletale.domain.rulesets.system.changes import Marked, may_know, write
from tabletale.domain.rulesets.system.format import LIMIT, Field
from tabletale.domain.rulesets.system.formulas import TAKEN, Secrecy
from tabletale.domain.rulesets.system.numbers import Numbers, own_values
from tabletale.domain.rulesets.system.values import (
    Stored,
    label_of,
    range_of,
    read_number,
    read_value,
    stored,
    whole,
)

MAX_OWN = 100
"""The fields and bars that can be added to one sheet."""


def field_hint(id: str, field: Field) -> str:
    """Its label, with what it takes."""
    low, high = range_of(field)
    takes = ", ".join(field.among[:12]) + ", …" * (len(field.among) > 12)
    if field.true_kind == "tick":
        takes = "yes or no"
    elif field.true_kind in ("number", "track") and low > -LIMIT and high < LIMIT:
        takes = f"{low} to {high}"
    return label_of(id, field) + f" ({takes})" * bool(takes)


def own_name(book: Book, typed: str) -> str:
    id = key_of(typed)
    if not id.replace("-", "_").isidentifier():
        raise Refusal("bad_name", "A name starts with a letter, and has only letters and digits.")
    if id in TAKEN or id in book.lines or id in book.system.shared:
        raise Refusal("name_taken", f"The name {typed} has a meaning already. Pick another.")
    return id


def read_own(name: str, value: int | str) -> Stored:
    return str(value) if whole(str(value)) is None else read_number(label_of(key_of(name)), value)


def editable(state: State, seat: Seat, character: Character) -> dict[str, str]:
    if not may_write_on_sheets(state, seat):
        return {}
    book = book_of(state)
    fields = {id: field for id, field in book.fields.items() if field.is_for(character)}
    ids = [id for id, field in fields.items() if seat.is_gm or field.editor == "owner"]
    ids += [
        id
        for id in character.pools
        if seat.is_gm or id not in book.pools or book.pools[id].edit == "owner"
    ]
    return {id: book.label(id) for id in (*ids, *own_values(Numbers(book, character)))}


def _names(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return editable(state, seat, actor_for(state, seat, given.get("actor", "")))


def _find(now: Decision, actor: Character, typed: str) -> str:
    book, names, id = book_of(now.state), editable(now.state, now.seat, actor), key_of(typed)
    if id in book.derived:
        raise Refusal("derived", f"{book.label(id)} is worked out by the system.")
    if id in book.fields and not book.fields[id].is_for(actor):
        raise Refusal("not_found", f"{actor.name}'s sheet has no {book.label(id)}.")
    if id not in names and (id in book.fields or id in actor.pools):
        raise Refusal("forbidden", f"Only the GM changes {book.label(id)}.")
    return id if id in names else find(typed, names, "field")


def _store(now: Decision, actor: Character, values: dict[str, Stored]) -> None:
    """Health goes by damage and healing, so that the rules for those apply."""
    gain = int(values.pop("health", actor.health.now)) - actor.health.now
    told = len(now.events)
    write(now, actor.id, values)
    if not gain and told == len(now.events):
        raise Refusal("already_so", "That would change nothing.")
    if gain > 0:
        heal(now, actor.id, gain)
    damage(now, actor.id, -gain)
    settle(now, actor.id)


class Writing(Move, kw_only=True):
    downtime = True

    def decide(self, now: Decision) -> None:
        require_may_write(now.state, now.seat)
        super().decide(now)

    @classmethod
    @reads(SETTINGS)
    def offered(cls, state: State, seat: Seat) -> bool:
        return may_write_on_sheets(state, seat)


class Mark(Writing, tag="mark_sheet"):
    """Write on your sheet: `mark bonds="Owes Ben a life"`. The GM can, `as` anyone."""

    lines = ("mark [values=]",)

    values: Annotated[dict[Name, Modifier | Text], Meta(max_length=50), Choices(_names)] = {}

    def act(self, now: Decision, actor: Character) -> None:
        book, values = book_of(now.state), dict[str, Stored]()
        for typed, value in self.values.items():
            id = _find(now, actor, typed)
            if id in actor.pools:
                values[id] = read_number(book.label(id), value, 0, actor.pools[id].max)
            elif field := book.fields.get(id):
                values[id] = read_value(id, field, value, content_of(now.state), typed=True)
            else:
                values[id] = (
                    read_number(book.label(id), value) if id in actor.scores else str(value)
                )
        _store(now, actor, values)


class Adjust(Writing, tag="adjust"):
    """Add to a pool or a number on your sheet, or take from it: `adjust mana -3`."""

    lines = ("adjust <what> [by] <amount>",)

    what: Annotated[Name, Choices(_names)]
    amount: Modifier

    def act(self, now: Decision, actor: Character) -> None:
        book, id = book_of(now.state), _find(now, actor, self.what)
        field, pool = book.fields.get(id), actor.pools.get(id)
        was = pool.now if pool else stored(actor, id, field) if field else actor.scores.get(id, "")
        if isinstance(was, str):
            raise Refusal("bad_value", f"{book.label(id)} is not a number. Use: /mark {id}=...")
        low, high = (0, pool.max) if pool else range_of(field or Field())
        wanted = max(0, was + self.amount) if id == "health" else was + self.amount
        _store(now, actor, {id: read_number(book.label(id), wanted, low, high)})


class SheetShaped(Event, tag="sheet_shaped"):
    who: Who
    name: str
    value: int | str | None = None
    """None once it is erased."""
    bar: bool = False

    def tell(self) -> str:
        if self.value is None:
            return f"{self.name} is erased from {self.who}'s sheet."
        has = f"a bar of {self.value} for {self.name}" if self.bar else f"{self.name}: {self.value}"
        return f"{self.who} now has {has}."


class Shaping(Writing, kw_only=True):
    name: Name

    def checked(self, now: Decision, actor: Character) -> str:
        book = book_of(now.state)
        if not book.system.open:
            message = f"In {book.system.title} a sheet has the system's fields. Use: /mark"
            raise Refusal("fixed_sheet", message)
        id, own = own_name(book, self.name), own_values(Numbers(book, actor))
        if id not in own and len(own) >= MAX_OWN:
            raise Refusal("too_many", f"A sheet holds {MAX_OWN} of its own. Try: /erase field NAME")
        return id

    def shape(self, now: Decision, actor: Character, marked: Marked, told: SheetShaped) -> None:
        now.emit(marked, to=GM)
        now.emit(told, may_know(now.state, actor, Secrecy.NUMBERS))
        settle(now, actor.id)

    @classmethod
    @reads(LAYERS)
    def open_to(cls, state: State, actor: Character) -> bool:
        return book_of(state).system.open


class AddField(Shaping, tag="add_field"):
    """Put a number or some text on your sheet: `field luck 3`. Then `roll d20 + @luck`.

    It needs a system whose sheets are open, such as `free`.
    """

    lines = ("field <name> is <value>", "field <name> <number>", "field <name> <value>")

    value: Modifier | Name = ""
    number: Modifier | None = None
    """The value, where the name has several words: `field hit points 12`."""

    def act(self, now: Decision, actor: Character) -> None:
        if (self.number is None) == (self.value == ""):
            raise Refusal("bad_command", f"Give it one value, as in: /field {self.name} 3")
        given = self.value if self.number is None else self.number
        if key_of(self.name) in book_of(now.state).fields:
            Mark(values={self.name: given}).act(now, actor)
            return
        id = self.checked(now, actor)
        if id in actor.pools or id in book_of(now.state).pools:
            message = f"{label_of(id)} is a bar. Use: /bar {id} 20, or: /adjust {id} -1"
            raise Refusal("name_taken", message)
        value = read_own(id, given)
        scores, labels = ({id: value}, {}) if isinstance(value, int) else ({}, {id: value})
        marked = Marked(actor.id, scores, labels, erased=(id,))
        self.shape(now, actor, marked, SheetShaped(actor.who, label_of(id), value))


class AddBar(Shaping, tag="add_bar"):
    """Put a bar on your sheet, or resize one: `bar mana 10`, `bar health 30`.

    It needs a system whose sheets are open, such as `free`.
    """

    lines = ("bar <name> <size>",)

    size: Count

    def act(self, now: Decision, actor: Character) -> None:
        id = self.checked(now, actor)
        marked = Marked(actor.id, {id: self.size})
        if id not in actor.pools:
            marked = Marked(actor.id, marked.scores, {}, {id: Pool(self.size, self.size)}, (id,))
        self.shape(now, actor, marked, SheetShaped(actor.who, label_of(id), self.size, bar=True))


def _own(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    actor = actor_for(state, seat, given.get("actor", ""))
    return {id: label_of(id) for id in own_values(Numbers(book_of(state), actor))}


class EraseField(Shaping, tag="erase_field"):
    """Take a field or a bar that was added off your sheet."""

    lines = ("erase field <name>", "erase bar <name>")

    name: Annotated[Name, Choices(_own)]

    def act(self, now: Decision, actor: Character) -> None:
        id = find(self.name, _own(now.state, now.seat, {"actor": actor.id}), "added field")
        self.shape(now, actor, Marked(actor.id, erased=(id,)), SheetShaped(actor.who, label_of(id)))
