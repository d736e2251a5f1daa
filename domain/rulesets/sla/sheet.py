"""A character's sheet and hit locations, ready to show."""

from tabletale.domain.features.turns.quickness import quickness
from tabletale.domain.kernel.arithmetic import total
from tabletale.domain.kernel.content import name_of
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present
from tabletale.domain.model.character import Character
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.ruleset import Sheet
from tabletale.domain.rulesets.sla.armour import durability, full_durability, protection, suit_of
from tabletale.domain.rulesets.sla.attack import armament_of
from tabletale.domain.rulesets.sla.body import body_of, left_in, size_of
from tabletale.domain.rulesets.sla.kinds import (
    LOCATIONS,
    PACKAGES,
    POINTS,
    REPUTATION,
    SKILLS,
    traits_of,
)
from tabletale.domain.rulesets.sla.rolls import target_terms
from tabletale.domain.rulesets.sla.specials import special_names
from tabletale.domain.rulesets.sla.stats import ALL_STATS, race_of, stat_of


def sheet_of(state: State, character: Character) -> Sheet:
    content = content_of(state)
    sheet: Sheet = {
        "Profile": _profile(state, character),
        "Stats": {name: stat_of(character, id) for id, name in ALL_STATS.items()},
        "Skills": {
            name_of(id, skill): _rank(state, character, id)
            for id, skill in SKILLS.of(content).items()
            if character.score(id)
        },
        "Traits": {
            name_of(id, trait): character.score(id)
            for id, trait in traits_of(content, character).items()
        },
        "Combat": _combat(state, character),
        "Special actions": dict.fromkeys(special_names(state, character).values(), "ready"),
    }
    return {heading: values for heading, values in sheet.items() if values}


def _rank(state: State, character: Character, skill: str) -> str:
    return f"{character.score(skill)} (≤ {total(target_terms(state, character, skill))})"


def _profile(state: State, character: Character) -> dict[str, int | str]:
    race = race_of(character)
    return present(
        Race=race and race.name,
        Package=PACKAGES.names(content_of(state)).get(character.labels.get("package", "")),
        Reputation=_rank(state, character, REPUTATION) if character.is_hero else None,
        Points=character.score(POINTS) or None,
    )


def _combat(state: State, character: Character) -> dict[str, int | str]:
    arms, body = armament_of(state, character), body_of(state, character.id)
    return present(
        Actions=quickness(character.score("dex")),
        Attack=f"{arms.name or 'Unarmed'} (≤ {total(arms.target)})",
        DMG=total(arms.damage),
        PEN=arms.penetration,
        AD=arms.armour_damage,
        Wounds=len(body.wounds) or None,
        Healing=", ".join(dict.fromkeys(each.cause for each in body.treatments)),
    )


def locations_of(state: State, character: Character) -> View:
    body, suit = body_of(state, character.id), suit_of(character)

    def suit_at(location: str) -> View | None:
        if not (suit and full_durability(suit, location)):
            return None
        return {"now": durability(suit, location), "max": full_durability(suit, location)}

    return {
        location: present(
            name=name,
            now=left_in(state, character, location),
            max=size_of(state, character, location),
            armour=protection(state, character, location),
            durability=suit_at(location),
            wounds=sum(wound.location == location for wound in body.wounds),
            disabled=location in body.out,
        )
        for location, name in LOCATIONS.names(content_of(state)).items()
    }
