"""Commands that need work which the rules cannot do, such as reading a pack's files."""

from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.state import State


class ServerCommand(Command, kw_only=True):
    """What a seat sends, but not what is logged. Put each in a module of `server/commands`."""

    def prepare(self, state: State) -> Command:
        """The game's own command to decide and log, or a `Refusal`.

        It runs on a worker thread while the session's other commands wait, so `state` stays true.
        """
        raise NotImplementedError
