"""What handouts, encounters, bookmarks, notes and macros share: names, a limit, and a bin.

Undo leaves these alone. So whatever is forgotten or written over goes to its owner's bin, from
which `restore` brings it back.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Generic, Protocol, TypeVar

from msgspec.structs import astuple

from tabletale.domain.kernel.audience import GM, Audience, Seat, alone
from tabletale.domain.kernel.beats import Aside, Beat
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import Choices, Command, Name
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part, Register, State, without
from tabletale.domain.kernel.view import Section, View, section

T = TypeVar("T")
R = TypeVar("R", bound=Record)

MAX_KEPT = 5000
MAX_BINNED = 200
"""Versions of each kind, for each owner. Past it, the oldest is dropped."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Version(Record, Generic[T]):
    """What the thing `id` was, until entry `seq` removed it or wrote over it."""

    id: str
    name: str
    seq: int
    value: T

    def view(self) -> View:
        return {"name": self.name, "seq": self.seq}


class Bin(Part[Mapping[str, Mapping[str, Version[T]]]]):
    """The earlier versions of one kind of record, by owner, in the order of restoring.

    A kind subclasses this, and makes every change through `emit`.
    """

    noun: str
    limit = MAX_KEPT
    unique_names = True

    def __init__(self, value: type[T]) -> None:
        shape = dict[str, dict[str, Version[value]]]  # type: ignore[valid-type]
        super().__init__(f"binned_{self.noun}s", "table", shape, {})

    def kept(self, state: State, owner: str) -> Mapping[str, T]:
        """The owner's current records, by id."""
        raise NotImplementedError

    def keep(self, state: State, owner: str, id: str, value: T) -> State:
        """The state with this record put back among the owner's."""
        raise NotImplementedError

    def label(self, id: str, value: Any) -> str:
        name: str = value.name
        return name

    def owner(self, seat: Seat) -> str:
        return "gm" if seat.is_gm else seat.id

    def id_named(self, state: State, owner: str, name: str) -> str | None:
        kept, key = self.kept(state, owner).items(), key_of(name)
        return next((id for id, value in kept if key_of(self.label(id, value)) == key), None)

    def id_for(self, now: Decision, name: str) -> str:
        """The id of the record with this name, which will be replaced, or else a new id."""
        return self.id_named(now.state, self.owner(now.seat), name) or now.new_id(self.noun[0])

    def emit(self, now: Decision, id: str, event: Event, to: Audience) -> None:
        """Emits an event that adds, changes or removes `id`, and bins what that would lose."""
        owner = self.owner(now.seat)
        kept = self.kept(now.state, owner)
        if id not in kept and len(kept) >= self.limit:
            raise self._full()
        after = self.kept(event.evolve(now.state), owner)
        if id not in kept or after.get(id) == kept[id]:
            now.emit(event, to)
            return
        version, name = f"v{now.seq}", self.label(id, kept[id])
        now.emit(Binned(self.noun, owner, id, version), to=alone(now.seat))
        now.emit(event, to)
        now.emit(Restorable(self.noun, name, version, id in after), to=alone(now.seat))

    def _full(self) -> Refusal:
        message = f"There is room for {self.limit:,}. Make some with: /forget {self.noun}"
        return Refusal("too_many", message)

    def versions(self, state: State, owner: str) -> Mapping[str, Version[T]]:
        return self.of(state).get(owner, {})

    def holding(self, state: State, owner: str, versions: Mapping[str, Version[T]]) -> State:
        if len(versions) > MAX_BINNED:
            versions = without(versions, min(versions, key=lambda key: versions[key].seq))
        return self.put(state, {**self.of(state), owner: versions})

    def version_of(self, state: State, owner: str, id: str) -> Version[T]:
        value = self.kept(state, owner)[id]
        return Version(id, self.label(id, value), state.seq + 1, value)

    def section(self) -> Section:
        def view(state: State, seat: Seat) -> View | None:
            versions = self.versions(state, self.owner(seat)).items()
            return {key: each.view() for key, each in versions} or None

        return section(self.name, self, per="seat")(view)


class GmBin(Bin[R]):
    """The bin of a register that is the GMs' alone to change."""

    called = ""
    """What a sentence calls one of its records, where the `noun` that is typed would mislead."""

    def __init__(self, noun: str, register: Register[R], record: type[R]) -> None:
        self.noun, self._register = noun, register
        super().__init__(record)

    def kept(self, state: State, owner: str) -> Mapping[str, R]:
        return self._register.of(state)

    def keep(self, state: State, owner: str, id: str, value: R) -> State:
        return self._register.set(state, id, value)

    def adopt(
        self, now: Decision, records: Iterable[R], earlier: Iterable[R] = ()
    ) -> list[tuple[str, R]]:
        """An id for each of many records, for the caller to emit. Namesakes go to the bin.

        Given the `earlier` forms of the records, only what has changed since overrides the GM's
        edits. One that the GM has forgotten stays so unless it has changed, and its id is empty.
        """
        kept = self._register.of(now.state)
        namesakes, forms = self._by_identity(kept.items()), self._by_identity(enumerate(earlier))
        adopted = []
        lost: dict[bool, list[str]] = {False: [], True: []}
        for record in records:
            key = self.identity(record)
            id, current = namesakes[key].popleft() if namesakes[key] else ("", None)
            _, old = forms[key].popleft() if forms[key] else (0, None)
            if id and (record := _merged(current, old, record)) != current:
                self.save(now, id)
                lost[old is not None].append(self.label(id, current))
            adopted.append((id or ("" if old == record else now.new_id(self.noun[0])), record))
        if len(kept.keys() | {id for id, _ in adopted if id}) > self.limit:
            raise self._full()
        if any(lost.values()):
            now.emit(
                Overwritten(self.called or self.noun, tuple(lost[False]), tuple(lost[True])), to=GM
            )
        return adopted

    def _by_identity(self, pairs: Iterable[tuple[T, R]]) -> dict[object, deque[tuple[T, R]]]:
        found: dict[object, deque[tuple[T, R]]] = defaultdict(deque)
        for pair in pairs:
            found[self.identity(pair[1])].append(pair)
        return found

    def identity(self, record: R) -> object:
        """What two records share if one is to replace the other."""
        return key_of(self.label("", record))

    def save(self, now: Decision, id: str) -> None:
        """Bins a record without a word, as one of many that this entry replaces."""
        now.emit(Binned(self.noun, "gm", id, now.new_id("v")), to=GM)


