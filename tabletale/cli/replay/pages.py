"""What the replay's screen shows, as lines that fit it."""

from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from tabletale.cli.replay import drawing
from tabletale.cli.replay.drawing import clock
from tabletale.client.terminal.text import joined, text, wrapped
from tabletale.server.log.replay import timeline
from tabletale.server.log.replay.cursor import Cursor
from tabletale.server.log.replay.story_filter import GROUPS

_SIDE = 40
_WIDE_ENOUGH = 100
_STRETCH = 10_000
"""The timeline shows this many entries at a time."""

_KEYS = {
    "← →": "Step back and forward; PgUp and PgDn go 20 at a time, Home and End all the way",
    "space": "Play or pause; + and - change the speed",
    "f r d b u": "The next fight, round, death, bookmark or undo; with Shift, the previous",
    "g": "Go to an entry's number, `fight 2`, `round 3` of this fight, or a bookmark",
    "/ n N": "Search the text; the next match; the previous",
    "c": "Only the entries that name a character; nothing typed shows all again",
    "k": f"Only one kind: {', '.join(GROUPS)}",
    "a": "See everything as another seat saw it",
    "s": "The whole state at this entry; ↑ and ↓ scroll it",
    "q": "Quit",
}
_LEGEND = "▲ fight   † death   ◆ bookmark   ↶ undo   ┄ void   * not told to everyone"


def keys(console: Console) -> list[Text]:
    lines = [text()]
    for key, does in _KEYS.items():
        for index, part in enumerate(text(does).wrap(console, max(8, console.width - 13))):
            lines.append(text((f"{'' if index else key:>11}  ", "bold"), part))
    return [*lines, text(), text("  ", _LEGEND)]


def heading(cursor: Cursor, pace: str, width: int) -> Text:
    view = cursor.view
    parts = [
        f" {cursor.seq:,}/{cursor.playback.head.seq:,}",
        f"as {view['you']['name']}",
        *(f"only {each}" for each in (cursor.character, cursor.kind) if each),
        pace,
        clock(cursor.transition.entry.time),
        view["session"]["title"],
    ]
    line = text(joined(parts, " · "), style="reverse")
    line.truncate(width, overflow="ellipsis", pad=True)
    return line


def footing(notice: str) -> Text:
    if notice:
        return text(notice, style="yellow")
    return text(
        "←→ step  space play  f fight  g go to  / search  s state  ? keys  q quit", style="dim"
    )


def story(cursor: Cursor, words: str, console: Console, height: int) -> list[Text]:
    """The story up to here, with everyone's health beside it, or under it on a narrow screen."""
    glances = list(drawing.at_a_glance(cursor.view))
    if console.width < _WIDE_ENOUGH:
        under = [text("─" * console.width, style="dim"), *glances][: height // 3 * bool(glances)]
        return _latest(cursor, words, console, console.width, height - len(under)) + under
    width = console.width - _SIDE
    told = _latest(cursor, words, console, width - 1, height)
    lines = []
    for left, right in zip_longest(told, glances[:height], fillvalue=Text()):
        lines.append(text(left, " " * (width - left.cell_len), ("│", "dim"), right))
    return lines


def _latest(cursor: Cursor, words: str, console: Console, width: int, height: int) -> list[Text]:
    lines: list[Text] = []
    for told in reversed(cursor.recent):
        drawn = list(drawing.story_lines(told))
        for line in drawn if words else ():
            line.highlight_words(words.split(), "reverse", case_sensitive=False)
        drawn = list(drawing.hung(drawn, console, width - 1))
        edge = ("▌", "blue") if told["seq"] == cursor.seq else " "
        lines[:0] = [text(edge, line) for line in drawn]
        if len(lines) >= height:
            break
    return [Text()] * (height - len(lines)) + lines[-height:]


def state(cursor: Cursor, console: Console) -> list[Text]:
    return list(wrapped(drawing.whole_view(cursor.view), console, console.width))


class Timeline:
    """Draws the timeline, and caches the landmarks of the range that the cursor is in."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._read_for: object = None
        self._marks: list[drawing.Plain] = []
        self._voids: list[drawing.Plain] = []

    def drawn(self, width: int) -> Text:
        playback, viewpoint, seq = self._cursor.playback, self._cursor.viewpoint, self._cursor.seq
        first = (seq - 1) // _STRETCH * _STRETCH + 1
        last = min(playback.head.seq, first + _STRETCH - 1)
        if self._read_for != (viewpoint, first):
            self._read_for = viewpoint, first
            placed = (
                b for b in timeline.bookmarks(playback, viewpoint) if first <= b["seq"] <= last
            )
            self._marks = [each | {"kind": "bookmark"} for each in placed]
            self._marks += timeline.marks(playback, viewpoint, first, last)
            self._voids = timeline.voids(playback, viewpoint, first, last)
        return drawing.scrubber(seq, first, last, self._marks, self._voids, width)
