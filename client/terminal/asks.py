"""Those who wait for their seats, as the first GM's terminal tells of them."""

import re
from collections.abc import Sequence

from rich.text import Text

from tabletale.client import Ask
from tabletale.client.terminal.text import joined, text
from tabletale.domain.kernel.names import listed
from tabletale.protocol.shapes.door import DOUBTS

_LET_ALL_IN = re.compile(r"\s*/?let\s+(all\s+in|in(\s+all)?)\s*", re.IGNORECASE)


class AskNotices:
    """It remembers what it has told, so that `let in` means just those whom the GM was shown."""

    def __init__(self) -> None:
        self._told: dict[str, Ask] = {}

    def news(self, asks: Sequence[Ask]) -> list[Text]:
        """A line for each ask that is new, or that has come under other doubts."""
        told, self._told = self._told, {ask.code: ask for ask in asks}
        fresh = [a for a in asks if a.code not in told or told[a.code].doubts != a.doubts]
        lines = [_line(ask) for ask in fresh]
        if any(not ask.doubts for ask in fresh):
            names = listed(ask.name for ask in asks if not ask.doubts)
            lines.append(text(f"Type let in to admit {names}, or turn away CODE.", style="yellow"))
        return lines

    def in_full(self, line: str) -> str:
        """A bare `let in` gets the codes of all who were shown with no doubt."""
        codes = [code for code, ask in self._told.items() if not ask.doubts]
        if not _LET_ALL_IN.fullmatch(line):
            return line
        return f"let in {', '.join(codes)}".strip()


def reminder(asks: Sequence[Ask]) -> Text:
    """For the toolbar."""
    names = (f"{ask.name} {spaced(ask.code)}{' (check!)' * bool(ask.doubts)}" for ask in asks)
    return text((" let in ", "bold reverse yellow"), " At the door: ", joined(names))


def spaced(code: str) -> str:
    """As it is said aloud: 482 913."""
    return f"{code[:3]} {code[3:]}"


def _line(ask: Ask) -> Text:
    words = f"Someone asks for {ask.name}'s seat, with the code {spaced(ask.code)}."
    if why := [words for doubt, words in DOUBTS.items() if doubt in ask.doubts]:
        words += f" Careful: {listed(why)}. If that is {ask.name}'s code: let in {ask.code} confirm"
    return text(words, style="bold yellow")
