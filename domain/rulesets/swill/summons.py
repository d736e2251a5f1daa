"""Summons. A caster has one, which acts for them and leaves with the fight."""

from tabletale.domain.characters.arrival import dismiss, require_stage_room, reveal
from tabletale.domain.characters.character import CHARACTERS, Character, alive
from tabletale.domain.characters.effects import Effect, Working
from tabletale.domain.characters.monsters import MONSTERS, spawn
from tabletale.domain.kernel.decision import Decision, reacts
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.option import Option
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.turns.combat import FightEnded, Withdrew, is_fighting

SUMMONS_EACH = Option("summons_each", 1, "How many summons one caster can keep.", 1, 10)


def _summons(state: State, master: str | None = None) -> list[Character]:
    everyone = CHARACTERS.of(state).values()
    return [each for each in everyone if each.master and master in (None, each.master)]


def _require_fight(state: State, user: Character, target: Character, monster: str) -> None:
    require_stage_room(state)
    if not is_fighting(state, user.id):
        raise Refusal("no_fight", "A summon answers only in a fight.")
    if user.master:
        raise Refusal("cannot_act", "A summon cannot summon.")


def _summon(now: Decision, working: Working) -> None:
    master = alive(now.state, working.user)
    if master is None or master.master or not is_fighting(now.state, master.id):
        return
    master = reveal(now, master)
    newest_first = [each for each in _summons(now.state, master.id) if not each.dead][::-1]
    kept = newest_first[: SUMMONS_EACH.of(now.state) - 1]
    for old in _summons(now.state, master.id):
        if old not in kept:
            dismiss(now, old)
    blank = Character(now.new_id("c"), "", "summon", master.side, master=master.id)
    spawn(now, key_of(working.argument), blank)


SUMMON = Effect("summon", _summon, MONSTERS.lacks, require=_require_fight)


@reacts(Withdrew)
def _a_summon_follows_its_master(now: Decision, withdrew: Withdrew) -> None:
    for summon in _summons(now.state, withdrew.character):
        dismiss(now, summon)


@reacts(FightEnded)
def _summons_leave_with_the_fight(now: Decision, ended: FightEnded) -> None:
    for summon in _summons(now.state):
        dismiss(now, summon)
