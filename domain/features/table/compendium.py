"""Searching all that the session's packs hold, and reading one entry whole.

The GM reads everything. A player reads the kinds that are public, and the entries for what their
own characters hold and bear, without the columns that are the GM's.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple

from tabletale.domain.features.table.stat_blocks import StatBlock
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.command import ANYONE, Amount, Choices, Name, Query
from tabletale.domain.kernel.content import Content, Kind, name_of, per_content
from tabletale.domain.kernel.names import Names, find, folded, key_of, matching, named
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present
from tabletale.domain.model.character import commanded_by
from tabletale.domain.model.packs import content_of

PAGE = 50

_INTO_PLAY = {
    "monsters": ("spawn", "monster", "spawn {}"),
    "items": ("grant", "item", "grant {} to NAME"),
    "materials": ("grant", "item", "grant {} to NAME"),
    "conditions": ("afflict", "condition", "afflict NAME with {}"),
    "spells": ("teach", "spell", "teach {} to NAME"),
    "heroes": ("pick", "hero", "pick {}"),
    "treasures": ("hoard", "treasure", "hoard {}"),
    "encounters": ("launch", "encounter", "launch {}"),
    "places": ("go_to", "place", "go to {}"),
    "people": ("bring", "who", "bring {}"),
    "handouts": ("show_handout", "handout", "show {}"),
    "tables": ("draw", "table", "draw {}"),
}
"""For each kind: the command that puts an entry into play, its field, and its line."""


class _Row(NamedTuple):
    key: str
    kind: str
    id: str
    words: str


def _row(content: Content, kind: Kind[Any], id: str, is_gm: bool) -> _Row:
    checkpoint()
    block = StatBlock(content, kind, id, is_gm)
    brief, key = block.brief(), folded(block.name)
    pairs = (f"\n{label}:{text}".replace(" ", "-") for label, text in brief.items())
    words = f"{key} {block.name} {block.description}{''.join(pairs)}\n"
    return _Row(key, kind.name, id, words.casefold().replace("_", "-"))


@cache
def _listing(kind: str, is_gm: bool) -> Callable[[Content], Names]:
    def names(content: Content) -> Names:
        entries = content.entries.get(kind, {}).items()
        return Names({id: name_of(id, e) for id, e in entries if is_gm or not _is_secret(e)})

    return per_content(names, kind)


def _is_secret(entry: object) -> bool:
    """A system's spell may be, or may be for monsters alone."""
    return bool(getattr(entry, "secret", False)) or getattr(entry, "who", "") == "monsters"


@cache
def _index(kind: Kind[Any], is_gm: bool) -> Callable[[Content], list[_Row]]:
    def rows(content: Content) -> list[_Row]:
        return sorted(_row(content, kind, id, is_gm) for id in _listing(kind.name, is_gm)(content))

    return per_content(rows, kind.name)


def _held(state: State, seat: Seat) -> Iterator[tuple[str, str, str]]:
    """The kind, id and name of all that the seat's characters have, and know for what it is."""
    for character in commanded_by(state, seat):
        yield from (("conditions", id, each.name) for id, each in character.conditions.items())
        for item in character.goods.items.values():
            is_material = item.kind == "material" and item.ref in _of(state, "materials")
            if item.is_known_to(character.id):
                yield "materials" if is_material else "items", item.ref, item.name


def _of(state: State, kind: str) -> Mapping[str, Any]:
    return content_of(state).entries.get(kind, {})


def _readable(state: State, seat: Seat, kind: Kind[Any]) -> Mapping[str, str]:
    """The names, by id, of the entries that this seat may read."""
    if seat.is_gm or kind.public:
        return _listing(kind.name, seat.is_gm)(content_of(state))
    entries = _of(state, kind.name)
    return {
        id: name
        for its_kind, id, name in _held(state, seat)
        if its_kind == kind.name and id in entries and name == name_of(id, entries[id])
    }


def _rows(state: State, seat: Seat, kind: Kind[Any]) -> list[_Row]:
    content = content_of(state)
    if seat.is_gm or kind.public:
        return _index(kind, seat.is_gm)(content)
    return sorted(_row(content, kind, id, False) for id in _readable(state, seat, kind))


def _kinds(state: State, seat: Seat, given: Any = None) -> dict[str, str]:
    kinds = catalogue(state.ruleset).kinds
    return {name: kinds[name].noun for name in sorted(kinds) if _readable(state, seat, kinds[name])}


def _kind_called(state: State, word: str) -> Kind[Any] | None:
    kinds = catalogue(state.ruleset).kinds
    found = named(word, {name: kind.noun for name, kind in kinds.items()})
    return kinds[found[0]] if found else None


