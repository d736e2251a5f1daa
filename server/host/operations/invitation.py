"""The invite, for the host who hands it out before opening the table."""

from typing import Any

from tabletale.data.store.records import INVITE
from tabletale.domain.kernel.command import Name
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.log.archive.log import log_of
from tabletale.server.log.finding import kept_session
from tabletale.server.log.invitation import invitation
from tabletale.server.log.tokens import link_to


class SessionInvitation(Operation, tag="invitation"):
    """Give a session's invite link, its QR code, and who has joined."""

    session: Name

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        return await hosting.runtime.read(lambda: self._read(hosting))

    def _read(self, hosting: Hosting) -> dict[str, Any]:
        info = kept_session(hosting.reader, self.session)
        invite = link_to(hosting.bases, info.id, INVITE, hosting.reader.tokens(info.id)[INVITE])
        return invitation(invite, log_of(hosting.reader, info).history.state_at())


class SessionDoor(Operation, tag="door"):
    """Say whose seats are being asked for, and whether the players' tunnel is down."""

    session: Name

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        info = await hosting.runtime.read(lambda: kept_session(hosting.reader, self.session))
        live = None if hosting.sessions is None else hosting.sessions.playing(info.id)
        return {"waiting": live.wanted_seats() if live else [], "down": hosting.bases.is_down}
