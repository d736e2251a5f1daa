"""Playing at a keyboard: the feed scrolls above a prompt, and a toolbar stays below it."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress

from prompt_toolkit import ANSI, PromptSession, print_formatted_text
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.styles import Style
from rich.console import Console
from rich.text import Text

from tabletale.client import Client, ClientError
from tabletale.client.terminal.local import greeting, local_completions
from tabletale.client.terminal.saved_seats import SavedSeats
from tabletale.client.terminal.shell import Shell, first_to_end
from tabletale.client.terminal.text import text, wrapped
from tabletale.client.terminal.toolbar import toolbar
from tabletale.protocol.inert import inert

_COMPLETION_SECONDS = 2
_ERASE_SCROLLBACK = "\x1b[3J"
_STYLE = Style.from_dict({"bottom-toolbar": "noreverse", "prompt": "bold"})


async def ask(question: str) -> str:
    session: PromptSession[str] = PromptSession()
    try:
        return await session.prompt_async(question)
    except KeyboardInterrupt:  # It must not tear through the event loop.
        raise EOFError from None


class ServerCompleter(Completer):
    """The server knows what may come next, and which names this seat may know."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        for word, start, hint in local_completions(document.text_before_cursor, self._client.view):
            yield Completion(inert(word), start - document.cursor_position, display_meta=hint)

    async def get_completions_async(
        self, document: Document, event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        line = document.text_before_cursor
        found = {each.text: each for each in self.get_completions(document, event)}
        with suppress(ClientError, TimeoutError):
            async with asyncio.timeout(_COMPLETION_SECONDS):
                answer = await self._client.query({"type": "complete", "line": line})
            for option in answer["options"]:
                word, label, hint = (inert(option[key]) for key in ("text", "label", "hint"))
                found.setdefault(word, Completion(word, answer["start"] - len(line), label, hint))
        for completion in found.values():
            yield completion


class Prompt:
    """One prompt runs throughout, so the toolbar stays up while a line waits for its answer."""

    def __init__(self, client: Client, saved: SavedSeats) -> None:
        self._client = client
        self._typed: asyncio.Queue[str] = asyncio.Queue()
        self._unanswered: list[str] = []
        self._console = Console(force_terminal=True, color_system="standard", legacy_windows=False)
        self._shell = Shell(client, self._show, self._complain, self._wipe)
        self._session: PromptSession[str] = PromptSession(
            [("class:prompt", "> ")],
            history=_history(client, saved),
            completer=ServerCompleter(client),
            complete_while_typing=False,
            bottom_toolbar=self._toolbar,
            key_bindings=self._keys(),
            style=_STYLE,
            erase_when_done=True,
        )
        self._session.default_buffer.accept_handler = self._accept

    async def run(self) -> None:
        """Until the player leaves. Raises `Disconnected` if the seat is lost."""
        await self._shell.recap()
        self._show(greeting(self._client.view))
        try:
            watches = self._shell.follow(), self._shell.watch_the_door(), self._redraw()
            await first_to_end(self._read(), self._run_lines(), *watches)
        finally:
            self._show(text("No answer came to: ", line, style="red") for line in self._unanswered)

    async def _read(self) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            await self._session.prompt_async()

    async def _run_lines(self) -> None:
        while not self._shell.leaving:
            await self._shell.run_line(await self._typed.get())
            del self._unanswered[0]

    async def _redraw(self) -> None:
        while True:
            await self._client.changed()
            self._session.app.invalidate()

    def _accept(self, buffer: Buffer) -> bool:
        for line in filter(str.strip, buffer.text.splitlines()):  # A paste can hold several.
            self._show([text("> ", line, style="dim")])
            if self._client.status != "connected" and self._shell.run_locally(line):
                if self._shell.leaving:
                    self._session.app.exit(result="")
                    break
            else:
                self._unanswered.append(line)
                self._typed.put_nowait(line)
        return False

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        has_text = Condition(lambda: bool(self._session.default_buffer.text))
        keys.add("c-c", filter=has_text)(lambda event: event.current_buffer.reset())
        return keys

    def _show(self, lines: Iterable[Text]) -> None:
        if drawn := list(wrapped(lines, self._console, self._width())):
            print_formatted_text(self._ansi(drawn))

    def _wipe(self) -> None:
        app = self._session.app
        app.renderer.clear()
        app.output.write_raw(_ERASE_SCROLLBACK)
        app.output.flush()
        app.invalidate()

    def _complain(self, line: str, message: str) -> None:
        self._show([text(message, style="red")])

    def _toolbar(self) -> ANSI:
        client = self._client
        lines = toolbar(client.view, client.status, client.online, self._width(), client.asks)
        return self._ansi(lines)

    def _width(self) -> int:
        return max(self._session.output.get_size().columns - 1, 20)

    def _ansi(self, lines: Iterable[Text]) -> ANSI:
        with self._console.capture() as capture:
            self._console.print(Text("\n").join(lines), end="", soft_wrap=True)
        return ANSI(capture.get())


def _history(client: Client, saved: SavedSeats) -> History:
    try:
        return FileHistory(saved.history_file(client.link.session, client.seat))
    except OSError:
        return InMemoryHistory()
