"""The ways in which a store says no. Each is a `Refusal`, so it carries a sentence for people."""

from tabletale.domain.kernel.refusal import Refusal


class Conflict(Refusal):
    """An append did not continue its session's log. None of it was stored: reload the session."""

    def __init__(self, session: str, expected: int) -> None:
        super().__init__(
            "conflict", f"The log of session {session} does not end at entry {expected}; try again."
        )


class Repeated(Refusal):
    """An append's command is in the log already. None of it was stored: `find_command` has it."""

    def __init__(self) -> None:
        super().__init__("id_reused", "An earlier command had that id. Give each a new one.")


class StoreFailure(Refusal):
    """The disk or the database failed. The store stays usable, and the next call may succeed.

    If `outcome_unknown` is false, nothing was written. If it is true, the write may have
    happened, whole: read the log to find out before deciding another command.
    Players may read the message. `cause` is for the operator, if there is more to tell.
    """

    def __init__(
        self, code: str, message: str, *, outcome_unknown: bool = False, cause: str = ""
    ) -> None:
        super().__init__(code, message)
        self.outcome_unknown = outcome_unknown
        self.cause = cause or message


class SessionExists(Refusal):
    def __init__(self, session: str) -> None:
        super().__init__("session_exists", f"There is a session {session} already.")


class NoImport(Refusal):
    def __init__(self, session: str) -> None:
        super().__init__("no_import", f"Session {session} is not being imported; start again.")


class StoreLocked(Refusal):
    """Another process writes to this database. If it is a server, `find_host` says where."""

    def __init__(self, location: str) -> None:
        super().__init__(
            "store_locked",
            f"Another Tabletale process is writing to {location}; stop it, or choose another --db.",
        )
