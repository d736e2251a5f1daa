"""Lists a server's sessions, their links, and its installed rulesets."""

from typing import Any, Literal

from tabletale.data.packs.loader import starter_content
from tabletale.data.store.interface import Reader
from tabletale.data.store.records import SessionInfo
from tabletale.domain.kernel.catalogue import catalogue, every_ruleset
from tabletale.domain.kernel.command import Name
from tabletale.domain.kernel.option import Option
from tabletale.domain.model.ruleset import ruleset_named
from tabletale.protocol.links import Bases
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.log.finding import kept_session
from tabletale.server.log.tokens import ways_in


def summary_of(info: SessionInfo) -> dict[str, Any]:
    summary = {
        "session": info.id,
        "title": info.title,
        "ruleset": info.ruleset,
        "entries": info.head,
        "created": info.created,
        "played": info.played,
        "status": info.status,
    }
    if info.status != "active":
        summary["since"] = info.since
    if info.status == "deleted":
        summary["kept_until"] = info.kept_until
    return summary


def listing(reader: Reader, status: str) -> dict[str, Any]:
    infos = reader.sessions()
    return {
        "sessions": [summary_of(info) for info in infos if status in (info.status, "all")],
        "archived": sum(info.status == "archived" for info in infos),
        "deleted": sum(info.status == "deleted" for info in infos),
        "unused": not infos and reader.is_unused(),
    }


def described(reader: Reader, bases: Bases, session: str) -> dict[str, Any]:
    """A session's summary, tokens and links."""
    info = kept_session(reader, session)
    return ways_in(bases, info.id, reader.tokens(info.id)) | summary_of(info)


class ListSessions(Operation, tag="sessions"):
    """List the sessions that have this `status`, the last played first."""

    status: Literal["active", "archived", "deleted", "all"] = "active"

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        return await hosting.runtime.read(lambda: listing(hosting.reader, self.status))


class SessionLinks(Operation, tag="links"):
    """Give a session's GM, invite and spectator links."""

    session: Name

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        reader, runtime, bases, _ = hosting
        return await runtime.read(lambda: described(reader, bases, self.session))


class ListRulesets(Operation, tag="rulesets"):
    """List the installed rulesets, each with its house options."""

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        return {"rulesets": await hosting.runtime.read(_rulesets)}


def _rulesets() -> dict[str, Any]:
    return {name: _ruleset(name) for name in every_ruleset()}


def _ruleset(name: str) -> dict[str, Any]:
    title, summary = ruleset_named(name).about(starter_content(name))
    options = {each.name: _option(each) for each in catalogue(name).options.values()}
    return {"title": title, "summary": summary, "options": options}


def _option(option: Option[Any]) -> dict[str, Any]:
    told = {"default": option.default, "help": option.help}
    if type(option.default) is int:
        told |= {"low": option.low, "high": option.high}
    elif option.among:
        told["among"] = option.among
    return told
