"""Ways to spoil text, bytes and plain data."""

import os
from contextlib import contextmanager

from tabletale.domain.kernel.refusal import Refusal

_SCRAPS = (
    *"0-+*/%=,.:;#@!\"'()[]{}<>&|\\ \t\n\0\x1b",
    *("", "00", "-1", "1e9", "1.5", "9" * 19, "9" * 5000, "0x10", "1_000", "٣", "²", "½"),
    *("d", "d0", "d%", "dF", "kh", "random", "all", "as", "to", "null", "true", "ß", "İ", "🎲"),
    *("\u202e", "\u200b", "\u2028", "\ufeff", "(" * 200, "{0}", "%s", "../"),
)
_VALUES = (
    *(None, True, False, 0, -1, 1, 2**31, 2**53 - 1, -(2**53) + 1, 2**63, 0.5, 1e300),
    *("", " ", "s1", "x" * 5000, [], [[]], [None], [""], {}, {"": ""}, {"type": None}),
)


def rounds(usual):
    return range(usual * int(os.environ.get("FUZZ_TIMES", 1)))


@contextmanager
def only_refusals(given, refusal=Refusal):
    try:
        yield
    except refusal as refused:
        assert str(refused), f"A refusal of {given!a:.2000} says nothing."  # noqa: PT017
    except Exception as error:
        error.add_note(f"Given {given!a:.2000}")
        raise


def spoil_text(text, chance):
    for _ in range(chance.choice((1, 1, 2, 4))):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 0, 1, 1, 3, 10))
        elsewhere = chance.randint(0, len(text))
        put = chance.choice((*chance.choices(_SCRAPS, k=3), text[elsewhere : elsewhere + 12], ""))
        text = text[:start] + put + text[end:]
    return text


def spoil_bytes(data, chance):
    at = chance.randint(0, len(data))
    rest = data[at + chance.choice((0, 1, 1, 8, len(data))) :]
    return data[:at] + chance.randbytes(chance.choice((0, 1, 1, 4))) + rest


def spoil_data(value, chance):
    """A copy in which one value, at any depth, is missing, wrong or spoilt."""
    if value and isinstance(value, dict | list | tuple) and chance.random() < 0.9:
        copy = dict(value) if isinstance(value, dict) else list(value)
        key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if chance.random() < 0.1:
            del copy[key]
        else:
            copy[key] = spoil_data(copy[key], chance)
        return copy
    if isinstance(value, str) and chance.random() < 0.6:
        return spoil_text(value, chance)
    return chance.choice(_VALUES)
