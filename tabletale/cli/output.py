"""How every command prints: JSON lines for programs, and text that cannot drive a terminal."""

import io
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from tabletale.protocol.inert import inert

if TYPE_CHECKING:
    from rich.console import Console

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def say(text: str = "", *, flush: bool = False) -> None:
    """Print plain text. Flush what somebody may be waiting for at the end of a pipe."""
    print(inert(text), flush=flush)


def warn(text: str) -> None:
    """Print plain text on standard error."""
    print(inert(text), file=sys.stderr, flush=True)


def say_json(value: object, *, flush: bool = False) -> None:
    """Print one line of JSON; records are welcome. It is ASCII, so any console carries it whole."""
    print(json.dumps(msgspec.to_builtins(value)), flush=flush)


def console() -> "Console":
    """A rich console that reads no markup. Give it users' text through `protocol.inert`."""
    from rich.console import Console  # Slow to import.

    return Console(markup=False, emoji=False, highlight=False)


def can_show(text: str) -> bool:
    """Whether standard output's encoding has these characters."""
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def prepare_streams() -> None:
    """Make printing safe. A closed stream discards. A pipe or file gets UTF-8, and not Windows's
    code page, unless PYTHONIOENCODING says otherwise. What an encoding lacks is `\\u2212`."""
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
