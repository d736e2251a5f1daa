"""A typed line cut into words, and the values that words spell."""

import re
from collections.abc import Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from tabletale.domain.kernel.names import key_of
from tabletale.protocol.fields import Field

MAX_WORDS = 64
"""How many words are read. The text of a `<rest...>` field may run on past them."""

OPENING_QUOTES = "\"“”„«'‘’"

_TRUTH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_GROUPED = r"[-+−]?[0-9]{1,3}(?:,[0-9]{3})+"
_NUMBER = re.compile(rf"{_GROUPED}|[-+−]?[0-9]+")
_MAX_DIGITS = 30

# A quote closes only at the end of a word, so the one in `'Ana's sword'` is an apostrophe. The
# search gives up where the next quote opens, which keeps a line of unclosed quotes cheap.
_QUOTED = r"""(?: ["“”„«] (?:(?![\s=,]["“”„«][^\s,:]).)*? ["“”»]
    | ['‘’] (?:(?![\s=,]['‘’][^\s,:]).)*? ['’] )"""
_WORD = re.compile(
    rf"""(?P<key>\w[\w-]*|["“][^"”]+["”])=
        (?:(?P<quoted_value>{_QUOTED})(?![^\s,]) | (?P<value>(?:[^\s,]|,(?=[^\s,"“])(?![\w-]+=))*))
    | (?P<quoted>{_QUOTED})(?![^\s,:])
    | {_GROUPED}(?![^\s,]) | , | [^\s,]+""",
    re.VERBOSE | re.DOTALL,
)


class Word(NamedTuple):
    """A word, a quoted run, a comma, or a `key=value` pair. `text` is without its quotes."""

    text: str
    start: int = 0
    end: int = 0
    quoted: bool = False
    key: str = ""
    keyword: str = ""
    """The keyword that this could be. A quoted word or a pair is never one."""

    @property
    def is_comma(self) -> bool:
        return self.keyword == ","

    @property
    def is_unclosed(self) -> bool:
        return not self.quoted and self.text.startswith(('"', "“", "„", "«"))


def as_keyword(text: str) -> str:
    return text.casefold().replace("_", "-")


def words_of(line: str, start: int = 0) -> list[Word]:
    """The words from `start` on: at most one more than `MAX_WORDS`."""
    words = []
    for found in islice(_WORD.finditer(line, start), MAX_WORDS + 1):
        if not found.lastgroup:
            words.append(Word(found[0], *found.span(), keyword=as_keyword(found[0])))
            continue
        quoted = found["quoted"] or found["quoted_value"]
        text = quoted[1:-1] if quoted else found["value"]
        words.append(Word(text, *found.span(), bool(quoted), (found["key"] or "").strip('"“”')))
    return words


def joined(words: Sequence[Word]) -> Word:
    """Several words as one name."""
    if len(words) == 1:
        return words[0]
    return Word("".join(w.text if w.is_comma else f" {w.text}" for w in words).lstrip())


def items(words: Sequence[Word]) -> list[Word]:
    """The names between commas."""
    runs = groupby(words, lambda word: word.is_comma)
    return [joined(list(run)) for is_comma, run in runs if not is_comma]


def strict_value(word: Word, field: Field) -> Any:
    """The truth value, number or listed value that a word spells for this field, or None."""
    text = word.text.casefold()
    if "enum" in field.kinds and text:
        names = {key_of(str(value)): value for value in field.values}
        wanted = key_of(text)
        begun = [wanted] if wanted in names else [n for n in names if n.startswith(wanted)]
        if len(begun) == 1:
            return names[begun[0]]
    if word.quoted and "text" in field.kinds:
        return None
    if "boolean" in field.kinds and text in _TRUTH:
        return _TRUTH[text]
    if "integer" in field.kinds and _NUMBER.fullmatch(text):
        return int(text.replace(",", "").replace("−", "-")[:_MAX_DIGITS])
    return None


def value_of(word: Word, field: Field) -> Any:
    """What a word means for this field. A bad value stays text, for validation to refuse."""
    value = strict_value(word, field)
    return word.text if value is None else value
