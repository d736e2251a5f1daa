"""Who owns which session. PostgreSQL's clock and row locks settle it; servers agree on nothing.

A server holds one lease for all its sessions, so staying alive costs one write however many it has.
A lease that has run out is never renewed. Each claim of a session raises its epoch, and an append
is stored only if it bears the present one.
"""

from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple

from tabletale.data.store.postgres.address import Address
from tabletale.data.store.postgres.pool import Pool
from tabletale.data.store.postgres.reader import key
from tabletale.data.store.postgres.schema import require_readable
from tabletale.data.store.records import Lease
from tabletale.domain.kernel.refusal import Refusal

_END = "now() + make_interval(secs => %s)"


class Ownership(NamedTuple):
    owner: Lease | None
    """None if it changed hands during the claim, or the claimant's own lease is over."""
    epoch: int


class Leases:
    """Any thread may call it. All calls block, and any may raise `StoreFailure`."""

    def __init__(self, address: Address) -> None:
        self._pool = Pool(address, primary=True)

    def host_token(self, fresh: str) -> str:
        """The token that all the servers share. The first of them to ask supplies it."""
        query = (
            "UPDATE tabletale.store SET host_token = coalesce(host_token, %s) RETURNING host_token"
        )
        return str(self._pool.select(query, fresh)[0][0])

    def take(self, lease: Lease, seconds: float) -> None:
        with self._pool.borrow() as db:
            db.execute("DELETE FROM tabletale.leases WHERE expires < now()")
            query = f"INSERT INTO tabletale.leases VALUES (%s, %s, %s, {_END}, %s)"
            db.execute(query, (lease.id, lease.address, lease.base, seconds, lease.certificate))

    def renew(self, lease: Lease, seconds: float) -> set[str]:
        """The ids of all the leases that are held. This one is among them if it was renewed."""
        held = self._pool.select(
            f"WITH renewed AS (UPDATE tabletale.leases SET expires = {_END}"
            " WHERE id = %s AND expires > clock_timestamp() RETURNING id)"
            " SELECT id FROM tabletale.leases WHERE id <> %s AND expires > now()"
            " UNION SELECT id FROM renewed",
            seconds,
            lease.id,
            lease.id,
        )
        return {id for (id,) in held}

    def give_up(self, lease: Lease) -> None:
        """Frees all its sessions at once."""
        with self._pool.borrow() as db:
            db.execute("DELETE FROM tabletale.leases WHERE id = %s", (lease.id,))

    def claim(self, session: str, lease: Lease) -> Ownership | None:
        """Takes a session, unless another lease holds it. None unless it is there and active.

        It waits for any append that is under way, so the log that is read next is the whole log.
        """
        won = self._pool.select(
            "UPDATE tabletale.sessions SET lease = %s, epoch = epoch + 1"
            " WHERE id = %s AND importer IS NULL AND status = 'active' AND tabletale.is_held(%s)"
            " AND (lease = %s OR NOT tabletale.is_held(lease)) RETURNING epoch",
            lease.id,
            key(session),
            lease.id,
            lease.id,
        )
        if won:
            return Ownership(lease, won[0][0])
        found = self._pool.select(
            "SELECT epoch, l.id, address, base, certificate FROM tabletale.sessions s"
            " LEFT JOIN tabletale.leases l ON l.id = lease AND l.id <> %s AND expires > now()"
            " WHERE s.id = %s AND importer IS NULL AND status = 'active'",
            lease.id,
            key(session),
        )
        if not found:
            return None
        epoch, *owner = found[0]
        return Ownership(Lease(*owner) if owner[0] else None, epoch)

    def recalled(self, epochs: Mapping[str, int]) -> list[str]:
        """The sessions that are no longer at these epochs: the host has changed or purged them."""
        found = self._pool.select(
            "SELECT id FROM unnest(%b::text[], %b::bigint[]) AS claimed (id, epoch)"
            " WHERE epoch IS DISTINCT FROM"
            " (SELECT epoch FROM tabletale.sessions WHERE id = claimed.id)",
            list(epochs),
            list(epochs.values()),
        )
        return [id for (id,) in found]

    def release(self, session: str, epoch: int) -> None:
        """Frees a session, unless it has been claimed again since."""
        with self._pool.borrow() as db:
            db.execute(
                "UPDATE tabletale.sessions SET lease = NULL, epoch = epoch + 1"
                " WHERE id = %s AND epoch = %s",
                (session, epoch),
            )

    def close(self) -> None:
        self._pool.close()


def running_server(address: Address) -> tuple[Lease, str] | None:
    """The server that renewed its lease last, and the host token, if any server is running."""
    with closing(Pool(address, primary=False)) as pool, pool.opening() as db:
        try:
            require_readable(db, address)
        except Refusal:
            return None
        found = db.execute(
            "SELECT id, address, base, host_token FROM tabletale.leases, tabletale.store"
            " WHERE expires > now() ORDER BY expires DESC LIMIT 1"
        ).fetchone()
    return (Lease(*found[:3]), found[3] or "") if found else None
