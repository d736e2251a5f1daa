"""Sites where materials can be gathered, once by each character between rests."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from tabletale.domain.features.checks.check import SkillName
from tabletale.domain.features.checks.obstacles import needs
from tabletale.domain.features.crafting.research import tuned
from tabletale.domain.features.turns.moves import Move
from tabletale.domain.kernel.audience import EVERYONE, GM, Who
from tabletale.domain.kernel.beats import Beat, Sum
from tabletale.domain.kernel.command import (
    GM_ONLY,
    Choices,
    Count,
    DiceText,
    Modifier,
    Name,
)
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import derived, reads
from tabletale.domain.kernel.dice.notation import parse
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, numbered, proper
from tabletale.domain.kernel.offers import while_any
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Register, State
from tabletale.domain.model.board import note_fog, under_fog
from tabletale.domain.model.character import Character, note_try
from tabletale.domain.model.check import Check
from tabletale.domain.model.goods import make_goods, pack_full
from tabletale.domain.model.item import goods_from, spell_item
from tabletale.domain.model.material import EVERY_MATERIAL, Cabinet, stack_of
from tabletale.domain.model.place import Placed
from tabletale.domain.model.ruleset import rules_of

MAX_SITES = 1000
MOST_AT_ONCE = 1000


class Site(Record):
    id: str
    name: str
    materials: tuple[str, ...]
    """One is picked evenly, so a material that is listed twice is twice as likely."""
    amount: str
    check: Check | None = None
    left: int | None = None
    """Units, or None if it never runs out."""
    hidden: bool = False
    fogged: bool = False
    """Whether it is hidden only until the party sees it on the map."""

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.hidden)


SITES = Register("sites", "game", Site)


def gather_try(site: str) -> str:
    return f"gather {site}"


def _sites(state: State, *, hidden_too: bool = False) -> dict[str, Site]:
    return {id: site for id, site in SITES.of(state).items() if hidden_too or not site.hidden}


def _names(state: State, *, hidden_too: bool = False) -> dict[str, str]:
    return {id: site.name for id, site in _sites(state, hidden_too=hidden_too).items()}


SiteName = Annotated[Name, Choices(lambda state, seat, given: _names(state, hidden_too=seat.is_gm))]


class SiteSet(Event, tag="site_set"):
    site: Site

    def evolve(self, state: State) -> State:
        return SITES.set(state, self.site.id, self.site)


class SiteFound(Event, tag="site_found"):
    site: Who
    needs: str = ""

    def tell(self) -> str:
        check = f" ({self.needs})" if self.needs else ""
        return f"There is something to gather at {self.site}{check}."


class SiteGone(Event, tag="site_gone"):
    site: Who

    def evolve(self, state: State) -> State:
        return SITES.remove(state, self.site.id)

    def tell(self) -> str:
        return f"There is nothing more to gather at {self.site}."


class PlaceSite(Placed, tag="site"):
    """Make a place to gather at: `site Riverbank has clay, redleaf, redleaf amount=1d4`.

    A success yields `amount` of one of the materials, picked at random. A `free` site needs no
    check, and one with `left` runs out after that many units.
    """

    lines = ("site <name> has <materials> [needs <skill> [target]]",)
    by = GM_ONLY

    name: Name
    materials: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=30), EVERY_MATERIAL]
    skill: SkillName = ""
    target: Modifier | None = None
    amount: DiceText = "1d3"
    left: Count | None = None
    free: bool = False

    def decide(self, now: Decision) -> None:
        state, cabinet = now.state, Cabinet(now.state)
        if len(SITES.of(state)) >= MAX_SITES:
            message = f"A place holds {MAX_SITES:,} sites. Make room with: /clear site NAME"
            raise Refusal("too_many", message)
        if self.free and (self.skill or self.target is not None):
            raise Refusal("bad_site", "A free site needs no check. Leave out one or the other.")
        amount = parse(self.amount)
        if not 1 <= amount.highest <= MOST_AT_ONCE:
            raise Refusal("bad_site", f"The most that it yields must be 1 to {MOST_AT_ONCE:,}.")
        fogged = under_fog(state)
        name = numbered(proper(self.name, "site"), _names(state, hidden_too=fogged).values())
        materials = tuple(cabinet.find(typed).id for typed in self.materials)
        usual = rules_of(state).task(state, "gather")
        check = None if self.free else tuned(state, usual, self.skill, self.target)
        site = Site(now.new_id("g"), name, materials, amount.text, check, self.left, fogged, fogged)
        now.emit(SiteSet(site), to=GM)
        now.emit(SiteFound(site.who, site_needs(state, site)))
        note_fog(now, site.id, fogged=fogged)


def site_needs(state: State, site: Site) -> str:
    return needs(state, site.check, knows_target=True) if site.check else ""


class ClearSite(Placed, tag="clear_site"):
    """Take away a place to gather at."""

    lines = ("clear site <site>",)
    by = GM_ONLY
    offered = while_any(SITES)

    site: SiteName

    def decide(self, now: Decision) -> None:
        id = find(
            self.site,
            _names(now.state, hidden_too=True),
            "site",
            absent=SITES.former_names(now.state, hidden_too=False),
        )
        now.emit(SiteGone(SITES.of(now.state)[id].who))


class YieldRolled(Event, tag="yield_rolled"):
    """These dice would tell what else the site holds, so they are the GM's."""

    which: Roll
    amount: Roll

    def tell(self) -> str:
        rolls = {"Which material": self.which, "How much": self.amount}
        return " ".join(
            f"{label}: {roll.arithmetic()}." for label, roll in rolls.items() if roll.dice
        )

    def on_card(self) -> Iterator[Beat]:
        for label, roll in (("Which material", self.which), ("How much", self.amount)):
            if roll.dice:
                yield Sum(label, roll.arithmetic(), (roll,))


