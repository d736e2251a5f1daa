"""`tabletale backup`, `backups` and `restore`, and what any command says of a damaged database."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from tabletale.cli.copies import run_job
from tabletale.cli.output import JsonOption, say, say_json, warn
from tabletale.cli.sessions import DbOption, next_command, say_made, sessions
from tabletale.domain.kernel.names import counted
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.inert import inert


def backup(
    file: Annotated[Path, typer.Argument(help="A new file.")],
    db: DbOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy every session, with its links, to one file. A running server goes on serving."""
    from tabletale.data.store.location import open_reader

    file = file.expanduser().resolve()
    with closing(open_reader(db)) as reader:
        reader.backup(file)
    with closing(open_reader(file)) as copy:
        infos = copy.sessions()
    _warn_of_damage(file)
    entries = sum(info.head for info in infos)
    if as_json:
        say_json({"file": str(file), "sessions": len(infos), "entries": entries})
    else:
        held = f"{counted(len(infos), 'session')} and {counted(entries, 'entry', 'entries')}"
        say(f"{file} holds {held}. Keep it private: it also holds their links and seeds.")


def backups(
    db: DbOption = None,
    folder: Annotated[
        Path | None,
        typer.Option(help="From now on, keep them in this folder, such as one that is synced."),
    ] = None,
    on: Annotated[
        bool | None, typer.Option("--on/--off", help="Make them, or not, from now on.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the backups that Tabletale makes by itself, or move them, or switch them off."""
    from tabletale.data.store.location import backup_folder, describe, shared_address
    from tabletale.server.host.operations.backups import summary_of_backup
    from tabletale.server.ops.command_line import command_line

    kept = backup_folder(db)
    if not (db is None or shared_address(db) or kept.database.is_file() or kept.home.exists()):
        raise Refusal("no_database", f"There is no database at {kept.database}; check --db.")
    if folder:
        kept.move_into(folder.expanduser().resolve())
    if on is not None:
        kept.switch(on)
    if folder and kept.settings.on:
        _fill_new_folder(db)
    found = [(backup, summary_of_backup(backup)) for backup in kept.backups()]
    if as_json:
        listed = [
            summary | {"before_upgrade": bool(backup.upgrading), "damaged": backup.damaged}
            for backup, summary in found
        ]
        say_json({"on": kept.settings.on, "folder": str(kept.path), "backups": listed})
        return
    if kept.settings.on:
        say(f"{describe(db)} is backed up to {kept.path}")
    else:
        say(f"Automatic backups of {describe(db)} are off. --on starts them again.")
    for backup, summary in found:
        say(f"  {backup.made:%a %Y-%m-%d %H:%M} {summary['size'] / 1e6:>9,.1f} MB  {backup.path}")
    if not found:
        say("There are no backups yet.")
    elif shared_address(db):
        restoring = command_line("restore", "FILE", "--db", describe(db))
        say(f"To bring back the sessions that one has, run:\n  {restoring}")
    else:
        restoring = command_line("restore", "FILE", "--db", kept.database, "--replace")
        say(f"To go back to one, stop Tabletale and run:\n  {restoring}")


def _fill_new_folder(db: str | None) -> None:
    """The host may be about to unplug it, and to think that it holds their game."""
    from filelock import Timeout

    from tabletale.data.store.backups.folder import backups_in
    from tabletale.data.store.backups.making import back_up
    from tabletale.data.store.location import backup_folder, is_unmade, open_reader

    kept = backup_folder(db)
    if backups_in(kept.path) or is_unmade(db):
        return
    try:
        with kept.turn(wait=False), closing(open_reader(db)) as reader:
            if reader.sessions():
                back_up(reader, kept)
    except Timeout:
        warn("That folder has no backup yet. The running server begins one within a minute.")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup: an automatic one, or your own.")],
    db: DbOption = None,
    replace: Annotated[
        bool,
        typer.Option(
            "--replace", help="Go back to the backup. The database is kept, under another name."
        ),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Bring back a backup's sessions, with their old links. Nothing is overwritten."""
    from tabletale.data.store import location
    from tabletale.data.store.sqlite.files import is_blank

    _require_one_file(file.expanduser(), db, replace)
    if location.shared_address(db):
        if replace:
            message = "--replace is for a file. On PostgreSQL, restore into an empty database."
            raise Refusal("bad_option", message)
    elif replace or is_blank(location.database_path(db)):
        if aside := location.restore(file, db, replace=True):
            warn(f"The database that was there is kept as {aside}")
        _warn_of_damage(location.database_path(db))
        sessions(db, links=True, as_json=as_json)
        if not as_json:
            _say_what_next(file, db)
        return
    _add_sessions(file, db, as_json)


def _say_what_next(file: Path, db: str | None) -> None:
    from tabletale.data.store.location import backup_folder

    say("The backup is restored. Start Tabletale to play on.")
    kept, source = backup_folder(db), file.expanduser().resolve().parent
    if kept.settings.on and not kept.settings.folder and source != kept.home:
        choosing = next_command(db, "backups", "--folder", "FOLDER")
        say(f"New backups go to {kept.home}. To keep them on another disk, run:\n  {choosing}")


def _require_one_file(given: Path, db: str | None, replace: bool) -> None:
    """For a folder, it offers the newest backup of each database that has some there."""
    from tabletale.data.store.backups.folder import backups_in

    if not given.is_dir():
        return
    lines = []
    for folder in (given, *sorted(given.glob("*-backups*"))):
        for newest in [each for each in backups_in(folder) if not each.damaged][:1]:
            line = next_command(db, "restore", str(newest.path), *["--replace"] * replace)
            lines.append(f"\n  {line}")
    if not lines:
        raise Refusal("bad_database", f"{given} is a folder with no automatic backup. Name a file.")
    raise Refusal(
        "bad_database", f"{given} is a folder. For the newest there, run:{''.join(lines)}"
    )


def _add_sessions(file: Path, db: str | None, as_json: bool) -> None:
    from tabletale.data.store.location import open_reader
    from tabletale.server.host.operations.transfers import RestoreUpload

    # A copy is sent, since a database that was in use has its latest entries in a file beside it.
    with closing(open_reader(file)) as source, TemporaryDirectory() as folder:
        copy = Path(folder, "backup")
        source.backup(copy)
        result = run_job(db, "Restoring", RestoreUpload(inert(str(file))), copy)
    for made in result["restored"]:
        say_made(made, db, as_json)
    for session in result["present"]:
        warn(f"Session {session} is here, with all that the backup has of it.")
    for sentence in result["put_away"].values():
        warn(sentence)
    if failed := result["failed"]:
        told = (f"Session {session} was not restored. {why}" for session, why in failed.items())
        raise Refusal("damaged", "\n".join(told))


def _warn_of_damage(copy: Path) -> None:
    from tabletale.data.store.backups.checking import damage_in
    from tabletale.data.store.sqlite.reader import SqliteReader

    with closing(SqliteReader(copy)) as reader:
        for sentence in dict.fromkeys(damage.sentence for damage in damage_in(reader)):
            warn(f"{sentence} This backup has that damage, so keep an earlier one.")


def naming_a_backup(command: Callable[..., Any]) -> Callable[..., Any]:
    """If the command fails because its database is damaged, it also says how to restore that."""

    @wraps(command)
    def run(**options: Any) -> Any:
        try:
            return command(**options)
        except Refusal as refusal:
            if "db" in options and (advice := _advice(refusal, options["db"])):
                raise Refusal(refusal.code, f"{refusal.message}\n{advice}") from refusal
            raise

    return run


def _advice(refusal: Refusal, db: str | None) -> str:
    from tabletale.data.store.backups.checking import DAMAGE_CODES
    from tabletale.data.store.location import backup_folder, shared_address
    from tabletale.server.ops.recovery import diagnose

    # The refusal may be of some other file, so the database itself is looked at.
    with suppress(Refusal):
        if refusal.code in (*DAMAGE_CODES, "mismatch"):
            folder = backup_folder(db)
            is_there = shared_address(db) or folder.database.exists() or folder.has_any()
            if is_there and (found := diagnose(db)):
                return "\n  ".join(filter(None, found[1]))
    return ""