def _names(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    kind = _kind_called(state, given.get("kind", ""))
    return _readable(state, seat, kind) if kind else {}


def _play(state: State, seat: Seat, kind: str, name: str) -> View | None:
    """What puts it into play, if this seat may send that. The rest of its fields are to ask for."""
    tag, field, line = _INTO_PLAY.get(kind, ("", "", ""))
    command = catalogue(state.ruleset).commands.get(tag)
    if command is None or seat.role not in command.by:
        return None
    typed = name if name.isalpha() else f'"{name}"'
    return {"type": tag, "given": {field: name}, "line": f"/{line.format(typed)}"}


def _fitting(rows: list[_Row], search: str) -> list[_Row]:
    for word in search.casefold().replace("_", "-").split():
        if ":" in word.strip(":"):
            rows = [row for row in rows if f"\n{word}\n" in row.words]
        elif word.strip("-"):
            key = folded(word)
            rows = [row for row in rows if word in row.words or key in row.key]
    return rows


KindName = Annotated[Name, Choices(_kinds)]


class Compendium(Query, tag="compendium"):
    """Search the monsters, items, spells and all else in the packs: `compendium monsters undead`.

    Each word must be in an entry's name, its description or a short column, and `size:huge` asks
    for a column's whole value. Give an answer's `next` as `cursor` for the next page.
    Players get no monsters, and only the items that they hold.
    """

    lines = ("compendium [search]",)
    by = ANYONE
    heavy = True

    kind: KindName = ""
    search: Name = ""
    cursor: Amount = 0

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        kinds = catalogue(state.ruleset).kinds
        only, search = self._scope(state, seat)
        by_kind = {n: _fitting(_rows(state, seat, kinds[n]), search) for n in _kinds(state, seat)}
        found = [row for name, rows in by_kind.items() if only in ("", name) for row in rows]
        if keys := [folded(word) for word in search.split() if ":" not in word]:
            whole = "-".join(keys)
            found.sort(key=lambda row: (row.key != whole, not all(k in row.key for k in keys)))
        end = self.cursor + PAGE
        answer = present(
            kinds=[
                {"kind": name, "noun": kinds[name].noun, "count": len(rows)}
                for name, rows in by_kind.items()
                if rows
            ],
            entries=[_listed(state, seat, row) for row in found[self.cursor : end]],
            total=len(found),
            next=end if end < len(found) else None,
        )
        return answer | {"text": "\n".join(self._lines(answer, only, search)) or "No entry fits."}

    def _scope(self, state: State, seat: Seat) -> tuple[str, str]:
        """The one kind, if any, and the search, which may begin with the name of a kind."""
        if self.kind:
            kind = _kind_called(state, self.kind)
            name = kind.name if kind else find(self.kind, _kinds(state, seat), "kind of entry")
            return name, self.search
        first, _, rest = self.search.partition(" ")
        names = (name for name in catalogue(state.ruleset).kinds if key_of(name) == key_of(first))
        return next(((name, rest) for name in names), ("", self.search))

    def _lines(self, answer: View, only: str, search: str) -> Iterator[str]:
        if not (only or search or self.cursor):
            yield from (f"{key_of(each['kind'])}: {each['count']:,}" for each in answer["kinds"])
            yield "To search: /compendium KIND WORDS"
            return
        nouns = {each["kind"]: each["noun"] for each in answer["kinds"]}
        for each in answer["entries"]:
            name = each["name"] if only else f"{each['name']} ({nouns[each['kind']]})"
            yield ": ".join(filter(None, (name, each.get("summary"))))
        for first in answer["entries"][:1]:
            yield f"To read one: /look up {key_of(first['kind'])} {first['name']}"
        if end := answer.get("next"):
            again = " ".join(filter(None, ("/compendium", key_of(only), search)))
            yield f"{answer['total'] - end:,} more: {again} cursor={end}"


def _listed(state: State, seat: Seat, row: _Row) -> View:
    kind = catalogue(state.ruleset).kinds[row.kind]
    block = StatBlock(content_of(state), kind, row.id, seat.is_gm)
    play = _play(state, seat, row.kind, block.name)
    return present(kind=row.kind, id=row.id, name=block.name, summary=block.summary(), play=play)


class LookUp(Query, tag="look_up"):
    """Read one entry of the compendium in full: `look up goblin`, or `look up spell fire bolt`."""

    lines = ("look up <kind> <name...>", "look up <name...>")
    by = ANYONE
    heavy = True

    name: Annotated[Name, Choices(_names)]
    kind: KindName = ""

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        kind, id = self._find(state, seat)
        block = StatBlock(content_of(state), kind, id, seat.is_gm)
        facts, play = list(block.facts()), _play(state, seat, kind.name, block.name)
        entry = present(
            kind=kind.name,
            id=id,
            name=block.name,
            description=block.description,
            facts=[{"label": label, "text": text} for label, text in facts],
            fields=block.fields(),
            extra=block.extra,
            play=play,
        )
        lines = (
            f"{block.name} ({kind.noun})",
            block.description,
            *(f"{label}: {text}" for label, text in facts),
            f"To put it into play: {play['line']}" if play else "",
        )
        return {"entry": entry, "text": "\n".join(filter(None, lines))}

    def _find(self, state: State, seat: Seat) -> tuple[Kind[Any], str]:
        """A first word that names no kind is part of the name."""
        whole, kinds = f"{self.kind} {self.name}".strip(), catalogue(state.ruleset).kinds
        kind = _kind_called(state, self.kind)
        if kind and matching(self.name, _readable(state, seat, kind)):
            return kind, find(self.name, _readable(state, seat, kind), kind.noun)
        for fit in named, matching:
            found = [n for n in _kinds(state, seat) if fit(whole, _readable(state, seat, kinds[n]))]
            if len(found) > 1:
                lines = " or ".join(f"/look up {key_of(name)} {whole}" for name in found)
                raise Refusal("ambiguous", f"Which do you mean: {lines}?")
            for each in (kinds[name] for name in found):
                return each, find(whole, _readable(state, seat, each), each.noun)
        if kind:
            return kind, find(self.name, _readable(state, seat, kind), kind.noun)
        raise Refusal("not_found", "There is no such entry. Search with /compendium WORDS")
