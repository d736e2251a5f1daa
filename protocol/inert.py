"""Users' text, made safe to print: it arrives as it was typed, and must not drive a terminal."""

import re

# Control characters but tab and newline, changes of writing direction, and lone surrogates.
_ACTIVE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """`text` with whatever a terminal would act on spelled out, as `\\x1b`."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
