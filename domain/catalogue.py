"""Everything that a session of one ruleset is made of, found by reading the modules.

Nothing is registered by hand. A command, query or event with a `tag`, and a part, section, option,
kind or hook at the top level of a module, is picked up from the shared concepts and then from the
ruleset's own package. The ruleset's takes the place of a shared one with the same tag or name.
"""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType
from typing import Any, TypeVar

from tabletale.domain.kernel.command import Command, Guard, Query
from tabletale.domain.kernel.content import Kind
from tabletale.domain.kernel.decision import Reaction, Settlement
from tabletale.domain.kernel.event import Event, tag_of
from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part
from tabletale.domain.kernel.view import Section

T = TypeVar("T")
R = TypeVar("R", bound=Record)

ENTRY_POINT = "tabletale.rulesets"
"""The group in which another distribution names a ruleset's package."""

_SHARED = "tabletale.domain"
_BUILT_IN = "tabletale.domain.rulesets"


class Catalogue:
    def __init__(self, name: str, package: str) -> None:
        self.name = name
        modules = [*_walk(_SHARED), *_walk(package)]
        self._values = list({id(v): v for m in modules for v in vars(m).values()}.values())
        self.commands = self._tagged(Command)
        self.queries = self._tagged(Query)
        self.events = self._tagged(Event)
        self.parts: dict[str, Part[Any]] = {p.name: p for p in self.declared(Part)}
        self.options: dict[str, Option[Any]] = {o.name: o for o in self.declared(Option)}
        self.kinds: dict[str, Kind[Any]] = {k.name: k for k in self.declared(Kind)}
        self.sections = tuple({s.name: s for s in self.declared(Section)}.values())
        self.guards = self.declared(Guard)
        self.settlements = self.declared(Settlement)
        reactions = self.declared(Reaction)
        self.reactions = {
            event: tuple(r for r in reactions if issubclass(event, r.to))
            for event in self.events.values()
        }

    def declared(self, kind: type[T]) -> tuple[T, ...]:
        """Every top-level value of this type: the shared ones first, in the order of modules."""
        return tuple(value for value in self._values if isinstance(value, kind))

    def _tagged(self, base: type[R]) -> dict[str, type[R]]:
        # A class that names no tag of its own is only a base, and gets its class name as one.
        classes = (c for c in self.declared(type) if issubclass(c, base))
        return {tag_of(c): c for c in classes if tag_of(c) != c.__name__}


def _walk(package: str) -> Iterator[ModuleType]:
    module = import_module(package)
    yield module
    for name in sorted(m.name for m in pkgutil.iter_modules(getattr(module, "__path__", []))):
        if f"{package}.{name}" != _BUILT_IN:
            yield from _walk(f"{package}.{name}")


@cache
def ruleset_packages() -> dict[str, str]:
    """The package of each installed ruleset, by name."""
    folders = pkgutil.iter_modules(import_module(_BUILT_IN).__path__)
    built_in = {folder.name: f"{_BUILT_IN}.{folder.name}" for folder in folders}
    installed = {point.name: point.module for point in entry_points(group=ENTRY_POINT)}
    return dict(sorted((installed | built_in).items()))


@cache
def catalogue(ruleset: str) -> Catalogue:
    packages = ruleset_packages()
    if ruleset not in packages:
        choices = listed(packages, "or")
        raise Refusal("unknown_ruleset", f"There is no ruleset {ruleset!r}. Choose {choices}.")
    return Catalogue(ruleset, packages[ruleset])
