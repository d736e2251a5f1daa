"""Every module here, merged. The docstring of `tests.random_play` says what one may define."""

import pkgutil
from importlib import import_module

_MODULES = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]


def _merged(table):
    merged = {}
    for module in _MODULES:
        added = getattr(module, table, {})
        assert not added.keys() & merged.keys(), f"{module.__name__} repeats a hint in {table}"
        merged |= added
    return merged


COMMANDS = _merged("COMMANDS")
FIELDS = _merged("FIELDS")
WEIGHTS = _merged("WEIGHTS")
DISCLOSING = tuple(event for module in _MODULES for event in getattr(module, "DISCLOSING", ()))


def inherited(table, request, default):
    """The hint for this class of request, or for the nearest base that has one."""
    return next((table[base] for base in request.__mro__ if base in table), default)
