"""The server's own refusals, and the refusal that a client gets for any exception."""

import logging

from tabletale.data.store.failures import Conflict, StoreFailure
from tabletale.domain.kernel.refusal import Refusal

log = logging.getLogger(__name__)


def unavailable(message: str) -> Refusal:
    """The refusal that tells a client to send the same thing again."""
    return Refusal("unavailable", message)


def bad_token() -> Refusal:
    return Refusal("bad_token", "That link is wrong or was replaced. Ask the GM for yours.")


def unknown_session() -> Refusal:
    return Refusal("unknown_session", "This server has no such session. Check the link.")


def refusal_for(error: Exception, place: str, **fields: str) -> Refusal:
    """A bug is logged in full. The client hears nothing of it, since it may quote a secret."""
    if isinstance(error, StoreFailure | Conflict):
        return unavailable(error.message)
    if isinstance(error, Refusal):
        return error
    log.error("A fault in %s", place, exc_info=error, extra=fields)
    return Refusal(
        "server_fault", "The server met a fault of its own, and nothing changed. Its log has more."
    )


def database_unreachable() -> Refusal:
    return unavailable("The server cannot reach its database just now. Try again in a moment.")
