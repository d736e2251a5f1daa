"""The six stats, the two that follow from them, and how far each race can raise them."""

from typing import Literal, NamedTuple

from tabletale.domain.kernel.names import find, key_of, listed
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.character import Character

Stat = Literal["str", "dex", "dia", "conc", "cha", "cool"]

STATS = {"str": "STR", "dex": "DEX", "dia": "DIA", "conc": "CONC", "cha": "CHA", "cool": "COOL"}
DERIVED = {"phys": ("str", "dex"), "know": ("dia", "conc")}
ALL_STATS = STATS | {"phys": "PHYS", "know": "KNOW"}

STARTING_STAT = 8
STAT_COST = 5
HIGHEST_RANK = 10
HIGHEST_STAT = 100
"""For a creature of none of the five races."""

LOWEST_STAT = Option("lowest_stat", 1, "How far a new hero may lower a stat.", 1, STARTING_STAT)


class Race(NamedTuple):
    name: str
    limits: tuple[int, int, int, int, int, int]
    regenerates: bool = False

    def limit(self, stat: str) -> int:
        return self.limits[list(STATS).index(stat)]


RACES = {
    #                                       STR DEX DIA CONC CHA COOL
    "human":         Race("Human",         (13, 13, 13, 13, 13, 13)),
    "frother":       Race("Frother",       (15, 13, 11, 13, 13, 13)),
    "wraith-raider": Race("Wraith Raider", (13, 18, 15, 12, 13, 11)),
    "shaktar":       Race("Shaktar",       (16, 16, 11, 11, 12, 14)),
    "stormer":       Race("Stormer",       (18, 16, 11, 11, 11, 18), regenerates=True),
}  # fmt: skip
RACE_NAMES = {id: race.name for id, race in RACES.items()}

_BARRED = {"ebon": "Ebon", "ebb": "Ebb", "necanthrope": "Necanthrope"}


def find_race(typed: str) -> str:
    key = key_of(typed).removesuffix("s")
    if key in _BARRED:
        choices = listed(RACE_NAMES.values(), "or")
        raise Refusal("barred_race", f"{_BARRED[key]} characters are not played. Choose {choices}.")
    return "stormer" if key == "stomer" else find(typed, RACE_NAMES, "race")


def race_of(character: Character) -> Race | None:
    return RACES.get(character.labels.get("race", ""))


def limit_of(character: Character, stat: str) -> int:
    race = race_of(character)
    return race.limit(stat) if race else HIGHEST_STAT


def stat_of(character: Character, stat: str) -> int:
    """PHYS and KNOW are the mean of two others, rounded up."""
    if stat in DERIVED:
        return (sum(map(character.score, DERIVED[stat])) + 1) // 2
    return character.score(stat)


def hit_points(character: Character) -> int:
    """STR + PHYS. Only an opponent has any `bulk`."""
    return max(1, stat_of(character, "str") + stat_of(character, "phys") + character.score("bulk"))


def cost_of_rank(rank: int) -> int:
    """The total cost from rank 0. Rank n costs n more than the one before."""
    return rank * (rank + 1) // 2
