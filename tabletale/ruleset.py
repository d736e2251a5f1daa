"""The public names with which another package writes a ruleset.

See docs/programmers/rulesets.md.
"""

from tabletale.domain.features.characters.heroes import (
    HeroEntry,
    blank_hero,
    hero_faults,
    welcome_hero,
)
from tabletale.domain.features.characters.monsters import MonsterEntry, monster_faults
from tabletale.domain.features.characters.preview import SKETCH, preview_of
from tabletale.domain.features.turns.moves import Move
from tabletale.domain.kernel.arithmetic import Term, is_whole, secretly, total, veiled, working
from tabletale.domain.kernel.audience import EVERYONE, GM, Audience, Seat, Who
from tabletale.domain.kernel.beats import Aside, Deed, Each, Notice, Result, Sum, Trial
from tabletale.domain.kernel.command import (
    GM_ONLY,
    Amount,
    Command,
    Count,
    ForGm,
    Modifier,
    Name,
    Query,
    Text,
)
from tabletale.domain.kernel.content import Content, Fault, Kind, name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import (
    Character,
    SheetChanged,
    change_sheet,
    character_in,
)
from tabletale.domain.model.check import Check
from tabletale.domain.model.conditions import use_up_once
from tabletale.domain.model.effects import Effect, Working
from tabletale.domain.model.health import damage, heal, refit
from tabletale.domain.model.item import Item
from tabletale.domain.model.item_kind import ItemEntry, item_faults
from tabletale.domain.model.lookup import (
    CharacterName,
    CharacterNames,
    find_living,
    find_several,
)
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.ruleset import Ruleset, Score, Sheet, Task

__all__ = [
    "EVERYONE",
    "GM",
    "GM_ONLY",
    "SKETCH",
    "Amount",
    "Aside",
    "Audience",
    "Character",
    "CharacterName",
    "CharacterNames",
    "Check",
    "Command",
    "Content",
    "Count",
    "Decision",
    "Deed",
    "Each",
    "Effect",
    "Event",
    "Fault",
    "ForGm",
    "HeroEntry",
    "Item",
    "ItemEntry",
    "Kind",
    "Modifier",
    "MonsterEntry",
    "Move",
    "Name",
    "Notice",
    "Option",
    "Query",
    "Record",
    "Refusal",
    "Result",
    "Roll",
    "Ruleset",
    "Score",
    "Seat",
    "Sheet",
    "SheetChanged",
    "State",
    "Sum",
    "Task",
    "Term",
    "Text",
    "Trial",
    "Who",
    "Working",
    "blank_hero",
    "change_sheet",
    "character_in",
    "content_of",
    "damage",
    "find",
    "find_living",
    "find_several",
    "heal",
    "hero_faults",
    "is_whole",
    "item_faults",
    "monster_faults",
    "name_of",
    "preview_of",
    "refit",
    "replace",
    "secretly",
    "total",
    "use_up_once",
    "veiled",
    "welcome_hero",
    "working",
]
