"""The sessions that `serve` makes as it starts."""

from contextlib import suppress

from tabletale.cli.output import warn
from tabletale.data.packs.loader import Shelf
from tabletale.data.store.failures import SessionExists
from tabletale.server.app import Server
from tabletale.server.host.operations.new import UNTITLED, New
from tabletale.server.log.finding import put_away, session_begun_as
from tabletale.server.log.opening import first_session_id


async def is_first_run(server: Server) -> bool:
    """Not if the host has archived or deleted every session, which would seem to come back."""
    return await server.hosting.runtime.read(server.hosting.reader.is_unused)


async def session_for(server: Server, shelf: Shelf) -> str:
    """The session that has or had the last pack's name for its title. It is made if none has."""
    title = shelf.packs[-1].name if shelf.packs[1:] else UNTITLED
    hosting = server.hosting
    if known := await hosting.runtime.read(lambda: session_begun_as(hosting.reader, title)):
        if known.status == "active":
            warn(f"{title} has a session already. To bring in changes, /load the pack there.")
        else:
            warn(put_away(known).message)
        return known.id
    id = first_session_id(server.host_link.token, title)
    with suppress(SessionExists):  # A server that started at the same time has made it.
        await New(title=title).make(hosting, shelf, id)
    return id
