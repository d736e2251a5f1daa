"""`demo`: bots play a whole game through a real server, and leave it to replay."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tabletale.cli.output import JsonOption, console, say, say_json
from tabletale.cli.sessions import DbOption, next_command
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import Link

if TYPE_CHECKING:
    from tabletale.client.bots.demo import Played
    from tabletale.server.host.operations.new import New

TITLE = "The Miller's Cellar"


def demo(
    db: DbOption = None,
    rules: Annotated[str | None, typer.Option(help="The ruleset, if not swill.")] = None,
    seed: Annotated[
        str | None, typer.Option(help="Any text. The same seed gives the same game.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Watch a GM and three bots play a short game, which is then yours to replay."""
    from tabletale.client import ClientError
    from tabletale.client.terminal.story import LEGEND
    from tabletale.server.ops.event_loop import run_loop

    seed = secrets.token_hex(4) if seed is None else seed
    try:
        game = run_loop(_demo(db, rules, seed, _tell_json if as_json else _tell))
    except ClientError as error:
        raise Refusal(error.code, f"The demo stopped. {error.message}") from error
    if as_json:
        say_json(game)
        return
    session = game["session"]
    same = ["--seed", seed, *(["--rules", rules] if rules else [])]
    say(f"\nThat was session {session}: {game['entries']} entries, told as the GM saw them.")
    say(LEGEND)
    say(f"  Read it again:    {next_command(db, 'replay', session)}")
    say(f"  As Ana saw it:    {next_command(db, 'replay', session, '--as', 'Ana')}")
    say(f"  Check every roll: {next_command(db, 'verify', session)}")
    say(f"  Play it the same: {next_command(db, 'demo', *same)}")


async def _demo(
    db: str | None, rules: str | None, seed: str, tell: Callable[["Played"], None]
) -> dict[str, Any]:
    from tabletale.client.bots.demo import perform
    from tabletale.server.host.operations.new import New

    async with _served(db, New(rules, TITLE, seed)) as (base, made):
        session = made["session"]
        gm, invite = (Link(base, session, made[key]) for key in ("gm_token", "invite_token"))
        entries = await perform(gm, invite, seed, tell)
    return {"session": session, "ruleset": made["ruleset"], "seed": seed, "entries": entries}


@asynccontextmanager
async def _served(db: str | None, new: "New") -> AsyncIterator[tuple[str, dict[str, Any]]]:
    """A new session and its server's address. If no server is running, a temporary one is."""
    from tabletale.data.store.host_file import find_host
    from tabletale.server.app import serving
    from tabletale.server.host.client import ask_host
    from tabletale.server.ops.limits import Limits

    if host := find_host(db):
        yield host.address, await ask_host(db, new)
    else:
        async with serving(db, limits=Limits(rate=0)) as server:
            yield server.base, await ask_host(db, new)


def _tell(scene: "Played") -> None:
    from tabletale.client.terminal.story import told
    from tabletale.client.terminal.text import text, wrapped

    screen = console()
    lines = [text(), text(scene.title, style="bold underline")]
    lines += [line for entry in scene.entries for line in told(entry)]
    for line in wrapped(lines, screen, screen.width) if screen.is_terminal else lines:
        screen.print(line, soft_wrap=True)


def _tell_json(scene: "Played") -> None:
    for entry in scene.entries:
        say_json({"scene": scene.title, "seq": entry.seq, "events": entry.events})
