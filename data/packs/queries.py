"""JMESPath for imports: a few more functions, and a budget that every query draws on."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import jmespath
from jmespath import functions
from jmespath.exceptions import JMESPathError
from jmespath.visitor import Options, TreeInterpreter

from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.names import key_of

_HOLE = re.compile(r"\$\{([^{}]*)\}")
_NUMBER = re.compile(r"[0-9]{1,9}")
_CHARACTERS_A_STEP = 64
_STEPS_A_PAUSE = 1000
_DEEPEST = 60
_CONTAINERS = (list, dict)
_SIZED = (*_CONTAINERS, str)
_VISITS = {
    name.removeprefix("visit_"): visit
    for name, visit in vars(TreeInterpreter).items()
    if name.startswith("visit_")
}
#: These copy or compare what their parts give, so they pay for all of it.
_HANDLES_WHOLE = frozenset(
    ("function_expression", "comparator", "flatten", "multi_select_list", "key_val_pair")
)


class BadQuery(Exception):
    """A query that cannot be read, or that does not fit the record."""


class OverBudget(Exception):
    pass


def _takes(*types: str, more: bool = False) -> Callable[[Any], Any]:
    """Each is JMESPath's name for a type, or several joined by `|`, or empty for any."""
    parts: list[Any] = [{"types": each.split("|") if each else []} for each in types]
    parts[-1]["variadic"] = more
    return functions.signature(*parts)


_TEXT = "string|null"


class _Functions(functions.Functions):
    """docs/authors/imports.md lists them. Those that take text take null for no text."""

    def __init__(self, spend: Callable[[int], None], held: Callable[[str, str], bool]) -> None:
        self._spend, self._held = spend, held

    @_takes("", "", "")
    def _func_if(self, test: Any, then: Any, otherwise: Any) -> Any:
        return then if is_true(test) else otherwise

    @_takes("", more=True)
    def _func_text(self, *parts: Any) -> str:
        return "".join(map(as_text, parts))

    @_takes(_TEXT)
    def _func_id(self, text: str | None) -> str:
        return key_of(re.sub(r"[^\w\s-]", "", text or ""))

    @_takes(_TEXT, "string")
    def _func_before(self, text: str | None, mark: str) -> str:
        return (text or "").partition(mark)[0] if mark else ""

    @_takes(_TEXT, "string")
    def _func_after(self, text: str | None, mark: str) -> str:
        return (text or "").partition(mark)[2] if mark else text or ""

    @_takes(_TEXT, "string")
    def _func_split(self, text: str | None, mark: str) -> list[str]:
        return [part.strip() for part in (text or "").split(mark or None) if part.strip()]

    @_takes(_TEXT, "string", "string")
    def _func_replace(self, text: str | None, old: str, new: str) -> str:
        self._spend((text or "").count(old) * len(new) // _CHARACTERS_A_STEP)
        return (text or "").replace(old, new)

    @_takes("string", "array-string")
    def _func_join(self, separator: str, array: list[str]) -> str:
        self._spend(len(separator) * len(array) // _CHARACTERS_A_STEP)
        return separator.join(array)

    @_takes("")
    def _func_number(self, value: Any) -> int | None:
        found = _NUMBER.search(as_text(value))
        return int(found[0]) if found else None

    @_takes("number", "number")
    def _func_divide(self, number: float, by: float) -> float | None:
        return number / by if by else None

    @_takes("string", "number")
    def _func_repeat(self, text: str, times: float) -> list[str]:
        self._spend(max(0, int(times)))
        return [text] * int(times)

    @_takes("object|null")
    def _func_items(self, pairs: Mapping[str, Any] | None) -> list[dict[str, Any]]:
        return [{"key": key, "value": value} for key, value in (pairs or {}).items()]

    @_takes(_TEXT, "array-string")
    def _func_match(self, word: str | None, among: list[str]) -> str | None:
        if not word or word in among:
            return word or None
        near = (each for each in among if each and (word.startswith(each) or each.startswith(word)))
        return next(near, None)

    @_takes("string", "array-string")
    def _func_held(self, kind: str, ids: list[str]) -> list[str]:
        return [id for id in ids if self._held(kind, key_of(id))]


class Queries(TreeInterpreter):
    """Runs queries until they have taken this many `steps`. `held` tells whether the packs have
    an entry of a kind with an id."""

    def __init__(self, steps: int, held: Callable[[str, str], bool]) -> None:
        super().__init__(Options(custom_functions=_Functions(self.spend, held)))
        self.left = self._next_pause = steps
        self._within = ""

    def ask(self, query: str, values: Any) -> Any:
        self._within = ""
        try:
            return self.visit(_parsed(query), values)
        except (JMESPathError, ArithmeticError, TypeError, ValueError) as error:
            raise BadQuery(f"{query[:80]}: {str(error)[:200]}") from None

    def fill(self, template: str, values: Any) -> Any:
        """A lone `${...}` is its value, and anything else is text."""
        self.spend(1 + len(template) // _CHARACTERS_A_STEP)
        if "${" not in template:
            return template
        first, *rest = _pieces(template)
        if len(rest) == 2 and not (first or rest[1]):
            return self.weighed(self.ask(rest[0], values))
        for query, text in zip(rest[::2], rest[1::2], strict=True):
            first += as_text(self.weighed(self.ask(query, values))) + text
        return self.weighed(first)

    def visit(self, node: Any, *args: Any, **kwargs: Any) -> Any:
        outer, kind = self._within, node["type"]
        if kind == "field":  # With literals, most of any query, so they are spared a call.
            result = args[0].get(node["value"]) if isinstance(args[0], dict) else None
        elif kind == "literal":
            result = node["value"]
        else:
            self._within = kind
            result = _VISITS[kind](self, node, *args)
            self._within = outer
        self.left -= 1
        if type(result) is str:
            self.left -= len(result) // _CHARACTERS_A_STEP
        if outer in _HANDLES_WHOLE and isinstance(result, _CONTAINERS):
            self.weighed(result)
        elif type(result) is list:
            self.spend(len(result))
        elif self.left < 0:
            raise OverBudget
        return result

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudget
        if self.left < self._next_pause:
            self._next_pause = self.left - _STEPS_A_PAUSE
            checkpoint()

    def weighed(self, value: Any, depth: int = 0) -> Any:
        """Pays for every part of the value, however many of them are one object."""
        if type(value) is str:
            self.spend(len(value) // _CHARACTERS_A_STEP)
        elif isinstance(value, _SIZED):
            self.spend(len(value))
            if depth > _DEEPEST:
                raise BadQuery("Its lists and maps are nested too deeply.")
            for part in (*value, *value.values()) if isinstance(value, dict) else value:
                if isinstance(part, _SIZED):
                    self.weighed(part, depth + 1)
        return value


def is_true(value: Any) -> bool:
    """As in JMESPath, where 0 is true."""
    return not (value is None or value is False or value in ("", [], {}))


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, value)))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_text(part)}" for key, part in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def query_faults(query: str) -> Iterator[str]:
    try:
        _parsed(query)
    except BadQuery as bad:
        yield str(bad)


