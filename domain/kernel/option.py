"""House options: numbers and switches that the rules leave to the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part, State

Setting = bool | int | str
V = TypeVar("V", bool, int, str)

SETTINGS: Part[Mapping[str, Setting]] = Part("options", "table", dict[str, Setting], {})

_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True)
class Option(Generic[V]):
    """Every option's value is logged when a session opens, so a new default changes no old game."""

    name: str
    default: V
    help: str
    low: int = 0
    high: int = 1_000_000
    among: tuple[str, ...] = ()

    def of(self, state: State) -> V:
        return cast("V", SETTINGS.of(state).get(self.name, self.default))

    def read(self, given: Setting) -> Setting:
        """The value that was sent or typed, if this option can take it."""
        text = str(given).strip().lower()
        if isinstance(self.default, bool):
            if text in _SWITCH:
                return _SWITCH[text]
            wanted = "on or off"
        elif isinstance(self.default, int):
            digits = text.removeprefix("-")
            if digits.isdecimal() and len(digits) < 16 and self.low <= int(text) <= self.high:
                return int(text)
            wanted = f"a whole number from {self.low:,} to {self.high:,}"
        else:
            if text in self.among:
                return text
            wanted = listed(self.among, "or")
        raise Refusal("bad_option", f"The option {self.name} takes {wanted}.")


def spelled(value: Setting) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
