"""What nobody may be told, what only the GM may, and what no GM may."""

import re
from collections import defaultdict
from math import inf

import msgspec

from tabletale.domain.features.gm.notes import TakeNote
from tabletale.domain.features.places.stage import ELSEWHERE
from tabletale.domain.features.table.chat import GM_HEARS_WHISPERS, Whisper, Whispered
from tabletale.domain.features.table.kept_records import Recovered, Restorable
from tabletale.domain.features.table.keys import KEY, Seeded
from tabletale.domain.features.table.macros import SaveMacro
from tabletale.domain.features.table.takedowns import TakenDown
from tabletale.domain.kernel.state import without
from tabletale.domain.model.character import CHARACTERS, player_of
from tabletale.domain.model.place import VISITED, place_in
from tabletale.domain.model.seats import SEATS
from tests.random_play import hints
from tests.random_play.draft import MARK
from tests.random_play.fog import Fog

_WORDS = re.compile(r"wq[0-9]+x")
"""How `hints/table.py` marks a seat's own words."""


def within(value):
    """The value and all that it holds, at any depth."""
    yield value
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from within(each)


def _marks(text):
    return {mark.lower() for mark in MARK.findall(text)}


def _only_readers(state, seat, command, events):
    if seat.is_gm:
        return None
    if isinstance(command, TakeNote | SaveMacro):
        return {seat.id}
    if isinstance(command, Whisper) and not GM_HEARS_WHISPERS.of(state):
        (parties,) = (event.parties for event in events if isinstance(event, Whispered))
        return None if any(SEATS.of(state)[id].is_gm for id in parties) else {*parties}
    return None


class Secrets:
    def __init__(self, seed):
        self._seeds = {seed}
        self._fog = Fog()
        self._disclosed = set()
        self._words_at = {}
        self._readers = {}
        """For each private mark, the ids of the only seats that may read it."""
        self._taken_down_at = {}
        self._own = defaultdict(set)
        """By seat, the marks on sheets that it has played, and on what it binned or restored."""

    def note(self, before, seat, command, events):
        """Follows an accepted command."""
        seq = before.seq + 1
        self._read_sheets(before)
        self._fog.note(before, events)
        if words := _WORDS.findall(repr(command)):
            self._words_at[seq] = words
            if readers := _only_readers(before, seat, command, events):
                self._readers |= dict.fromkeys(words, readers)
        for event in events:
            if isinstance(event, hints.DISCLOSING):
                self._disclosed |= _marks(repr(event))
            elif isinstance(event, Restorable | Recovered) and seat.is_gm:
                self._own[seat.id] |= _marks(event.name)  # A GM keeps this receipt if demoted.
            elif isinstance(event, Seeded):
                self._seeds.add(event.key.seed)
            elif isinstance(event, TakenDown):
                self._taken_down_at |= dict.fromkeys(self._words_at.get(event.entry, ()), seq)

    def check(self, state, seat, told, asked_at=None):
        """`asked_at` is the last entry that the server knew of when it began on this answer."""
        text = told if isinstance(told, str) else repr(told)
        for mark in _WORDS.findall(text):
            readers = self._readers.get(mark, {seat.id})
            assert seat.id in readers, f"{seat.name} is told private words: {text}"
            is_down = self._taken_down_at.get(mark, inf) <= (asked_at or state.seq)
            assert not is_down, f"{seat.name} is told what was taken down: {text}"
        assert not any(seed in text for seed in self._seeds), f"{seat.name} is told the seed"
        assert KEY.of(state).key not in text, f"{seat.name} is told the dice key"
        if not seat.is_gm:
            self._fog.check(state, seat, text)
        if not seat.is_gm and _marks(text) - self._disclosed:
            on_stage = without(state.game, ELSEWHERE.name)
            shown = (each for each in within(on_stage) if getattr(each, "hidden", None) is False)
            self._disclosed |= _marks(" ".join(getattr(each, "name", "") for each in shown))
            visited = (place_in(state, id) for id in VISITED.of(state))
            self._disclosed |= _marks(" ".join(f"{each.name} {each.text}" for each in visited))
            self._read_sheets(state)
            leaked = _marks(text) - self._disclosed - self._own[seat.id]
            assert not leaked, f"{seat.name} is told a secret, {leaked}: {text}"

    def _read_sheets(self, state):
        for each in CHARACTERS.of(state).values():
            if not each.hidden and (marks := _marks(" ".join(each.labels.values()))):
                self._own[player_of(state, each)] |= marks