class Gathered(Event, tag="gathered"):
    who: Who
    site: Who
    material: Who | None = None
    quantity: int = 0

    def tell(self) -> str:
        if self.material is None:
            return f"{self.who} finds nothing at {self.site}."
        return f"{self.who} gathers {spell_item(self.material.name, self.quantity)} at {self.site}."


@derived(SITES)
def _site_tries(state: State) -> list[str]:
    return [gather_try(id) for id in _sites(state)]


class Gather(Move, tag="gather"):
    """Search a site for materials. You need a free slot, and get one try at each between rests."""

    lines = ("gather [at] [site]", "forage [at] [site]")
    timing = "peace"

    site: SiteName = ""

    def act(self, now: Decision, actor: Character) -> None:
        state, rules = now.state, rules_of(now.state)
        site = self._site(state, actor)
        if gather_try(site.id) in actor.tried:
            message = f"{actor.name} has already searched {site.name}, and must rest first."
            raise Refusal("already_tried", message)
        if actor.goods.load >= rules.capacity(state, actor):
            raise pack_full(state, actor)
        note_try(now, actor, gather_try(site.id))
        if site.check is None or rules.test(now, actor, site.check, EVERYONE):
            _harvest(now, actor, site)
        else:
            now.emit(Gathered(actor.who, site.who))

    def _site(self, state: State, actor: Character) -> Site:
        sites = _sites(state)
        if self.site:
            return sites[
                find(
                    self.site,
                    _names(state),
                    "site",
                    absent=SITES.former_names(state, hidden_too=False),
                )
            ]
        if not sites:
            raise Refusal("not_found", "There is nowhere to gather. The GM can place a site.")
        untried = (site for site in sites.values() if gather_try(site.id) not in actor.tried)
        return next(untried, next(iter(sites.values())))

    @classmethod
    @reads(_site_tries)
    def open_to(cls, state: State, actor: Character) -> bool:
        return any(each not in actor.tried for each in _site_tries.of(state))


def _harvest(now: Decision, gatherer: Character, site: Site) -> None:
    which = now.roll(f"d{len(site.materials)}" if len(site.materials) > 1 else "1")
    amount = now.roll(site.amount)
    now.emit(
        YieldRolled(replace(which, comment="which material"), replace(amount, comment="how much")),
        to=GM,
    )
    material = Cabinet(now.state)[site.materials[which.total - 1]]
    quantity = max(0, min(amount.total, site.left or MOST_AT_ONCE))
    if not quantity:
        now.emit(Gathered(gatherer.who, site.who))
        return
    make_goods(now, gatherer.id, goods_from(stack_of(material, now.new_id("i"), quantity)))
    now.emit(Gathered(gatherer.who, site.who, material.who, quantity))
    if site.left == quantity:
        now.emit(SiteGone(site.who))
    elif site.left:
        now.emit(SiteSet(replace(site, left=site.left - quantity)), to=GM)
