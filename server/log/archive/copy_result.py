"""The reply to a fork, an import or a restore."""

from typing import Any

from tabletale.domain.kernel.audience import FIRST_GM
from tabletale.protocol.links import Bases
from tabletale.server.log.archive.copying import Copied
from tabletale.server.log.tokens import link_to, ways_in


def copy_result(copied: Copied, bases: Bases) -> dict[str, Any]:
    """Its links, as `new` gives them, and a link for each seat that it has already."""
    made = ways_in(bases, copied.session, copied.tokens)
    seats = {
        seat.id: {"name": seat.name, "link": str(link_to(bases, copied.session, seat.id, token))}
        for seat in copied.seats
        if seat.id != FIRST_GM and (token := copied.tokens.get(seat.id))
    }
    text = [
        f"{copied.title} is session {copied.session}.",
        *copied.warnings,
        *(f"{'GM' if name == 'gm' else name.title()}: {to}" for name, to in made["links"].items()),
        *(f"{seat['name']}: {seat['link']}" for seat in seats.values()),
    ]
    return made | {
        "title": copied.title,
        "ruleset": copied.ruleset,
        "entries": copied.entries,
        "seats": seats,
        "warnings": copied.warnings,
        "text": "\n".join(text),
    }
