"""The sessions that `serve` makes as it starts."""

from contextlib import suppress

from tabletale.cli.output import warn
from tabletale.data.packs.loader import Shelf
from tabletale.data.store.failures import SessionExists
from tabletale.server.app import Server
from tabletale.server.host.operations.listing import ListSessions
from tabletale.server.host.operations.new import UNTITLED, New
from tabletale.server.log.opening import first_session_id


async def is_first_run(server: Server) -> bool:
    return not (await server.ask(ListSessions()))["sessions"]


async def session_for(server: Server, shelf: Shelf) -> str:
    """The session that has the last pack's name for its title. It is made if there is none."""
    title = shelf.packs[-1].name if shelf.packs[1:] else UNTITLED
    for known in (await server.ask(ListSessions()))["sessions"]:
        if known["title"] == title:
            warn(f"{title} has a session already. To bring in changes, /load the pack there.")
            return str(known["session"])
    id = first_session_id(server.host_link.token, title)
    with suppress(SessionExists):  # A server that started at the same time has made it.
        await New(title=title).make(server.hosting, shelf, id)
    return id
