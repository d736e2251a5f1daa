"""The shapes of the view and of results, as the schema publishes them and the page's types read.

Every `TypedDict` in these modules is published as `shape.NAME`. Nothing is built from them: a test
holds what played games send against them. A key that would be false or empty text is left out.
"""

from typing import Any, is_typeddict

import msgspec

from tabletale.domain.kernel.dice.roll import Roll
from tabletale.protocol.shapes import characters, door, goods, maps, results, story, view

_REF = "#/$defs/shape.{name}"
_OPEN_ENDED = (story.StoryEvent, results.Planned)
"""Their other keys depend on their `type` or `kind`."""


def shape_ref(name: str) -> dict[str, str]:
    return {"$ref": _REF.format(name=name)}


def shape_definitions() -> dict[str, Any]:
    modules = characters, door, goods, maps, results, story, view
    shapes = [each for module in modules for each in vars(module).values() if is_typeddict(each)]
    _, definitions = msgspec.json.schema_components([*shapes, Roll], ref_template=_REF)
    for shape in _OPEN_ENDED:
        definitions[shape.__name__]["additionalProperties"] = True
    definitions["Card"]["properties"]["prose"] = shape_ref("Prose")
    named = {f"shape.{name}": definitions[name] for name in sorted(definitions)}
    for query, forms in results.RESULTS.items():
        named[f"result.{query}"] = {"anyOf": [shape_ref(form.__name__) for form in forms]}
    return named
