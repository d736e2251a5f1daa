"""What each field of a command or query takes, read from its annotation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Meta
from msgspec import inspect as types

from tabletale.domain.kernel.audience import Role
from tabletale.domain.kernel.command import Choices, ForGm, Request, RunsOn, literals_in, marks_in
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.names import listed
from tabletale.protocol.labels import wording_of

MAX_ITEMS = 100
"""The length of a list or map whose field sets no bound of its own."""

_PROSE = 1000
"""Text that may be this long may also hold newlines and tabs."""

Shape = Literal["one", "list", "map"]
Kind = Literal["boolean", "integer", "enum", "text", "object"]


@dataclass(frozen=True)
class Field:
    """Of a list or a map, `kinds`, `values` and the bounds describe each item."""

    name: str
    label: str
    hint: str
    example: str
    annotation: Any
    required: bool
    default: Any
    shape: Shape
    kinds: tuple[Kind, ...]
    values: tuple[Any, ...]
    minimum: int | None
    maximum: int | None
    min_length: int
    max_length: int | None
    min_items: int
    max_items: int
    choices: Choices | None
    for_gm: ForGm | None
    runs_on: bool
    is_bytes: bool

    @property
    def is_flag(self) -> bool:
        return self.shape == "one" and self.kinds == ("boolean",)

    @property
    def is_dice(self) -> bool:
        """Dice are not prose, so `show=gm` after them can only be meant as a field."""
        return self.name == "dice"

    @property
    def is_prose(self) -> bool:
        return self.max_length is None or self.max_length >= _PROSE

    @property
    def takes(self) -> str:
        """What would do, in plain words: `a whole number from 1 to 20`."""
        item = ", or ".join(self._describe(kind) for kind in self.kinds)
        if self.shape == "one":
            return item
        size = f"{self.min_items} to" if self.min_items else "up to"
        things = "items" if self.shape == "list" else "named values"
        return f"a {self.shape} of {size} {self.max_items:,} {things}, each {item}"

    def _describe(self, kind: Kind) -> str:
        match kind:
            case "boolean":
                return "true or false"
            case "enum":
                return listed(self.values, "or")
            case "integer" if self.minimum is not None and self.maximum is not None:
                return f"a whole number from {self.minimum:,} to {self.maximum:,}"
            case "integer":
                return "a whole number"
            case "text" if self.max_length is not None:
                size = f"{self.min_length} to" if self.min_length else "up to"
                return f"text of {size} {self.max_length:,} characters"
            case "text":
                return "text"
            case "object" if self.is_bytes:
                return "bytes (base64 in JSON)"
            case "object":
                return "a map in the shape that the schema gives"


@cache
def fields_of(request: type[Request]) -> Mapping[str, Field]:
    """The fields by name, the required ones first."""
    declared = sorted(msgspec.structs.fields(request), key=lambda field: not field.required)
    return {field.encode_name: _field(tag_of(request), field) for field in declared}


@cache
def fields_for(request: type[Request], role: Role) -> Mapping[str, Field]:
    """The fields that this role may use, each with the values that it may give."""
    usable = {}
    for name, field in fields_of(request).items():
        if role == "gm" or field.for_gm is None:
            usable[name] = field
        elif barred := field.for_gm.values:
            usable[name] = replace(field, values=tuple(v for v in field.values if v not in barred))
    return usable


def _field(tag: str, field: msgspec.structs.FieldInfo) -> Field:
    options = _alternatives(types.type_info(field.type))
    shape: Shape = "one"
    min_items, max_items = 0, MAX_ITEMS
    match options:
        case [types.CollectionType() | types.DictType() as many]:
            min_items, max_items = many.min_length or 0, many.max_length or MAX_ITEMS
            if isinstance(many, types.DictType):
                shape, options = "map", _alternatives(many.value_type)
            else:
                shape, options = "list", _alternatives(many.item_type)
    number = next((o for o in options if isinstance(o, types.IntType)), types.IntType())
    text = next((o for o in options if isinstance(o, types.StrType)), types.StrType())
    default = (
        field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    )
    metas, usual = list(marks_in(field.type, Meta)), wording_of(tag, field.encode_name)
    return Field(
        name=field.encode_name,
        label=next((meta.title for meta in metas if meta.title), usual.label),
        hint=next((meta.description for meta in metas if meta.description), usual.hint),
        example=next((str(meta.examples[0]) for meta in metas if meta.examples), usual.example),
        annotation=field.type,
        required=field.required,
        default=None if field.required else msgspec.to_builtins(default),
        shape=shape,
        kinds=tuple(dict.fromkeys(_kind(option) for option in options)),
        values=tuple(value for value in literals_in(field.type) if value is not None),
        minimum=number.ge if number.gt is None else number.gt + 1,
        maximum=number.le if number.lt is None else number.lt - 1,
        min_length=text.min_length or 0,
        max_length=text.max_length,
        min_items=min_items,
        max_items=max_items,
        choices=next(marks_in(field.type, Choices), None),
        for_gm=next(marks_in(field.type, ForGm), None),
        runs_on=any(marks_in(field.type, RunsOn)),
        is_bytes=any(isinstance(option, types.BytesType) for option in options),
    )


def _alternatives(info: types.Type) -> list[types.Type]:
    match info:
        case types.Metadata():
            return _alternatives(info.type)
        case types.UnionType():
            return [each for member in info.types for each in _alternatives(member)]
        case types.NoneType():
            return []
    return [info]


def _kind(info: types.Type) -> Kind:
    kinds: dict[type[types.Type], Kind] = {
        types.BoolType: "boolean",
        types.IntType: "integer",
        types.LiteralType: "enum",
        types.StrType: "text",
    }
    return kinds.get(type(info), "object")