def _merged(current: Any, old: Any, new: R) -> R:
    """`current`, with whatever differs between `old` and `new`."""
    if not (isinstance(new, Record) and type(current) is type(old) is type(new)):
        return current if old == new else new
    fields = zip(astuple(current), astuple(old), astuple(new), strict=True)
    merged = (_merged(*each) for each in fields)
    return replace(new, **dict(zip(new.__struct_fields__, merged, strict=True)))


def _bin(state: State, noun: str) -> Bin[Any]:
    found = catalogue(state.ruleset).parts[f"binned_{noun}s"]
    assert isinstance(found, Bin)
    return found


class Binned(Event, tag="binned"):
    """Saves `id` in the bin. It comes before the event that removes or overwrites it."""

    noun: str
    owner: str
    id: str
    version: str

    def evolve(self, state: State) -> State:
        bin = _bin(state, self.noun)
        latest = {self.version: bin.version_of(state, self.owner, self.id)}
        return bin.holding(state, self.owner, {**latest, **bin.versions(state, self.owner)})


class Overwritten(Event, tag="overwritten"):
    """A pack has replaced the GM's `own` records of these names, and those of `earlier` packs."""

    noun: str
    own: tuple[str, ...]
    earlier: tuple[str, ...]


class Restorable(Event, tag="restorable"):
    """Tells the seat how to restore what it has just removed or overwritten."""

    noun: str
    name: str
    version: str
    replaced: bool

    def tell(self) -> str:
        typed = self.name if re.fullmatch(r"\w+( \w+)*", self.name) else self.version
        what = f"the earlier {self.noun}" if self.replaced else "it"
        return f"To bring {what} back: /restore {self.noun} {typed}"

    def on_card(self) -> Iterator[Beat]:
        yield Aside(self.tell())


class Recovered(Event, tag="recovered"):
    """Restores `version` as the record `id`. What that replaces is binned as `displaced`."""

    noun: str
    owner: str
    id: str
    name: str
    version: str
    displaced: str = ""

    def evolve(self, state: State) -> State:
        bin = _bin(state, self.noun)
        versions = bin.versions(state, self.owner)
        rest = without(versions, self.version)
        if self.displaced:  # Last, so that restoring again goes further back.
            rest[self.displaced] = bin.version_of(state, self.owner, self.id)
        state = bin.keep(state, self.owner, self.id, versions[self.version].value)
        return bin.holding(state, self.owner, rest)

    def tell(self) -> str:
        also = " The one that it replaces can be restored in turn." if self.displaced else ""
        return f'The {self.noun} "{self.name}" is back as it was.{also}'


def _bins(ruleset: str) -> list[Bin[Any]]:
    return [part for part in catalogue(ruleset).parts.values() if isinstance(part, Bin)]


def _nouns(state: State, seat: Seat, given: object = None) -> dict[str, str]:
    """The kinds of which this seat has something in the bin."""
    bins = _bins(state.ruleset)
    return {bin.noun: bin.noun for bin in bins if bin.versions(state, bin.owner(seat))}


def _bin_named(state: State, seat: Seat, typed: str) -> Bin[Any]:
    return _bin(state, find(typed, _nouns(state, seat), "thing to restore"))


def _versions(state: State, seat: Seat, given: Mapping[str, Any]) -> dict[str, str]:
    bin = _bin_named(state, seat, given.get("what", ""))
    return names_in(bin.versions(state, bin.owner(seat)))


class Restore(Command, tag="restore"):
    """Bring back something that was forgotten or written over, such as a handout or a note.

    With no name, it is the last of that kind. Restoring a name again goes one version further back.
    """

    lines = ("restore <what> [name]",)
    while_paused = True

    what: Annotated[Name, Choices(_nouns)]
    name: Annotated[Name, Choices(_versions)] = ""

    def decide(self, now: Decision) -> None:
        if not _nouns(now.state, now.seat):
            raise Refusal("not_found", "Nothing of yours has been forgotten or written over.")
        bin = _bin_named(now.state, now.seat, self.what)
        owner = bin.owner(now.seat)
        versions = bin.versions(now.state, owner)
        names = names_in(versions)
        key = find(self.name, names, f"{bin.noun} to restore") if self.name else next(iter(names))
        namesake = bin.id_named(now.state, owner, names[key]) if bin.unique_names else None
        id = namesake or versions[key].id
        displaced = f"v{now.seq}" if id in bin.kept(now.state, owner) else ""
        now.emit(Recovered(bin.noun, owner, id, names[key], key, displaced), to=alone(now.seat))

    @classmethod
    @reads(_bins)
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(_nouns(state, seat))


def names_in(kept: Mapping[str, Named]) -> dict[str, str]:
    return {id: each.name for id, each in kept.items()}


def written(text: str, noun: str) -> str:
    if words := text.strip():
        return words
    raise Refusal("empty", f"The {noun} needs some text.")