def template_faults(template: str) -> Iterator[str]:
    pieces = _pieces(template)
    if any("${" in text for text in pieces[::2]):
        yield "A ${ has no closing }, or has braces inside it. Put such a query under let."
    for query in pieces[1::2]:
        yield from query_faults(query)


@lru_cache(maxsize=2048)
def _pieces(template: str) -> list[str]:
    """Text and queries by turns."""
    return _HOLE.split(template)


@lru_cache(maxsize=2048)
def _parsed(query: str) -> Any:
    try:
        tree = jmespath.compile(query).parsed
        _check_calls(tree, 0)
    except JMESPathError as error:
        place = getattr(error, "lex_position", len(query)) or 0
        near = query[place : place + 20] or "its end"
        raise BadQuery(f"This is not JMESPath, at {near!r}. Text goes in 'quotes'.") from None
    except (RecursionError, ValueError):
        raise BadQuery("This query is too long. Name its parts, under let.") from None
    return tree


def _check_calls(node: Any, depth: int) -> None:
    if depth > _DEEPEST:
        raise RecursionError
    known = _Functions.FUNCTION_TABLE
    if node["type"] == "function_expression" and node["value"] not in known:
        raise BadQuery(f"There is no function {node['value']}. Use {', '.join(sorted(known))}.")
    if node["type"] == "subexpression" and node["children"][0]["type"] == "not_expression":
        raise BadQuery("JMESPath reads !a.b as (!a).b, which is always null. Write !(a.b)")
    for child in node["children"]:
        if isinstance(child, dict):
            _check_calls(child, depth + 1)
