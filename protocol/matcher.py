"""Fits the words of a line to one form, by backtracking and without any knowledge of the game.

A name takes as few words as it can, and what is optional is taken if it fits. No step is tried
twice at one word, so the work is bounded by steps × words².
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.fields import Field
from tabletale.protocol.forms import Form, Keyword, Maybe, Slot
from tabletale.protocol.vocabulary import echo
from tabletale.protocol.words import MAX_WORDS, Word, items, joined, strict_value, value_of

_LAST_PAIR = re.compile(r"""\s([\w-]+)=(?:["“]([^"”]*)["”]|(\S+))\Z""")


class Filled(NamedTuple):
    """The words for one field, or for one `key` of a map."""

    field: Field
    words: Sequence[Word]
    key: str = ""


class Position(NamedTuple):
    """How far a match has come: through the form's steps, and through the line's words."""

    step: int = 0
    word: int = 0
    filled: tuple[Filled, ...] = ()
    keywords: int = 0

    def on(self, steps: int, words: int, *filled: Filled) -> "Position":
        return Position(self.step + steps, self.word + words, self.filled + filled, self.keywords)

    def has(self, field: Field) -> bool:
        return any(each.field is field for each in self.filled)


class Matcher:
    def __init__(self, form: Form, line: str, words: Sequence[Word]) -> None:
        self.form = form
        self.line = line
        self.words = words
        self.reached: dict[tuple[int, int], Position] = {}

    def positions(self) -> Iterator[Position]:
        """Every position that can be reached, the preferred ones first. Walk it once."""
        trail = [iter([Position()])]
        while trail:
            if (position := next(trail[-1], None)) is None:
                trail.pop()
            elif (position.step, position.word) not in self.reached:
                self.reached[position.step, position.word] = position
                yield position
                trail.append(self._moves(position))

    def match(self) -> Position | None:
        end = (len(self.form.steps), len(self.words))
        return next((position for position in self.positions() if position[:2] == end), None)

    def values(self, position: Position) -> dict[str, Any]:
        """The fields that were typed on the way to this position, over the form's presets."""
        typed: dict[str, Any] = {}
        for field, words, key in position.filled:
            target = typed.setdefault(field.name, {}) if key else typed
            if (key or field.name) in target:
                raise Refusal("bad_line", f"You gave {echo(key or field.name)} twice.")
            target[key or field.name] = _value(field, words)
        fields, presets = self.form.fields, self.form.presets
        return {name: _value(fields[name], [Word(presets[name])]) for name in presets} | typed

    def _moves(self, position: Position) -> Iterator[Position]:
        word = self.words[position.word] if position.word < len(self.words) else None
        step = self.form.step(position.step)
        if word and isinstance(step, Keyword) and step.word == word.keyword:
            yield Position(
                position.step + 1, position.word + 1, position.filled, position.keywords + 1
            )
            return
        if word and position.step >= len(self.form.phrase):
            if word.key and (paired := self._pair(position, word)):
                yield paired
                return
            flag = self.form.field(word.keyword)
            if flag and flag.is_flag and not self.form.rest_at(position.step):
                yield position.on(0, 1, Filled(flag, [Word("true")]))
        match step:
            case Maybe(end):
                yield position.on(1, 0)
                yield position.on(end - position.step, 0)
            case Keyword() if position.step >= len(self.form.phrase):
                after = self.form.step(position.step + 1)
                if isinstance(after, Slot) and self._is_given(position, after.field):
                    yield position.on(1, 0)
            case Slot(field) if self._is_given(position, field):
                yield position.on(1, 0)
            case Slot(field, rest=True) if word:
                yield position.on(
                    1, len(self.words) - position.word, *self._rest(field, word.start)
                )
            case Slot(field) if word:
                for end in self._ends(field, position.word):
                    if (position.step + 1, end) not in self.reached:
                        taken = self.words[position.word : end]
                        following = self.form.step(position.step + 1)
                        if field.runs_on and word.quoted and isinstance(following, Slot):
                            taken = [word._replace(text=f'"{word.text}"')]
                        yield position.on(1, len(taken), Filled(field, taken))

    def _is_given(self, position: Position, field: Field) -> bool:
        """Whether a pair or a flag stands in for this field's slot."""
        later = () if self.form.has_rest else self.words[position.word :]
        return position.has(field) or any(w.key and self.form.field(w.key) is field for w in later)

    def _pair(self, position: Position, word: Word) -> Position | None:
        field = self.form.field(word.key)
        rest = self.form.rest_at(position.step)
        end = position.word + 1
        if rest and (not field or position.has(field) or (field is rest and end < len(self.words))):
            return None
        if word.is_unclosed or end > MAX_WORDS:
            return None
        if not field or field.shape == "map":
            if not self.form.collector:
                return None
            filled = Filled(self.form.collector, [word], word.key)
        else:
            while field.shape == "list" and self._list_goes_on(end):
                end += 2
            filled = Filled(field, self.words[position.word : end])
        if not rest and end < min(len(self.words), MAX_WORDS) and self.words[end].is_comma:
            end += 1
        return position.on(0, end - position.word, filled)

    def _list_goes_on(self, at: int) -> bool:
        pair = self.words[at : min(at + 2, MAX_WORDS)]
        return len(pair) == 2 and pair[0].is_comma and not pair[1].key

    def _rest(self, field: Field, start: int) -> Iterator[Filled]:
        text = self.line[start:]
        for _ in self.form.fields if field.is_dice else ():
            found = _LAST_PAIR.search(text)
            if not found or not (other := self.form.field(found[1])):
                break
            yield Filled(other, [Word(found[3] or found[2], key=found[1])])
            text = text[: found.start()].rstrip()
        yield Filled(field, [Word(text, key=field.name)])

    def _ends(self, field: Field, start: int) -> Iterator[int]:
        """Where the words for this field could end, the nearest first."""
        is_name = "text" in field.kinds
        if self.words[start].is_comma or (
            is_name and self.words[start].keyword in self.form.joints
        ):
            return
        previous = None
        for end, word in enumerate(self.words[start:MAX_WORDS], start + 1):
            if word.key or word.is_unclosed:
                return
            if word.is_comma and field.shape == "list":
                previous = None
                continue
            if previous and (previous.quoted or word.quoted or not is_name):
                return
            if not is_name and strict_value(word, field) is None:
                return
            if not (is_name and word.keyword in self.form.joints):
                yield end
            previous = word


def _value(field: Field, words: Sequence[Word]) -> Any:
    if field.shape != "list":
        return value_of(joined(words), field)
    listed = items(words)
    if words[0].key:
        parts = (part.strip() for part in words[0].text.split(","))
        listed[:1] = [Word(part) for part in parts if part]
    return [value_of(item, field) for item in listed]
