"""The list of commands, and the one place where a failure becomes a sentence.

A command reports a failure by raising `Refusal`. Its module is imported on every run, so it
imports what is slow (sockets, databases, rich) inside the function that needs it.
"""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, NoReturn

import typer

from tabletale import __version__
from tabletale.cli import (
    backups,
    copies,
    crafting,
    demo,
    dice,
    export,
    move,
    packs,
    play,
    schema,
    sessions,
    treasure,
    upkeep,
    verify,
)
from tabletale.cli.output import prepare_streams, say, warn
from tabletale.cli.replay.commands import replay, trace
from tabletale.cli.serve.command import serve
from tabletale.domain.kernel.refusal import Refusal

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(serve)
app.command()(sessions.new)
app.command()(play.play)
app.command()(demo.demo)
app.command()(sessions.sessions)
app.command()(upkeep.rename)
app.command()(upkeep.archive)
app.command()(upkeep.unarchive)
app.command()(upkeep.delete)
app.command()(upkeep.undelete)
app.command()(upkeep.purge)
app.command()(replay)
app.command()(trace)
app.command()(verify.verify)
app.command()(export.export)
app.command("import")(copies.import_)
app.command()(copies.fork)
app.command()(backups.backup)
app.command()(backups.backups)
app.command()(backups.restore)
app.command()(move.move)
app.command(context_settings=dice.SIGNED_ARGUMENTS)(dice.roll)
app.command(context_settings=dice.SIGNED_ARGUMENTS)(dice.odds)
app.command()(crafting.combine)
app.command()(crafting.recipe)
app.command()(treasure.treasure)
app.command()(packs.check)
app.command()(schema.schema)
for _command in app.registered_commands:
    _command.callback = _command.callback and backups.naming_a_backup(_command.callback)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"tabletale {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def tabletale(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Print the version.", callback=_print_version),
    ] = False,
) -> None:
    """A table for role-playing games that never loses a move and can rewind any moment."""
    if context.invoked_subcommand is None:
        say(context.get_help())


def main() -> NoReturn:
    prepare_streams()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Already reported. Python would flush once more on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    fail = partial(_fail, arguments)
    try:
        status = _invoke(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        return fail(refusal.message)
    except typer.TyperException as error:
        return fail(_misuse(error), error.exit_code)
    except (KeyboardInterrupt, EOFError, typer.Abort):
        return fail("Interrupted.", 130)
    except BrokenPipeError:
        return fail("Stopped, because the output was closed.", 141)
    except OSError as error:
        cause = str(error.strerror or error).rstrip(".") or type(error).__name__
        return fail(f"Cannot use {error.filename}: {cause}." if error.filename else f"{cause}.")
    except Exception as error:
        if os.environ.get("TABLETALE_DEBUG"):
            raise
        return fail(
            f"Tabletale has met a fault of its own: {error!r}. "
            "Run it again with TABLETALE_DEBUG=1 to get the details for a report."
        )
    return status


def _invoke(arguments: Sequence[str]) -> int:
    # Calling `app` would swallow Ctrl-C and broken pipes, and on Windows expand the * in `d6*2`.
    command = typer.main.get_command(app)
    try:
        with command.make_context("tabletale", list(arguments)) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    return 0


def _misuse(error: typer.TyperException) -> str:
    sentence = error.format_message()
    if not sentence.endswith((".", "?", "?)")):
        sentence += "."
    context = getattr(error, "ctx", None)
    return f"{sentence} See '{context.command_path} --help'." if context else sentence


def _fail(arguments: Sequence[str], sentence: str, status: int = 1) -> int:
    # A database's URL that was typed in the wrong place is quoted as a path or a stray argument.
    for argument in arguments:
        if url := re.search(r"postgres[\w+]*://[^:@/]*(:.+@)?", argument):
            sentence = sentence.replace(url[1], "@") if url[1] else sentence
            for setting in re.findall(r"password=[^&]+", argument):
                sentence = sentence.replace(setting, "password=")
    with suppress(OSError):  # Standard error may be the pipe that broke.
        warn(sentence)
    return status
