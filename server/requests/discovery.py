"""Requests that the server itself answers are found by reading modules, like the game's own."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import TypeVar

from tabletale.domain.kernel.command import Request
from tabletale.domain.kernel.event import tag_of

R = TypeVar("R", bound=Request)


@cache
def requests_in(package: str, base: type[R]) -> dict[str, type[R]]:
    """By tag, each subclass of `base` that names one, at the top of a module of this package."""
    names = sorted(m.name for m in pkgutil.iter_modules(import_module(package).__path__))
    values = (v for name in names for v in vars(import_module(f"{package}.{name}")).values())
    classes = (v for v in values if isinstance(v, type) and issubclass(v, base))
    return {tag_of(c): c for c in classes if tag_of(c) != c.__name__}
