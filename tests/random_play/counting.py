"""Players cannot count what is hidden: a command is decided again, among more hidden things."""

from tabletale.domain import engine
from tabletale.domain.features.characters.monsters import Spawn
from tabletale.domain.kernel.audience import SPECTATOR
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.character import CHARACTERS
from tabletale.domain.model.combat import COMBAT, TurnBegan
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.story import story_for


def crowded(state, seat, command):
    """The state with a twin for each who lies hidden, and the command with those twins in it."""
    if isinstance(command, Spawn) and command.hidden:
        command = replace(command, count=command.count + 2)
    lurkers = [each for each in CHARACTERS.of(state).values() if each.hidden and not each.dead]
    twins = {
        c.id: replace(c, id=f"{c.id}f", name=f"{c.name} (twin)")
        for c in lurkers
        if not COMBAT.of(state)
    }
    for field in ("targets", "foes"):
        named = getattr(command, field, ())
        if seat.is_gm and (
            extra := [t.id for c in lurkers if (t := twins.get(c.id)) and {c.id, c.name} & {*named}]
        ):
            command = replace(command, **{field: (*extra, *named)})
    if twins:
        state = CHARACTERS.put(state, {t.id: t for t in twins.values()} | CHARACTERS.of(state))
    return state, command


class Counting:
    def __init__(self, ruleset):
        self._views = engine.view_cache(ruleset), engine.view_cache(ruleset)
        """One follows the game and one its crowded twin, so that little is built twice."""

    def check(self, before, seat, command, outcome, past):
        """Whether there was anything to compare."""
        state, more = crowded(before, seat, command)
        if command.about_past or (state is before and more is command):
            return False
        try:
            twin = engine.decide(state, seat, more, past)
        except Refusal:
            assert seat.is_gm, "a player is refused only when more is hidden"
            return False
        both = outcome, twin
        shown = [{id for id, c in CHARACTERS.of(o.state).items() if not c.hidden} for o in both]
        if any(id.endswith("f") and id not in shown[0] for id in shown[1]):
            return False  # The command brought a twin out of hiding.
        # One of the hidden may come up first, and then players see only that it is the GM's turn.
        waits = any(isinstance(e, TurnBegan) and e.who.hidden for o in both for e in o.events)
        players = (SPECTATOR, *(s for s in SEATS.of(outcome.state).values() if not s.is_gm))
        for views, each in zip(self._views, both, strict=True):
            views.move_to(each.state, players)
        for player in players:
            told, retold = (story_for(player, o.events) for o in both)
            length = min(len(told), len(retold)) if waits else None
            assert told[:length] == retold[:length], f"{player.name} can count the hidden"
            seen, reseen = (views.view(player) for views in self._views)
            assert waits or seen == reseen, f"{player.name} can count the hidden in their view"
        return True
