"""The invite, for the GM who hands it out from the table."""

from typing import Any

from tabletale.data.store.records import INVITE
from tabletale.domain.kernel.command import GM_ONLY
from tabletale.domain.model.seats import require_owner
from tabletale.server.log.invitation import invitation
from tabletale.server.requests.base import QueryContext, ServerQuery


class Invitation(ServerQuery, tag="invitation"):
    """Show the invite link, which the page draws as a QR code too. Only the owner can."""

    lines = ("invitation",)
    by = GM_ONLY

    def answer(self, context: QueryContext) -> dict[str, Any]:
        require_owner(context.seat, "hand out the invite")
        return invitation(context.tokens.links_for(context.seat)[INVITE], context.state)
