"""`tabletale move`: a whole store, from SQLite to PostgreSQL or back."""

from contextlib import closing
from typing import Annotated

import typer

from tabletale.cli.output import JsonOption, say, say_json
from tabletale.cli.progress import progress_of
from tabletale.cli.sessions import DbOption
from tabletale.domain.kernel.names import counted
from tabletale.domain.kernel.refusal import Refusal


def move(
    to: Annotated[
        str, typer.Argument(metavar="DATABASE", help="Where to: a postgresql:// URL, or a file.")
    ],
    db: DbOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy every session to another database, with the same links. Stop the servers first."""
    from tabletale.data.store.copying import compare_stores, copy_store
    from tabletale.data.store.location import describe, open_reader, open_store

    old, new = describe(db), describe(to)
    if old == new:
        raise Refusal("bad_database", f"The sessions are in {old} already; name another database.")
    with closing(open_reader(db)) as source:
        _require_unserved(db)
        with closing(open_store(to)) as target, progress_of("Moving") as progress:
            infos = copy_store(source, target, progress)
            compare_stores(source, target)
        _require_unserved(db)
    entries = sum(info.head for info in infos)
    if as_json:
        say_json({"from": old, "to": new, "sessions": len(infos), "entries": entries})
    else:
        held = f"{counted(len(infos), 'session')} and {counted(entries, 'entry', 'entries')}"
        say(f"Copied {held} to {new}, and read them back the same.")
        say(f"Serve that at the old address, and the links work. {old} is as it was.")


def _require_unserved(db: str | None) -> None:
    from tabletale.data.store.host_file import find_host

    if host := find_host(db):
        message = f"Stop the server at {host.address} first, or later moves would be left behind."
        raise Refusal("store_locked", message)
