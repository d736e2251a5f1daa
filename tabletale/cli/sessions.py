"""`tabletale new` and `tabletale sessions`."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tabletale.cli.output import JsonOption, say, say_json, warn
from tabletale.domain.kernel.names import counted
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import Bases, parse_link

if TYPE_CHECKING:
    from tabletale.server.host.operations.new import New

DB_HELP = "A database file, or a postgresql:// URL. By default, a file in your user data folder."
DbOption = Annotated[str | None, typer.Option("--db", envvar="TABLETALE_DB", help=DB_HELP)]

_STATUSES = {"active": "in play", "archived": "archived", "deleted": "in the bin"}
_LABELS = {"gm": "GM (keep it secret)", "invite": "Invite for players", "spectator": "Spectator"}


def next_command(db: str | None, *arguments: str) -> str:
    """A line to paste, which works on the same database. It leaves out any password."""
    from tabletale.data.store.location import shared_address
    from tabletale.server.ops.command_line import command_line

    if db and db != os.environ.get("TABLETALE_DB"):
        arguments = (*arguments, "--db", str(shared_address(db) or db))
    return command_line(*arguments)


def new(
    db: DbOption = None,
    rules: Annotated[
        str | None, typer.Option(help="The ruleset: swill, unless a pack names another.")
    ] = None,
    title: Annotated[
        str | None,
        typer.Option(help="What the table will call it: the adventure's title, or A new tale."),
    ] = None,
    adventure: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="An adventure that comes with Tabletale: gannet-rock."),
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A house option. May repeat.")
    ] = None,
    pack: Annotated[
        list[Path] | None, typer.Option(help="A pack's folder or zip. May repeat.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="Any text. The same seed gives the same dice.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a session and print its links. A running server offers it at once."""
    from tabletale.server.host.operations.new import New
    from tabletale.server.ops.event_loop import run_loop

    asked = New(rules, title, seed, _settings(option or ()), adventure=adventure)
    made = run_loop(_make(db, asked, pack or ()))
    if seed is not None:
        warn("A chosen seed can be guessed, and with it every roll. Leave it out for a real game.")
    say_made(made, db, as_json)


async def _make(db: str | None, new: "New", paths: Sequence[Path]) -> dict[str, Any]:
    """Each pack goes as a zip, in parts."""
    from tabletale.client.transfers import upload
    from tabletale.data.packs.files import zip_at
    from tabletale.server.host.client import host_client
    from tabletale.server.host.operation import read_operation
    from tabletale.server.host.operations.new import SentPack

    with ExitStack() as stack:
        zips = [stack.enter_context(zip_at(path)) for path in paths]
        packs = tuple(SentPack(name, upload=f"pack{at}") for at, (name, _) in enumerate(zips))
        async with host_client(db) as ask:
            for sent, (_, file) in zip(packs, zips, strict=True):
                await upload(lambda part: ask(read_operation(dict(part))), sent.upload, file)
            return await ask(replace(new, packs=packs))


def say_made(made: Mapping[str, Any], db: str | None, as_json: bool) -> None:
    """Prints a session that was just made or copied, with its warnings and links."""
    from tabletale.data.store.host_file import find_host

    for warning in made["warnings"]:
        warn(warning)
    if as_json:
        say_json(made)
        return
    say_links(made)
    for seat in made.get("seats", {}).values():
        say(f"  {seat['name'] + ':':<20} {seat['link']}")
    if find_host(db) is None:
        say(f"These links work once `{next_command(db, 'serve')}` is running.")


def _settings(options: Sequence[str]) -> dict[str, bool | int | str]:
    settings: dict[str, bool | int | str] = {}
    for option in options:
        name, equals, value = option.partition("=")
        if not equals:
            raise Refusal("bad_option", f"--option takes NAME=VALUE, and {option!r} has no =.")
        settings[name] = value
    return settings


def sessions(
    db: DbOption = None,
    links: Annotated[
        bool, typer.Option("--links", help="Print each one's GM, invite and spectator links.")
    ] = False,
    archived: Annotated[bool, typer.Option("--archived", help="List the archived ones.")] = False,
    deleted: Annotated[bool, typer.Option("--deleted", help="List those in the bin.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the sessions, the last played first."""
    if deleted and (archived or links):
        raise Refusal("bad_option", "--deleted goes with neither --archived nor --links.")
    status = "deleted" if deleted else "archived" if archived else "active"
    listed = _listing(db, status, links)
    found = listed["sessions"]
    if as_json:
        for session in found:
            say_json(session)
        return
    if listed["unused"]:
        say(f"There are no sessions yet. `{next_command(db, 'new')}` makes one.")
    elif not found:
        say(f"No session is {_STATUSES[status]}.")
    elif links:
        for session in found:
            say_links(session)
    else:
        _say_table(found, *(("KEPT UNTIL", "kept_until") if deleted else ("LAST PLAYED", "played")))
    for other in ("archived", "deleted"):
        if status == "active" and listed[other]:
            count = counted(listed[other], "session is", "sessions are")
            say(f"{count} {_STATUSES[other]}: see `{next_command(db, 'sessions', '--' + other)}`.")


def _say_table(found: Sequence[Mapping[str, Any]], heading: str, time: str) -> None:
    say(f"{'SESSION':<10}  {'RULES':<6} {'ENTRIES':>9}  {heading:<16}  TITLE")
    for session in found:
        say(
            f"{session['session']:<10}  {session['ruleset']:<6} {session['entries']:>9,}  "
            f"{datetime.fromtimestamp(session[time] / 1000):%Y-%m-%d %H:%M}  {session['title']}"
        )


def day_of(time: int) -> str:
    return f"{datetime.fromtimestamp(time / 1000):%Y-%m-%d}"


def _listing(db: str | None, status: str, links: bool) -> dict[str, Any]:
    from tabletale.data.store.location import is_unmade, open_reader
    from tabletale.server.host.operations.listing import described, listing

    if is_unmade(db):
        return {"sessions": [], "archived": 0, "deleted": 0, "unused": True}
    with closing(open_reader(db)) as reader:
        listed = listing(reader, status)
        if links and (ids := [session["session"] for session in listed["sessions"]]):
            bases = _bases_of_links(db, ids[0])
            listed["sessions"] = [described(reader, bases, id) for id in ids]
        return listed


def _bases_of_links(db: str | None, session: str) -> Bases:
    """A running server knows its own address. Without one, nothing is opened for writing."""
    from tabletale.data.store.host_file import find_host
    from tabletale.server.host.client import DEFAULT_BASE, ask_host
    from tabletale.server.host.operations.listing import SessionLinks
    from tabletale.server.ops.event_loop import run_loop

    if find_host(db) is None:
        return Bases.at(DEFAULT_BASE)
    links = run_loop(ask_host(db, SessionLinks(session)))["links"]
    return Bases(parse_link(links["gm"]).base, parse_link(links["invite"]).base)


def say_links(session: Mapping[str, Any]) -> None:
    from tabletale.domain.model.ruleset import title_of

    say(f"{session['title']} ({title_of(session['ruleset'])}), session {session['session']}")
    for name, link in session["links"].items():
        say(f"  {_LABELS[name] + ':':<21}{link}")
