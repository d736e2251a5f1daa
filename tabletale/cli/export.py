"""`tabletale export`."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from tabletale.cli.logs import open_log
from tabletale.cli.progress import progress_of
from tabletale.cli.sessions import DbOption
from tabletale.domain.kernel.names import key_of, listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import Link, parse_link

Keep = Callable[[Mapping[str, Any]], str | None]
"""Writes a page of an export, and gives the cursor of the next."""


class Format(StrEnum):
    jsonl = "jsonl"
    markdown = "markdown"
    html = "html"
    pack = "pack"


_PATIENCE_SECONDS = 10
_SUFFIXES = {
    ".md": Format.markdown,
    ".markdown": Format.markdown,
    ".html": Format.html,
    ".zip": Format.pack,
}


def export(
    target: Annotated[
        str,
        typer.Argument(
            metavar="SESSION|FILE|LINK", help="A session's id, its export, or your seat's link."
        ),
    ],
    db: DbOption = None,
    format: Annotated[
        Format | None, typer.Option(help="JSON Lines, unless -o ends in .md, .html or .zip.")
    ] = None,
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Only what this seat, or a spectator, saw."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Write out a session's whole log, a recap, or the GM's preparation as a pack.

    Without --as, it holds every secret.
    """
    format = format or _SUFFIXES.get(output.suffix.lower() if output else "", Format.jsonl)
    if format is Format.pack and output is None and sys.stdout.isatty():
        raise Refusal("bad_path", "A pack is a zip. Name a file for it, as in: -o adventure.zip")
    shown = output is not None or not sys.stdout.isatty()
    with writing(output) as file, progress_of("Exporting", shown=shown) as progress:

        def keep(page: Mapping[str, Any]) -> str | None:
            data = page["data"]
            file.write(data.encode() if isinstance(data, str) else data)
            reached = page.get("attachments", page)
            progress(reached["done"], reached["total"])
            return page.get("next")

        if "#" in target and not Path(target).is_file():
            from tabletale.server.ops.event_loop import run_loop

            run_loop(_download(target, format, seat, keep))
            return

        from tabletale.server.log.archive.exporting import export_page
        from tabletale.server.log.archive.seat_story import seat_named

        with open_log(target, db) as log:
            viewpoint = None if seat is None else seat_named(log, seat)
            cursor = None
            while cursor := keep(export_page(log, format.value, viewpoint, cursor, progress)):
                pass


async def _download(link: str, format: Format, seat: str | None, keep: Keep) -> None:
    from tabletale.client import ClientError, connect

    own = _own_link(link, seat)
    try:
        async with connect(own, patience=_PATIENCE_SECONDS) as client:
            query = {"type": "export", "format": format.value, "as": seat}
            while cursor := keep(await client.query(query)):
                query["cursor"] = cursor
    except ClientError as error:
        if error.code == "name_needed":
            message = "That is the invite. For your seat's own link, type link at the table."
            raise Refusal(error.code, message) from error
        raise Refusal(error.code, error.message) from error


def _own_link(text: str, name: str | None) -> Link:
    """For an invite, the link of the seat that `play` joined with it on this machine."""
    from tabletale.client.terminal.saved_seats import SavedSeats

    link = parse_link(text)
    kept = [seat for seat in SavedSeats().seats(link) if seat.token]
    kept = [seat for seat in kept if key_of(seat.name) == key_of(name or "")] or kept
    if len(kept) > 1:
        names = listed(seat.name for seat in kept)
        raise Refusal("name_needed", f"This link has been used here by {names}. Choose with --as.")
    return replace(link, token=kept[0].token) if kept else link


@contextmanager
def writing(path: Path | None) -> Iterator[BinaryIO]:
    """A file gets its name only once it is whole."""
    if path is None:
        yield sys.stdout.buffer
        return
    path = path.expanduser()
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = path.resolve()
    _require_replaceable(path)
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _require_replaceable(path: Path) -> None:
    if not path.parent.is_dir():
        raise Refusal("bad_path", f"There is no folder {path.parent}; make it, or choose another.")
    if path.exists():
        with path.open("rb") as file:
            if file.read(16).startswith(b"SQLite format"):
                raise Refusal("file_exists", f"{path} is a database; export to another name.")
