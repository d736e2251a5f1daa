"""What a hero would be, for building one step by step. Each ruleset has a `preview` query."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletale.domain.features.characters.heroes import starting_coins
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character, Pool
from tabletale.domain.model.money import spell_coins
from tabletale.domain.model.ruleset import Sheet, rules_of

SKETCH = Character("", "The hero", "hero", "heroes")


def preview_of(
    state: State, hero: Character, left: Mapping[str, int], problems: Sequence[str]
) -> dict[str, Any]:
    """`left` is what remains to spend, by label, and `problems` are the rules that it breaks."""
    rules = rules_of(state)
    maxima = rules.maxima(state, hero)
    hero = replace(hero, pools={name: Pool(size, size) for name, size in maxima.items()})
    sheet: Sheet = {"Maxima": {name.capitalize(): size for name, size in maxima.items()}}
    sheet |= rules.sheet(state, hero)
    sheet["Starts with"] = {"Money": spell_coins(starting_coins(state, hero))}
    lines = [
        f"{heading}: {', '.join(f'{label} {value}' for label, value in values.items())}"
        for heading, values in (*sheet.items(), ("Left to spend", left))
    ]
    text = "\n".join((*lines, *problems))
    return {"sheet": sheet, "left": dict(left), "problems": list(problems), "text": text}
