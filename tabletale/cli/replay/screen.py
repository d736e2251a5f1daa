"""The replay on a screen of its own: the story beside the table, over a timeline."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from io import StringIO
from typing import Any

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from rich.console import Console
from rich.text import Text

from tabletale.cli.replay import pages
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.log.replay.cursor import Cursor
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.viewpoint import Viewpoint

SPEEDS = (0.5, 1, 2, 4, 8, 16, 32)
"""Entries a second."""

_LEAPS = {"f": "fight", "r": "round", "d": "death", "b": "bookmark", "u": "undo"}
_PAGE = 20


def watch(playback: Playback, viewpoint: Viewpoint, first: int, character: str, kind: str) -> None:
    cursor = Cursor(playback, viewpoint, character, kind)
    cursor.go(first)
    Screen(cursor).app.run()


class Screen:
    def __init__(self, cursor: Cursor, **options: Any) -> None:
        self.cursor = cursor
        self.page = "story"
        self.notice = ""
        self.speed = 2.0
        self._scroll = 0
        self._words = ""
        self._playing: asyncio.Task[None] | None = None
        self._asking: tuple[str, Callable[[str], None]] | None = None
        self._timeline = pages.Timeline(cursor)
        self._line = Buffer(multiline=False, accept_handler=self._answered)
        self._picture = Window(FormattedTextControl(self._drawn, focusable=True, show_cursor=False))
        asked = BeforeInput(lambda: f"{self._asking[0]}: " if self._asking else "", "bold")
        asking = Condition(lambda: self._asking is not None)
        line = Window(BufferControl(self._line, [asked]), height=1)
        self.app: Application[None] = Application(
            Layout(HSplit([self._picture, ConditionalContainer(line, asking)])),
            key_bindings=self._keys(asking),
            full_screen=True,
            **options,
        )
        self.app.ttimeoutlen = 0.05

    def _keys(self, asking: Condition) -> KeyBindings:
        cursor, keys = self.cursor, KeyBindings()
        actions: dict[str, Callable[[], object]] = {
            "right": partial(cursor.step, 1),
            "left": partial(cursor.step, -1),
            "pagedown": partial(cursor.step, _PAGE),
            "pageup": partial(cursor.step, -_PAGE),
            "home": partial(cursor.go_to, "1"),
            "end": partial(cursor.go, cursor.playback.head.seq),
            "down": partial(self._scroll_by, 1),
            "up": partial(self._scroll_by, -1),
            " ": self._play_or_pause,
            "+": partial(self._shift_speed, 1),
            "=": partial(self._shift_speed, 1),
            "-": partial(self._shift_speed, -1),
            "g": partial(self._ask, "Go to (41, fight 2, round 3, a bookmark)", cursor.go_to),
            "/": partial(self._ask, "Search", self._search),
            "n": partial(self._search, "", 1),
            "N": partial(self._search, "", -1),
            "c": partial(self._ask, "Only this character", lambda c: cursor.filter(c, cursor.kind)),
            "k": partial(self._ask, "Only this kind", lambda k: cursor.filter(cursor.character, k)),
            "a": partial(self._ask, "See as this seat", cursor.look_as),
            "s": partial(self._turn_to, "state"),
            "?": partial(self._turn_to, "help"),
            "escape": partial(self._turn_to, "story"),
            "q": lambda: self.app.exit(),
            "c-c": lambda: self.app.exit(),
        }
        for key, kind in _LEAPS.items():
            actions[key] = partial(cursor.leap, kind, 1)
            actions[key.upper()] = partial(cursor.leap, kind, -1)
        for key, action in actions.items():
            keys.add(key, filter=~asking, eager=True)(partial(self._pressed, action))
        for key in ("escape", "c-c"):
            keys.add(key, filter=asking, eager=True)(lambda event: self._stop_asking())
        return keys

    def _pressed(self, action: Callable[[], object], event: object) -> None:
        self._try(action)

    def _try(self, action: Callable[[], object]) -> bool:
        self.notice = ""
        try:
            action()
        except Refusal as refusal:
            self.notice = refusal.message
        return not self.notice

    # Playing

    def _play_or_pause(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None
        else:
            self._playing = self.app.create_background_task(self._play())

    async def _play(self) -> None:
        while self._try(partial(self.cursor.step, 1)):
            self.app.invalidate()
            await asyncio.sleep(1 / self.speed)
        self._playing = None
        self.app.invalidate()

    def _shift_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]

    # Asking

    def _ask(self, question: str, answer: Callable[[str], None]) -> None:
        self._asking = question, answer
        self.app.layout.focus(self._line)

    def _answered(self, line: Buffer) -> bool:
        if self._asking:
            self._try(partial(self._asking[1], line.text.strip()))
        self._stop_asking()
        return False

    def _stop_asking(self) -> None:
        self._asking = None
        self._line.reset()
        self.app.layout.focus(self._picture)

    def _search(self, words: str, way: int = 1) -> None:
        self._words = words or self._words
        if not self._words:
            raise Refusal("empty", "Press / and type some words to search for.")
        self.cursor.search(self._words, way)

    # Drawing

    def _turn_to(self, page: str) -> None:
        self.page, self._scroll = "story" if page == self.page else page, 0

    def _scroll_by(self, lines: int) -> None:
        if self.page == "story":
            self.cursor.step(lines)
        else:
            self._scroll = max(0, self._scroll + 3 * lines)

    def _drawn(self) -> ANSI:
        rows, width = self.app.output.get_size()
        console = Console(
            file=StringIO(), width=width, force_terminal=True, color_system="standard"
        )
        height = max(1, rows - 3)
        if self.page == "story":
            body = pages.story(self.cursor, self._words, console, height)
        else:
            lines = (
                pages.state(self.cursor, console) if self.page == "state" else pages.keys(console)
            )
            self._scroll = min(self._scroll, max(0, len(lines) - height))
            body = lines[self._scroll : self._scroll + height]
        pace = f"{'playing' if self._playing else 'paused'}, {self.speed:g} a second"
        return _ansi(
            console,
            [
                pages.heading(self.cursor, pace, width),
                *body,
                *[Text()] * (height - len(body)),
                self._timeline.drawn(width),
                pages.footing(self.notice),
            ],
        )


def _ansi(console: Console, lines: Iterable[Text]) -> ANSI:
    with console.capture() as captured:
        console.print(Text("\n").join(lines), no_wrap=True, overflow="ellipsis", end="")
    return ANSI(captured.get())
