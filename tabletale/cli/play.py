"""`play`: a seat at a table, from a terminal or a pipe."""

import io
import sys
from typing import Annotated, TextIO

import typer

from tabletale.cli.output import warn
from tabletale.domain.kernel.names import counted
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import Link, parse_link

PIPE_PATIENCE = 60
"""Seconds that a script waits for a lost server. A person waits as long as they like."""


def play(
    link: Annotated[str, typer.Argument(metavar="LINK", help="Your link, or the invite.")],
    name: Annotated[
        str | None, typer.Option(help="The name to join under, if the link is the invite.")
    ] = None,
    seat: Annotated[
        str | None, typer.Option(help="The seat that you had before, to ask the GM for it.")
    ] = None,
) -> None:
    """Take your seat at a table. Type help there to see what you can do.

    Lines can also come from a pipe. Each is done before the next is read, and the exit status is
    1 if any was refused.
    """
    from tabletale.client import ClientError
    from tabletale.server.ops.event_loop import run_loop

    if name and seat:
        raise Refusal(
            "bad_option", "Give --name for a new seat or --seat for an old one, not both."
        )
    try:
        refused = run_loop(_play(parse_link(link), name, seat))
    except ClientError as error:
        raise Refusal(error.code, error.message) from error
    except UnicodeDecodeError as error:  # A guess at the code page would stay in the log.
        message = "The lines are not UTF-8, so the rest were not sent. Save them as UTF-8."
        raise Refusal("bad_text", message) from error
    if refused:
        raise Refusal("refused", f"{counted(refused, 'line was', 'lines were')} refused.")


async def _play(link: Link, name: str | None, seat: str | None) -> int:
    from tabletale.client.terminal.login import seated
    from tabletale.client.terminal.saved_seats import SavedSeats

    saved = SavedSeats()
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from tabletale.client.terminal.prompt import Prompt, ask

        async with seated(link, name, saved, ask=ask, note=warn, seat=seat) as client:
            await Prompt(client, saved).run()
        return 0

    from tabletale.client.terminal.pipe import play_lines

    async with seated(
        link, name, saved, ask=None, note=warn, patience=PIPE_PATIENCE, seat=seat
    ) as client:
        return await play_lines(client, _input())


def _input() -> TextIO:
    """Standard input as UTF-8, with no buffer whose lock a waiting thread could hold at exit."""
    if sys.stdin is None:
        return io.StringIO()
    return io.TextIOWrapper(io.FileIO(sys.stdin.fileno(), closefd=False), encoding="utf-8-sig")
