"""Playing from a pipe: each line is done before the next is read, and the output is plain."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import TextIO

from rich.text import Text

from tabletale.client import Client
from tabletale.client.terminal.shell import Shell, first_to_end
from tabletale.client.terminal.text import text


async def play_lines(client: Client, source: TextIO) -> int:
    """Obey each line but blanks and `#` comments, and return how many were refused."""
    refused = 0

    def complain(line: str, message: str) -> None:
        nonlocal refused
        refused += 1
        print(text(f"Refused: {line}: {message}").plain, file=sys.stderr, flush=True)

    async def run_lines() -> None:
        async for line in _lines(source):
            if line and not line.startswith("#"):
                await shell.run_line(line)
            if shell.leaving:
                break
        await shell.settle()

    shell = Shell(client, _show, complain)
    await shell.recap()
    await first_to_end(run_lines(), shell.follow(), shell.watch_the_door())
    return refused


def _show(lines: Iterable[Text]) -> None:
    for line in lines:
        print(line.plain, flush=True)


async def _lines(source: TextIO) -> AsyncIterator[str]:
    def read(line: Future[str]) -> None:
        with suppress(Exception):  # Nobody waits for the line any more.
            try:
                line.set_result(source.readline())
            except (OSError, ValueError) as error:
                line.set_exception(error)

    while True:
        # No pipe can be awaited on Windows. A pool's thread would keep the program from ending
        # while the pipe is silent, and a daemon does not.
        coming: Future[str] = Future()
        Thread(target=read, args=(coming,), daemon=True).start()
        if not (line := await asyncio.wrap_future(coming)):
            return
        yield line.strip()
