"""What a GM shows to bring players in: the invite, as a link and as a QR code."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno

from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.links import Link


def invitation(invite: Link, state: State) -> dict[str, Any]:
    """A link that only this computer can open gets no `code`, since no phone could use it."""
    joined = [seat.name for seat in SEATS.of(state).values() if not seat.is_owner]
    told = {"link": str(invite), "joined": joined, "text": str(invite)}
    return told if _is_loopback(invite.base) else told | {"code": _qr_code(str(invite))}


def _qr_code(text: str) -> list[str]:
    """Its rows, with 1 for a dark square. They include the light border that a scanner needs."""
    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix_iter()]


def _is_loopback(base: str) -> bool:
    host = urlsplit(base).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
