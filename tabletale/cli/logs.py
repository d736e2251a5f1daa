"""From `SESSION|FILE` and `--db` to a log, for every command that reads one."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletale.cli.progress import progress_of
from tabletale.domain.kernel.refusal import Refusal

if TYPE_CHECKING:
    from tabletale.server.log.archive.log import Log

LogArgument = Annotated[
    str,
    typer.Argument(metavar="SESSION|FILE", help="A session's id or title, or a JSON Lines export."),
]


@contextmanager
def open_log(target: str, db: str | None) -> Iterator["Log"]:
    """The log in that file, or else that session's. It never writes, so a server may be running."""
    from tabletale.data.store.location import open_reader
    from tabletale.server.log.archive.log import filed_log, stored_log

    with ExitStack() as opened:
        if names_a_file(target):
            file = opened.enter_context(Path(target).expanduser().open("rb"))
            with progress_of("Reading") as progress:
                log = opened.enter_context(filed_log(file, target, progress))
        else:
            reader = opened.enter_context(closing(open_reader(db)))
            try:
                log = stored_log(reader, target)
            except Refusal as refusal:
                if refusal.code != "unknown_session":
                    raise
                message = f"There is no session or file {target}. `tabletale sessions` lists them."
                raise Refusal(refusal.code, message) from None
        yield log


def names_a_file(target: str) -> bool:
    """What has a slash or a suffix is no id and seldom a title, so it is reported as a path."""
    return bool(re.search(r"[/\\]|\.[a-z]\w*$", target)) or Path(target).is_file()
