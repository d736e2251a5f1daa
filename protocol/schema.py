"""The JSON Schema of one ruleset's commands, queries, events, frames and view."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from tabletale.domain.kernel.catalogue import Catalogue
from tabletale.domain.kernel.command import Request
from tabletale.domain.kernel.content import Pack
from tabletale.domain.kernel.event import Event
from tabletale.domain.model.markdown import Link
from tabletale.domain.model.prose import Prose, Worded
from tabletale.protocol.fields import fields_of
from tabletale.protocol.frames import CommandFrame, Hello, QueryFrame
from tabletale.protocol.shapes import shape_definitions, shape_ref
from tabletale.protocol.vocabulary import vocabulary

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_NUMBER: Schema = {"type": "integer"}
_FLAG: Schema = {"type": "boolean"}
_MAP: Schema = {"type": "object", "additionalProperties": True}
_PROSE: Schema = {
    "title": "Prose",
    "description": "Markdown: its text, and the same as a tree of nodes.",
    "type": "object",
    "properties": {"text": _TEXT, "nodes": {"type": "array", "items": _MAP}},
    "required": ["text", "nodes"],
}


def schema_of(catalogue: Catalogue, extra: Sequence[type[Request]] = ()) -> Schema:
    """Matches any frame. `$defs` has each `command`, `query`, `event` and frame by itself too."""
    known = vocabulary(catalogue, tuple(extra))
    told = [event for event in catalogue.events.values() if event.tell is not Event.tell]
    sent = (Hello, CommandFrame, QueryFrame)
    records = [*known.requests, *told, *sent, Prose]
    references, definitions = msgspec.json.schema_components(records, schema_hook=_custom)
    reference = dict(zip(records, references, strict=True))

    def definition(record: type[msgspec.Struct]) -> Schema:
        found: Schema = definitions[reference[record]["$ref"].rpartition("/")[2]]
        return found

    def any_of(records: Iterable[type[msgspec.Struct]]) -> Schema:
        return {"anyOf": [reference[record] for record in records]}

    for request in known.requests:
        _bound_lengths(definition(request), request)
    for event in told:
        _as_told(definition(event))
        if issubclass(event, Worded):
            del definition(event)["properties"]["links"]
            definition(event)["properties"]["prose"] = reference[Prose]
    definitions[Prose.__name__] = _PROSE
    del definitions[Link.__name__]
    _carry(definition(CommandFrame), "command")
    _carry(definition(QueryFrame), "query")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Tabletale frames under the {catalogue.name} rules",
        "anyOf": [_ref("client_frame"), _ref("server_frame")],
        "$defs": {
            "client_frame": any_of(sent),
            "server_frame": {"anyOf": _server_frames()},
            "command": any_of(known.commands.values()),
            "query": any_of(known.queries.values()),
            "event": any_of(told),
            **definitions,
            **shape_definitions(),
        },
    }


def _custom(kind: type) -> Schema:
    if kind is Pack:
        return {"type": "string", "description": "A pack's digest."}
    raise NotImplementedError


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _bound_lengths(schema: Schema, request: type[Request]) -> None:
    for name, field in fields_of(request).items():
        if field.shape != "one":
            bound = "maxItems" if field.shape == "list" else "maxProperties"
            schema["properties"][name][bound] = field.max_items


def _as_told(schema: Schema) -> None:
    """On the wire an event has its sentence in place of its audience, and may gain fields."""
    del schema["properties"]["audience"], schema["properties"]["shadow"]
    del schema["additionalProperties"]
    schema["properties"] |= {"text": _TEXT, "secret": _FLAG}
    schema["required"] = [*schema["required"], "text"]


def _carry(schema: Schema, body: str) -> None:
    schema["properties"] |= {body: _ref(body), "line": _TEXT}
    schema["oneOf"] = [{"required": [body]}, {"required": ["line"]}]


def _server_frames() -> list[Schema]:
    online = {"type": "array", "items": _TEXT}
    events = {"type": "array", "items": _ref("event")}
    entry = {"seq": _NUMBER, "time": _NUMBER, "events": events}
    role = {"enum": ["gm", "player", "spectator"]}
    view = shape_ref("View")
    welcome = {"seat": _TEXT, "role": role, "token": _TEXT, "seq": _NUMBER, "view": view}
    gap = {"type": "object", "properties": {"after": _NUMBER, "before": _NUMBER}}
    refused = {"id": {"type": ["string", "null"]}, "code": _TEXT, "message": _TEXT}
    kind = {"enum": ["ping", "ruler", "drag", "template", "focus", "clear"]}
    points = {"type": "array", "items": shape_ref("MapPoint")}
    pointing = {"seat": _TEXT, "name": _TEXT, "kind": kind, "points": points}
    seats = {"type": "array", "items": shape_ref("SeatOffer")}
    asks = {"type": "array", "items": shape_ref("SeatAsk")}
    reach = shape_ref("Reach")
    return [
        _frame("welcome", welcome, session=_TEXT, online=online, gap=gap, asks=asks, reach=reach),
        _frame("entry", entry, cards={"type": "array", "items": shape_ref("Card")}, changes=_MAP),
        _frame("ack", {"id": _TEXT, "seq": _NUMBER}, link=_TEXT),
        _frame("refused", refused, retry=_FLAG, seats=seats),
        _frame("result", {"id": _TEXT, "result": _MAP}),
        _frame("presence", {"online": online}),
        _frame("waiting", {"code": _TEXT, "seat": _TEXT, "name": _TEXT, "gm_online": _FLAG}),
        _frame("asks", {"asks": asks}),
        _frame("reach", {"reach": reach}),
        _frame("pointing", pointing, figure=_TEXT, shape={"enum": ["circle", "cone", "line"]}),
    ]


def _frame(tag: str, required: Schema, **optional: Schema) -> Schema:
    return {
        "title": tag,
        "type": "object",
        "properties": {"type": {"const": tag}, **required, **optional},
        "required": ["type", *required],
    }
