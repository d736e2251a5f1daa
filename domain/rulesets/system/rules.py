"""A system, as shared code sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from tabletale.domain.kernel.arithmetic import Term
from tabletale.domain.kernel.audience import Audience, Who
from tabletale.domain.kernel.beats import Beat, Sum
from tabletale.domain.kernel.catalogue import OWN_SYSTEM, STARTERS
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.content import Content
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, key_of
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import Character
from tabletale.domain.model.check import Check
from tabletale.domain.model.conditions import use_up_once
from tabletale.domain.model.item import GEAR, Item
from tabletale.domain.model.map import MAX_RADIUS
from tabletale.domain.model.packs import content_of
from tabletale.domain.model.ruleset import Order, Ruleset, Score, Sheet, Task
from tabletale.domain.rulesets.system import checks, tactics, triggers
from tabletale.domain.rulesets.system.acting import SAVES, bonus_of, fire, settle
from tabletale.domain.rulesets.system.book import book_in, book_of
from tabletale.domain.rulesets.system.changes import may_know, write
from tabletale.domain.rulesets.system.edits import own_name
from tabletale.domain.rulesets.system.format import LIMIT
from tabletale.domain.rulesets.system.formulas import Secrecy
from tabletale.domain.rulesets.system.kinds import with_values
from tabletale.domain.rulesets.system.numbers import Numbers, own_values
from tabletale.domain.rulesets.system.rolls import bound, roll_for
from tabletale.domain.rulesets.system.sheet import sheet_of
from tabletale.domain.rulesets.system.values import clamp, is_numeric, range_of, read_number, stored

MAX_ACTIONS = 10


class PlaceRolled(Event, tag="order_rolled"):
    who: Who
    roll: Roll

    def tell(self) -> str:
        return f"{self.who}'s initiative: {self.roll.tell()}"

    def on_card(self) -> Iterator[Beat]:
        yield Sum(f"{self.who}'s initiative", self.roll.brief(), (self.roll,))


def _numbers(state: State, character: Character) -> Numbers:
    return Numbers(book_of(state), character)


def _sheet(state: State, character: Character, reader: Secrecy) -> Sheet:
    content = content_of(state)
    numbers = Numbers(book_in(content), character)
    return numbers.once(("sheet", reader), content, lambda: sheet_of(content, character, reader))


def _pace(numbers: Numbers) -> tuple[int | None, int]:
    book = numbers.book
    squares = {
        key: max(0, formula.value(numbers)) // book.system.map.per_square
        for key, formula in book.measures.items()
    }
    return squares.get("speed"), min(squares.get("dark_vision", 0), MAX_RADIUS)


class SystemRules(Ruleset):
    summary = "Rules that you write yourself, in a pack's system.yml."
    sheets_read = ()
    other_rolls = (SAVES,)

    def __init__(self, name: str = OWN_SYSTEM) -> None:
        self.title = "house" if name == OWN_SYSTEM else name
        folders = ("shared", "fantasy", "basics", *[name] * (name != OWN_SYSTEM))
        self.starter = tuple(f"{STARTERS}.{folder}" for folder in folders)

    def named(self, name: str) -> Ruleset:
        return SystemRules(name)

    def about(self, content: Content) -> tuple[str, str]:
        system = book_in(content).system
        return system.title or "Your own", system.summary or self.summary

    def maxima(self, state: State, character: Character) -> dict[str, int]:
        numbers = _numbers(state, character)
        return numbers.once(("sizes",), content_of(state), numbers.sizes)

    def starts(self, state: State, character: Character) -> Mapping[str, int]:
        return book_of(state).starts

    def sheet(self, state: State, character: Character) -> Sheet:
        return _sheet(state, character, Secrecy.NUMBERS)

    def private_sheets(self, state: State, character: Character) -> tuple[Sheet, Sheet] | None:
        if not book_of(state).has_private:
            return None
        return _sheet(state, character, Secrecy.OWNER), _sheet(state, character, Secrecy.GM)

    def numbers(self, state: State, character: Character) -> Mapping[str, int]:
        """None that only the GM may know, since a roll shows what it reads."""
        numbers = _numbers(state, character)
        names = [
            n
            for n, known in numbers.book.names.items()
            if known.secrecy < Secrecy.GM and known.words is None
        ]
        names += [id for id, value in own_values(numbers).items() if isinstance(value, int)]
        return {name: numbers[name] for name in names}

    def bystander(self, state: State, blank: Character, skills: Mapping[str, int]) -> Character:
        book, values = book_of(state), {}
        scores = self.settable(state, blank)
        names = {id: score.name for id, score in scores.items()}
        for typed, number in skills.items():
            is_new = book.system.open and key_of(typed) not in names
            id = own_name(book, typed) if is_new else find(typed, names, "number")
            name, low, high = scores.get(id, Score(typed, -LIMIT))
            values[id] = read_number(name, number, low, high)
        return with_values(blank, values)

    def award(self, now: Decision, character: Character, amount: int, reason: str) -> None:
        triggers.award(now, character.id, amount, reason)

    def settable(self, state: State, character: Character) -> Mapping[str, Score]:
        """Private fields are left to `mark`, which tells only those who may know."""
        book = book_of(state)
        ids = [id for id, field in book.fields.items() if is_numeric(field)]
        ids += [] if character.is_hero else book.derived
        return {
            id: Score(book.label(id), *range_of(book.lines[id]))
            for id in ids
            if book.secrecy(id) is Secrecy.NUMBERS
        }

    def score(self, state: State, character: Character, id: str) -> int:
        numbers = _numbers(state, character)
        field = numbers.book.fields.get(id)
        return int(stored(character, id, field)) if field else numbers.base(id)

    def revive(self, now: Decision, character: Character) -> None:
        fire(now, character.id, "healed", amount=character.health.now)
        settle(now, character.id)

    def absorb(self, now: Decision, character: Character, amount: int) -> int:
        left, pools = amount, {}
        for id in map(key_of, book_of(now.state).system.damage.absorbed_by):
            if (
                id not in pools
                and (pool := character.pools.get(id))
                and (taken := min(left, pool.now))
            ):
                left, pools[id] = left - taken, pool.now - taken
        if pools:
            write(now, character.id, pools)
        return amount - left

    def dies_at_zero(self, state: State, character: Character) -> bool:
        return bool(book_of(state).kills.value(_numbers(state, character)))

    def after_damage(self, now: Decision, before: Character, amount: int, lost: int) -> None:
        amount, lost = min(amount, LIMIT), min(lost, LIMIT)
        fire(now, before.id, "hurt", amount=amount, lost=lost, before=before.health.now)
        settle(now, before.id)

    def capacity(self, state: State, character: Character) -> int:
        book = book_of(state)
        if not book.system.carry:
            return super().capacity(state, character)
        return clamp(book.carry.value(Numbers(book, character)), 0, 500)

    def makes_way(self, state: State, character: Character, item: Item) -> tuple[Item, ...]:
        if item.kind not in GEAR:
            return self.displaced_by(character, item)
        alike = tuple(worn for worn in character.worn if worn.kind == item.kind)
        return alike[: max(0, len(alike) + 1 - book_of(state).system.wear.get(item.kind, 1))]

    def skills(self, state: State) -> Mapping[str, str]:
        return checks.skills_in(state)

    def skill_name(self, state: State, id: str) -> str:
        return book_of(state).skills[id]

    def task(self, state: State, task: Task) -> Check:
        book = book_of(state)
        skills = {each: key_of(id) for each, id in book.system.checks.tasks.items()}
        first = next(iter(book.skills))
        resisted_by = skills.get("notice", first) if task == "steal" else ""
        return Check(skills.get(task, first), resisted_by=resisted_by)

    def test(self, now: Decision, character: Character, check: Check, to: Audience) -> bool:
        return checks.make_check(now, character, check, to)

    def chance(self, state: State, character: Character, check: Check) -> Fraction:
        return checks.chance(state, character, check)

    def initiative(self, state: State, character: Character) -> tuple[str, Term]:
        raise NotImplementedError("A system rolls its whole formula, in roll_initiative.")

    def roll_initiative(self, now: Decision, character: Character) -> tuple[int, int]:
        formula = book_of(now.state).initiative
        to = may_know(now.state, character, max(formula.own, Secrecy.NUMBERS))
        dice = bound(formula, _numbers(now.state, character), bonus_of(character, "initiative"))
        secret = [name for name, known in formula.reads.items() if known.secrecy]
        with now.out_of_sight(character.hidden):
            roll, _, public = roll_for(now, dice, to, secret)
        if to.everyone or public is None:
            now.emit(PlaceRolled(character.who, roll), to)
        else:
            now.confide(PlaceRolled(character.who, roll), PlaceRolled(character.who, public), to)
        use_up_once(now, character.id, on="initiative")
        return roll.total, roll.total - sum(die.value for die in roll.dice if not die.dropped)

    def order(self, state: State) -> Order:
        system = book_of(state).system
        return system.turns.order or ("rolled" if system.initiative else "spotlight")

    def actions(self, state: State, character: Character) -> int:
        return clamp(book_of(state).actions.value(_numbers(state, character)), 1, MAX_ACTIONS)

    def attack(self, now: Decision, attacker: Character, target: Character) -> None:
        tactics.attack(now, attacker, target)

    def attack_chance(
        self, state: State, attacker: Character, target: Character
    ) -> Fraction | None:
        return tactics.hit_chance(state, attacker, target)

    def tactics(
        self, state: State, actor: Character, foes: Sequence[Character]
    ) -> Iterable[Command]:
        return tactics.tactics(state, actor, foes)

    def unit(self, state: State) -> tuple[str, int] | None:
        map = book_of(state).system.map
        return (map.unit, map.per_square) if map.unit else None

    def pace(self, state: State, character: Character) -> tuple[int | None, int]:
        content = content_of(state)
        numbers = Numbers(book_in(content), character)
        return numbers.once(("pace",), content, lambda: _pace(numbers))

    def reach(self, state: State, actor: Character, move: Command) -> int | None:
        return tactics.reach(state, actor, move)


RULES = SystemRules()
