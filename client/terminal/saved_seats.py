"""What `play` keeps between runs, readable only by its owner: seats taken, and lines typed."""

import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import msgspec
import platformdirs

from tabletale.protocol.links import Link


class SavedSeat(msgspec.Struct, frozen=True):
    """`join` is saved before an invite is used, so that a lost welcome does not lose the seat.

    `token` is the seat's own, saved afterwards; it outlives the invite. With `asking`, the seat
    is one that the GM has to let its owner back into.
    """

    name: str
    join: str
    token: str = ""
    asking: bool = False


class SavedSeats:
    def __init__(self) -> None:
        chosen = os.environ.get("TABLETALE_STATE")
        self.folder = Path(chosen or platformdirs.user_state_path("tabletale", appauthor=False))

    def seats(self, invite: Link) -> list[SavedSeat]:
        """The seats that were taken by this link, in order of name."""
        kept = []
        for path in self.folder.glob(f"seats/{_key(invite)}-*.json"):
            with suppress(OSError, msgspec.DecodeError):
                kept.append(msgspec.json.decode(path.read_bytes(), type=SavedSeat))
        return sorted(kept, key=lambda seat: seat.name)

    def seat(self, invite: Link, name: str) -> SavedSeat | None:
        """The seat kept under that name, whichever invite to this session it was taken by."""
        seats = [*self.seats(_any_invite(invite)), *self.seats(invite)]
        named = [seat for seat in seats if _plain(seat.name) == _plain(name)]
        return max(named, key=lambda seat: bool(seat.token), default=None)

    def keep(self, invite: Link, seat: SavedSeat) -> None:
        for link in _any_invite(invite), invite:
            path = self._path(link, seat.name)
            draft = _private(path.with_suffix(f".{os.getpid()}.new"))
            draft.write_bytes(msgspec.json.encode(seat))
            draft.replace(path)

    def forget(self, invite: Link, seat: SavedSeat) -> None:
        for link in _any_invite(invite), invite:
            if seat in self.seats(link):
                self._path(link, seat.name).unlink(missing_ok=True)

    def history_file(self, session: str, seat: str) -> Path:
        """One for each seat: two people at one computer do not page through each other's lines."""
        return _private(self.folder / "lines" / _digest(session, seat))

    def _path(self, invite: Link, name: str) -> Path:
        return self.folder / "seats" / f"{_key(invite)}-{_digest(_plain(name))}.json"


def _any_invite(link: Link) -> Link:
    return replace(link, token="")


def _key(link: Link) -> str:
    # With the address, so that a seat's token is only ever sent to the server that gave it.
    return _digest(link.base, link.session, link.token)


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _digest(*parts: str) -> str:
    return sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]


def _private(path: Path) -> Path:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    return path
