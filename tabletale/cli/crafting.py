"""`tabletale combine` and `tabletale recipe`: the crafting bench, with no server."""

import json
from enum import StrEnum
from typing import Annotated, Any

import typer

from tabletale.cli.output import JsonOption, say, say_json
from tabletale.cli.packs import PackOption, RulesOption, shelf_from
from tabletale.domain.kernel.refusal import Refusal


class Source(StrEnum):
    new = "new"
    mixed = "mixed"


def combine(
    materials: Annotated[
        list[str],
        typer.Argument(metavar="MATERIAL...", help="Two or more. Repeat one to use it twice."),
    ],
    pack: PackOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add up materials, and show what they make."""
    from tabletale.domain.features.crafting.designer import summing
    from tabletale.domain.model.material import materials_of

    content = shelf_from(rules, pack).content
    _show(summing(content, materials_of(content), materials), as_json)


def recipe(
    material: Annotated[str, typer.Argument(metavar="MATERIAL", help="What is to be made.")],
    ingredients: Annotated[
        int | None,
        typer.Option("--ingredients", "-n", min=2, help="How many: up to 4, or 12 in a design."),
    ] = None,
    design: Annotated[
        Source | None,
        typer.Option(help="Design a recipe, from new materials or from new and existing ones."),
    ] = None,
    using: Annotated[
        list[str] | None,
        typer.Option(metavar="MATERIAL", help="One that the design must use. May repeat."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A name for a new ingredient. May repeat."),
    ] = None,
    variant: Annotated[int, typer.Option(min=1, help="Each number gives another design.")] = 1,
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="The most recipes to list.")] = 20,
    pack: PackOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the recipes for a material, or design one."""
    from tabletale.domain.features.crafting.design import MOST_DESIGNED
    from tabletale.domain.features.crafting.designer import designing, finding
    from tabletale.domain.model.material import materials_of
    from tabletale.domain.model.recipe_costs import MOST_INGREDIENTS

    designs = design or using or names
    if (ingredients or 0) > (MOST_DESIGNED if designs else MOST_INGREDIENTS):
        raise Refusal(
            "too_many",
            f"A search takes up to {MOST_INGREDIENTS} ingredients, and --design up to "
            f"{MOST_DESIGNED}.",
        )
    content = shelf_from(rules, pack).content
    materials = materials_of(content)
    if designs:
        asked = (material, ingredients, design is Source.mixed, using or (), str(variant))
        answer = designing(content, materials, *asked, names or ())
        answer["text"] = "\n".join([f"# {answer['text']}", *map(_as_yaml, answer["new"])])
    else:
        answer = finding(materials, material, ingredients, limit)
        if not answer["recipes"]:
            answer["text"] += " To have a recipe designed, add --design new or --design mixed."
    _show(answer, as_json)


def _as_yaml(new: dict[str, Any]) -> str:
    """A pack entry for `materials.yml`. JSON values are valid YAML, and safely quoted."""
    name, value, attributes = (json.dumps(each, ensure_ascii=False) for each in new.values())
    return f"{name}:\n  value: {value}\n  attributes: {attributes}"


def _show(answer: dict[str, Any], as_json: bool) -> None:
    text = answer.pop("text")
    if as_json:
        say_json(answer)
    else:
        say(text)
