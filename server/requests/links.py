"""The links to a session, for those who may hand them out."""

from typing import Any

from tabletale.domain.kernel.command import ANYONE
from tabletale.domain.model.seats import seat_names
from tabletale.server.requests.base import QueryContext, ServerQuery


class Links(ServerQuery, tag="links"):
    """Show your own link, to open on another device. The owner also gets those to hand out."""

    lines = ("links", "link")
    by = ANYONE
    heavy = False

    def answer(self, context: QueryContext) -> dict[str, Any]:
        links = context.tokens.links_for(context.seat)
        names = seat_names(context.state)
        return {
            "links": {holder: str(link) for holder, link in links.items()},
            "text": "\n".join(f"{names.get(h) or h.title()}: {link}" for h, link in links.items()),
        }
