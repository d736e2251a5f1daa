"""`tabletale rename`, `archive`, `unarchive`, `delete`, `undelete` and `purge`."""

import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tabletale.cli.output import JsonOption, say, say_json, warn
from tabletale.cli.sessions import DbOption, day_of, next_command
from tabletale.data.store.records import BIN_DAYS, SessionInfo, Status
from tabletale.domain.kernel.names import counted, listed
from tabletale.domain.kernel.refusal import Refusal

if TYPE_CHECKING:
    from tabletale.server.host.operation import Operation

_SESSION = typer.Argument(metavar="SESSION", help="A session's id or title.")
SessionArgument = Annotated[str, _SESSION]
YesOption = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def rename(
    session: SessionArgument,
    title: Annotated[str, typer.Argument(help="The new one. Put quotes round several words.")],
    db: DbOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give a session another title. Its links stay the same."""
    from tabletale.server.host.operations.rename import Rename

    info = _find(db, session, "active", "archived")
    if done := _ask(db, Rename(info.id, title), as_json):
        say(f"{info.title} is now called {done['title']}.")


def archive(session: SessionArgument, db: DbOption = None, as_json: JsonOption = False) -> None:
    """Take a session out of play and off the list. It loses nothing."""
    from tabletale.server.host.operations.statuses import Archive

    info = _find(db, session, *Archive.before)
    if _ask(db, Archive(info.id), as_json):
        back = next_command(db, "unarchive", info.id)
        say(f"{info.title} is archived. `{back}` brings it back.")


def unarchive(session: SessionArgument, db: DbOption = None, as_json: JsonOption = False) -> None:
    """Bring an archived session back into play."""
    from tabletale.server.host.operations.statuses import Unarchive

    info = _find(db, session, *Unarchive.before)
    if _ask(db, Unarchive(info.id), as_json):
        say(f"{info.title} is back, with the same links.")


def delete(
    session: SessionArgument,
    db: DbOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Put a session in the bin, from where it can be taken back for 30 days."""
    from tabletale.server.host.operations.statuses import Delete

    info = _find(db, session, *Delete.before)
    if not yes and info.status != "deleted":
        _confirm(f"This puts {_described(info)} in the bin. After {BIN_DAYS} days it is gone.")
    if done := _ask(db, Delete(info.id, info.title), as_json):
        say(f"{info.title} is in the bin, at least until {day_of(done['kept_until'])}.")
        say(f"`{next_command(db, 'undelete', info.id)}` brings it back.")


def undelete(session: SessionArgument, db: DbOption = None, as_json: JsonOption = False) -> None:
    """Take a session out of the bin, and back into play."""
    from tabletale.server.host.operations.statuses import Undelete

    info = _find(db, session, *Undelete.before)
    if _ask(db, Undelete(info.id), as_json):
        say(f"{info.title} is back, with the same links.")


def purge(
    session: Annotated[str | None, _SESSION] = None,
    everything: Annotated[bool, typer.Option("--all", help="Empty the whole bin.")] = False,
    db: DbOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Remove a session that is in the bin now, and for good."""
    from tabletale.server.host.operations.statuses import Purge, require_deleted

    if everything == (session is not None):
        raise Refusal("bad_option", "Name one session, or else say --all to empty the bin.")
    infos = _bin(db) if session is None else [_find(db, session, *Purge.before)]
    for info in infos:
        require_deleted(info)
    if not infos:
        warn("The bin is empty.")
    elif not yes:
        _confirm(f"This removes {listed(map(_described, infos))} for good.")
    for info in infos:
        if _ask(db, Purge(info.id, info.title), as_json):
            say(f"{info.title} is gone. Backups from before now still have it.")


def _find(db: str | None, typed: str, *wanted: Status) -> SessionInfo:
    """By a reader, so that a mistyped --db is refused and not made."""
    from tabletale.data.store.location import open_reader
    from tabletale.server.log.finding import session_named

    with closing(open_reader(db)) as reader:
        return session_named(reader, typed, wanted)


def _bin(db: str | None) -> list[SessionInfo]:
    from tabletale.data.store.location import open_reader

    with closing(open_reader(db)) as reader:
        return [info for info in reader.sessions() if info.status == "deleted"]


def _described(info: SessionInfo) -> str:
    entries = counted(info.head, "entry", "entries")
    return f"{info.title} ({entries}, last played {day_of(info.played)})"


def _confirm(warning: str) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal("confirm_needed", f"{warning} To go on, add --yes.")
    warn(warning)
    if not typer.confirm("Go on?", err=True):
        raise Refusal("confirm_needed", "Nothing was changed.")


def _ask(db: str | None, operation: "Operation", as_json: bool) -> dict[str, Any] | None:
    """The result, unless it has been printed as JSON."""
    from tabletale.server.host.client import ask_host
    from tabletale.server.ops.event_loop import run_loop

    result = run_loop(ask_host(db, operation))
    if as_json:
        say_json(result)
    return None if as_json else result
