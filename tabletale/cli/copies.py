"""`tabletale import` and `fork`."""

import re
from contextlib import nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

from tabletale.cli.logs import LogArgument, names_a_file, open_log
from tabletale.cli.output import JsonOption
from tabletale.cli.progress import progress_of
from tabletale.cli.sessions import DbOption, say_made
from tabletale.protocol.inert import inert

if TYPE_CHECKING:
    from tabletale.server.host.operation import Operation
    from tabletale.server.log.archive.log import Log


def import_(
    file: Annotated[Path, typer.Argument(help="A complete JSON Lines export.")],
    db: DbOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a session of an export, with the same chain and new links."""
    from tabletale.server.host.operations.transfers import ImportUpload

    say_made(run_job(db, "Importing", ImportUpload(inert(str(file))), file), db, as_json)


def fork(
    target: LogArgument,
    at: Annotated[
        str,
        typer.Option(
            metavar="SEQ",
            help="The last entry that the two share: its number, a bookmark, 'fight 2' or 'end'.",
        ),
    ],
    db: DbOption = None,
    rehearsal: Annotated[
        bool,
        typer.Option("--rehearsal", help="Keep the dice, which previews the original's rolls."),
    ] = False,
    title: Annotated[str | None, typer.Option(help="What the table will call it.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a new session from any entry of another, with new links and fresh dice."""
    from tabletale.server.host.operations.archive import ForkSession
    from tabletale.server.log.archive.copying import require_entry

    with open_log(target, db) as log:
        seq = int(at) if re.fullmatch("-?[0-9]{1,18}", at) else _landmark(log, at)
        require_entry(log, seq)
    file = Path(target) if names_a_file(target) else None
    operation = ForkSession(seq, None if file else target, rehearsal, title)
    say_made(run_job(db, "Forking", operation, file), db, as_json)


def _landmark(log: "Log", typed: str) -> int:
    from tabletale.server.log.replay.landmarks import entry_named
    from tabletale.server.log.replay.playback import Playback
    from tabletale.server.log.replay.viewpoint import viewpoint_of

    playback = Playback(log.history)
    return entry_named(playback, viewpoint_of(playback), typed)


def run_job(db: str | None, job: str, operation: "Operation", path: Path | None) -> dict[str, Any]:
    """Runs a host operation, through the server if one is running. Uploads `path` first."""
    from tabletale.server.host.client import host_client
    from tabletale.server.host.operations.transfers import PIECE_BYTES, RestoreUpload, UploadPiece
    from tabletale.server.ops.event_loop import run_loop

    async def run(file: IO[bytes] | None) -> dict[str, Any]:
        with progress_of(job) as progress:
            async with host_client(
                db, progress, restoring=isinstance(operation, RestoreUpload)
            ) as ask:
                if file:
                    sent = await ask(UploadPiece(0, file.read(PIECE_BYTES)))
                    while piece := file.read(PIECE_BYTES):
                        sent = await ask(UploadPiece(sent["size"], piece))
                return await ask(operation)

    with path.expanduser().open("rb") if path else nullcontext() as file:
        return run_loop(run(file))
