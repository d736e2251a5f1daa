"""Lists a server's sessions, their links, and its installed rulesets."""

from typing import Any

from tabletale.data.packs.loader import starter_content
from tabletale.data.store.interface import Reader
from tabletale.data.store.records import SessionInfo
from tabletale.domain.kernel.catalogue import catalogue, every_ruleset
from tabletale.domain.kernel.command import Name
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.ruleset import ruleset_named
from tabletale.protocol.links import Bases
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.log.tokens import ways_in


def summary_of(info: SessionInfo) -> dict[str, Any]:
    return {
        "session": info.id,
        "title": info.title,
        "ruleset": info.ruleset,
        "entries": info.head,
        "created": info.created,
        "played": info.played,
    }


def described(reader: Reader, bases: Bases, session: str) -> dict[str, Any]:
    """A session's summary, tokens and links."""
    info = reader.session(session)
    if info is None:
        raise Refusal("unknown_session", "There is no such session. `sessions` lists them.")
    return ways_in(bases, session, reader.tokens(session)) | summary_of(info)


class ListSessions(Operation, tag="sessions"):
    """List the sessions, the last played first."""

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        infos = await hosting.runtime.read(hosting.reader.sessions)
        return {"sessions": [summary_of(info) for info in infos]}


class SessionLinks(Operation, tag="links"):
    """Give a session's GM, invite and spectator links."""

    session: Name

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        reader, runtime, bases = hosting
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
