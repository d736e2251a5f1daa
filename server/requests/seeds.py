"""A fresh seed, which the server makes because the rules have no source of randomness."""

from tabletale.domain.features.table.keys import SetSeed
from tabletale.domain.kernel.command import GM_ONLY
from tabletale.domain.kernel.state import State
from tabletale.server.log.opening import new_seed
from tabletale.server.requests.base import ServerCommand


class Reseed(ServerCommand, tag="reseed"):
    """Move the dice to a fresh seed, so that no earlier export foretells a roll. For the owner.

    The present key can then never be revealed, so add `confirm`.
    """

    lines = ("reseed",)
    by = GM_ONLY

    confirm: bool = False

    def prepare(self, state: State) -> SetSeed:
        return SetSeed(new_seed(), self.confirm)
