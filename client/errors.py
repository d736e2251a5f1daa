"""What can go wrong for a client. Each message is a sentence fit to show to a person."""

from collections.abc import Sequence


class ClientError(Exception):
    """A stable `code` for programs, and a `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Refused(ClientError):
    """The server refused one command or query. Nothing was logged, and the client carries on."""


class Disconnected(ClientError):
    """The client has stopped for good: a wrong or revoked link, no server, or `close()`."""

    def __init__(self, code: str, message: str, seats: Sequence[str] = ()) -> None:
        super().__init__(code, message)
        self.seats = tuple(seats)
        """If an invite was refused, the names of the seats that its holder might ask for."""
