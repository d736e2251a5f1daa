"""The public names with which another package writes a ruleset. See docs/rulesets.md."""

from tabletale.domain.characters.character import (
    Character,
    SheetChanged,
    change_sheet,
    character_in,
)
from tabletale.domain.characters.conditions import use_up_once
from tabletale.domain.characters.effects import Effect, Working
from tabletale.domain.characters.finding import (
    CharacterName,
    CharacterNames,
    find_living,
    find_several,
)
from tabletale.domain.characters.health import damage, heal, refit
from tabletale.domain.characters.heroes import HeroEntry, blank_hero, hero_faults, welcome_hero
from tabletale.domain.characters.monsters import MonsterEntry, monster_faults
from tabletale.domain.characters.preview import SKETCH, preview_of
from tabletale.domain.checks.check import Check
from tabletale.domain.dice.rolling import Roll
from tabletale.domain.goods.entries import ItemEntry, item_faults
from tabletale.domain.goods.item import Item
from tabletale.domain.kernel.arithmetic import Term, secretly, total, veiled, working
from tabletale.domain.kernel.audience import EVERYONE, GM, Audience, Seat, Who
from tabletale.domain.kernel.command import (
    GM_ONLY,
    Amount,
    Command,
    Count,
    Modifier,
    Name,
    Query,
    Text,
)
from tabletale.domain.kernel.content import Content, Fault, Kind, name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.ruleset import Ruleset, Score, Sheet, Task
from tabletale.domain.table.packs import content_of
from tabletale.domain.table.reserved import ForGm
from tabletale.domain.turns.moves import Move

__all__ = [
    "EVERYONE",
    "GM",
    "GM_ONLY",
    "SKETCH",
    "Amount",
    "Audience",
    "Character",
    "CharacterName",
    "CharacterNames",
    "Check",
    "Command",
    "Content",
    "Count",
    "Decision",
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
    "Option",
    "Query",
    "Record",
    "Refusal",
    "Roll",
    "Ruleset",
    "Score",
    "Seat",
    "Sheet",
    "SheetChanged",
    "State",
    "Task",
    "Term",
    "Text",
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
