"""Archiving, deleting and purging a session, and taking the first two back."""

from typing import Any, ClassVar

from tabletale.data.store.records import BIN_DAYS, SessionInfo, Status
from tabletale.domain.kernel.command import Name
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.host.bin import sweep
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.host.operations.listing import summary_of
from tabletale.server.log.finding import is_titled, put_away, session_named
from tabletale.server.ops.refusals import unavailable


class StatusChange(Operation):
    """Gives a session the status `after`. Asking again, after a lost answer, changes nothing."""

    before: ClassVar[tuple[Status, ...]]
    after: ClassVar[Status]

    session: Name

    def check(self, info: SessionInfo) -> None:
        """Refuses unless the change may be made."""
        if info.status not in self.before:
            raise put_away(info)

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        id = (await self.change(hosting)).id
        return summary_of(await hosting.runtime.read(lambda: session_named(hosting.reader, id)))

    async def change(self, hosting: Hosting) -> SessionInfo:
        """Gives the session as it was."""
        runtime = hosting.runtime
        info = await runtime.read(lambda: session_named(hosting.reader, self.session, self.before))
        if info.status == self.after:
            return info
        self.check(info)
        try:
            if not await runtime.write(
                lambda store: store.set_status(info.id, info.status, self.after, runtime.now())
            ):
                raise unavailable(f"Somebody has just changed {info.title}. Look again.")
        finally:  # Even a write that failed may have been stored.
            if hosting.sessions is not None:
                await hosting.sessions.evict(info.id)
        if runtime.backups and runtime.backups.trouble:
            runtime.backups.check_again()  # The damaged session may have just gone to the bin.
        return info


class Archive(StatusChange, tag="archive"):
    """Take a session out of play and off the usual list. It loses nothing."""

    before = ("active",)
    after = "archived"


class Unarchive(StatusChange, tag="unarchive"):
    """Bring an archived session back into play, with the same links."""

    before = ("archived",)
    after = "active"


class Delete(StatusChange, tag="delete"):
    """Put a session in the bin. `confirm` must be its title."""

    before = ("active", "archived")
    after = "deleted"

    confirm: Name | None = None

    def check(self, info: SessionInfo) -> None:
        warning = f"This puts {info.title} in the bin, and after {BIN_DAYS} days it is gone."
        _require_confirmed(info, self.confirm, warning)


class Undelete(StatusChange, tag="undelete"):
    """Bring a session out of the bin and back into play, with the same links."""

    before = ("deleted",)
    after = "active"


class Purge(StatusChange, tag="purge"):
    """Remove a session that is in the bin, for good. `confirm` must be its title."""

    before = ("deleted",)
    after = "purged"

    confirm: Name | None = None

    def check(self, info: SessionInfo) -> None:
        require_deleted(info)
        _require_confirmed(info, self.confirm, f"This removes {info.title} for good.")

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        info = await self.change(hosting)
        await sweep(hosting.runtime)
        return {"session": info.id, "title": info.title, "status": self.after}


def require_deleted(info: SessionInfo) -> None:
    if info.status != "deleted":
        raise Refusal("not_deleted", f"{info.title} is not in the bin. Delete it first.")


def _require_confirmed(info: SessionInfo, confirm: str | None, warning: str) -> None:
    if confirm is None or not is_titled(info, confirm):
        raise Refusal("confirm_needed", f"{warning} To go on, send its title as `confirm`.")
