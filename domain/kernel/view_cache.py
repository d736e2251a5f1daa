"""The sections of one session's views, kept from state to state and shared by its seats."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.derived import Derived, DerivedRows, Input, Memo
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import WATCHERS, Personal, Section, Shown, View

_NOTHING = Shown()


class Change(NamedTuple):
    """A section, or one row of it, that was built again."""

    path: tuple[str, ...]
    old: Shown | Personal
    new: Shown | Personal


class _Step(NamedTuple):
    value: Derived[Any]
    reads: frozenset[str]
    source: str
    """Empty unless it has rows."""
    path: tuple[str, ...]
    """Empty unless it is a section."""


class ViewCache:
    """One thread uses it. What it gives out is shared, and must never be changed."""

    def __init__(self, ruleset: str, sections: Sequence[Section]) -> None:
        self._steps = _plan(ruleset, tuple(sections))
        self._values: dict[str, Any] = {}
        """The parts of the state, and all that is derived from them."""
        self._inputs = State(ruleset, table=self._values, game=self._values)
        self._memos: dict[tuple[str, str], Memo] = {}
        self._state: State | None = None

    def move_to(self, state: State, seats: tuple[Seat, ...]) -> list[Change]:
        """Rebuilds what this state or these seats make stale. If a section raises, the cache
        starts afresh at the next call."""
        values = self._values
        if state is self._state and values[WATCHERS.name] == seats:
            return []
        last, self._state = self._state, None
        if last is None:
            values.clear()
            self._memos.clear()
        before = self._take_parts(last or State(state.ruleset), state)
        if values.get(WATCHERS.name) != seats:
            before[WATCHERS.name], values[WATCHERS.name] = values.get(WATCHERS.name), seats
        changes: list[Change] = []
        stale_rows: dict[str, list[str]] = {}
        dirty = set(before)
        for value, reads, source, path in self._steps if dirty or not last else ():
            rebuild = not last or not dirty.isdisjoint(reads)
            if not rebuild and source not in dirty:
                continue
            old = values.get(value.name)
            if isinstance(value, DerivedRows):
                records = value.source.of(self._inputs)
                if rebuild:
                    keys = [*{**records, **(old or {})}]
                elif source in stale_rows:
                    keys = stale_rows[source]
                else:
                    keys = stale_rows[source] = _differing(before[source] or {}, records)
                new, keys = self._rows(value, records, old or {}, keys)
                if last and not keys:
                    continue
                stale_rows[value.name] = keys
                if path and last:
                    changes += [
                        Change((*path, key), old.get(key, _NOTHING), new.get(key, _NOTHING))  # type: ignore[union-attr]
                        for key in keys
                    ]
            else:
                new = value.build(self._inputs)
                if last and new == old:
                    continue
                if path and last:
                    changes.append(Change(path, old, new))  # type: ignore[arg-type]
            before[value.name], values[value.name] = old, new
            dirty.add(value.name)
        self._state = state
        return changes

    def view(self, seat: Seat) -> View:
        """Of the last state, for one of the seats that were given with it."""
        view: View = {}
        for value, _, source, path in self._steps:
            if path:
                built = self._values[value.name]
                if source:
                    rows = ((key, row.to(seat)) for key, row in built.items())
                    holder_of(view, (*path, "")).update(row for row in rows if row[1] is not None)
                elif (shown := built.to(seat)) is not None:
                    holder_of(view, path)[path[-1]] = shown
        return view

    def see(self, state: State, seat: Seat) -> View:
        """For one seat that follows a log by itself."""
        self.move_to(state, (seat,))
        return self.view(seat)

    def _take_parts(self, last: State, state: State) -> dict[str, Any]:
        """Notes the parts that are other objects now, and gives what each was."""
        values, before = self._values, {}
        for old, new in (last.table, state.table), (last.game, state.game):
            if old is not new:
                for name, part in new.items():
                    if old.get(name, _NOTHING) is not part:
                        before[name], values[name] = values.get(name), part
                for name in old.keys() - new.keys():
                    before[name] = values.pop(name)
        return before

    def _rows(
        self,
        value: DerivedRows[Any],
        records: Mapping[str, Any],
        old: Mapping[str, Any],
        keys: Iterable[str],
    ) -> tuple[Mapping[str, Any], list[str]]:
        """Builds the rows of these keys. Gives all the rows, and the keys of those that changed."""
        changed = {}
        for key in keys:
            memo, row = Memo(self._memos.pop((value.name, key), None)), None
            if key in records:
                row = value.build_row(self._inputs, records[key], memo)
                if memo.results:
                    self._memos[value.name, key] = memo.finish()
            if row != old.get(key):
                changed[key] = row
        if not changed:
            return old, []
        new = {**old, **changed}
        if len(new) != len(old) or None in changed.values():
            new = {key: new[key] for key in records if new.get(key) is not None}
        return new, [*changed]


def holder_of(view: View, path: Sequence[str]) -> View:
    """The map that holds the last key of the path. Any that is missing on the way is made."""
    for key in path[:-1]:
        view = view.setdefault(key, {})
    return view


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    keys = [key for key, each in new.items() if (was := old.get(key)) is not each and was != each]
    return keys + [key for key in old if key not in new]


@cache
def _plan(ruleset: str, sections: tuple[Section, ...]) -> list[_Step]:
    """All that the sections are made of, each after its own inputs."""
    paths = {each.value.name: tuple(each.name.split(".")) for each in sections}
    steps: dict[str, _Step] = {}

    def add(value: Input) -> None:
        if isinstance(value, Derived) and value.name not in steps:
            inputs = value.inputs(ruleset)
            source = [value.source] if isinstance(value, DerivedRows) else []
            for each in (*source, *inputs):
                add(each)
            reads = frozenset(each.name for each in inputs)
            name = source[0].name if source else ""
            steps[value.name] = _Step(value, reads, name, paths.get(value.name, ()))

    for each in sections:
        add(each.value)
    return list(steps.values())
