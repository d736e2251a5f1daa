"""What nobody may be told, and what only the GM may."""

import msgspec

from tabletale.domain.table.keys import KEY
from tests.random_play import hints
from tests.random_play.draft import MARK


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


class Secrets:
    def __init__(self, seed):
        self._seed = seed
        self._disclosed = set()

    def note(self, events):
        for event in events:
            if isinstance(event, hints.DISCLOSING):
                self._disclosed |= _marks(repr(event))

    def check(self, state, seat, told):
        text = told if isinstance(told, str) else repr(told)
        assert self._seed not in text, f"{seat.name} is told the seed"
        assert KEY.of(state).key not in text, f"{seat.name} is told the dice key"
        if not seat.is_gm and _marks(text) - self._disclosed:
            shown = (each for each in within(state) if getattr(each, "hidden", None) is False)
            self._disclosed |= _marks(" ".join(getattr(each, "name", "") for each in shown))
            assert _marks(text) <= self._disclosed, f"{seat.name} is told a secret: {text}"
