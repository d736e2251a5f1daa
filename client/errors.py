"""What can go wrong for a client. Each message is a sentence fit to show to a person."""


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
