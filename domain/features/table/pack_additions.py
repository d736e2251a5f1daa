"""A pack joins a running session. The server reads and checks it first, since that needs files."""

from tabletale.domain.features.table.changes import change_of
from tabletale.domain.features.table.kept_records import Overwritten
from tabletale.domain.kernel.audience import GM
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import GM_ONLY, HOST_ONLY, Command
from tabletale.domain.kernel.content import Layer, Pack, name_of
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import counted, listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.adoption import adopt_new
from tabletale.domain.model.packs import LAYERS, PackLoaded, content_of

_NAMED = 3
_TOLD = 10
_PLURALS = {"person": "people", "ready-made hero": "ready-made heroes"}


class PackAdded(Event, tag="pack_added"):
    name: str
    added: tuple[str, ...]
    replaced: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    """How each of the `replaced` differs from what it was."""

    def tell(self) -> str:
        verbs = {"adds": self.added, "changes" if self.changes else "replaces": self.replaced}
        does = "; it ".join(f"{verb} {listed(what)}" for verb, what in verbs.items() if what)
        source = f'The pack "{self.name}"' if self.name else "Your invention"
        warnings = (f"Warning: {each}" for each in self.warnings)
        return "\n".join([f"{source} {does or 'changes nothing'}.", *self.changes, *warnings])


class AddPack(Command, tag="add_pack"):
    """Lay a checked pack on the session."""

    by = HOST_ONLY
    on_behalf_of = GM_ONLY
    sent_as = ("load_pack", "invent")

    pack: Pack
    warnings: tuple[str, ...] = ()
    invented: bool = False
    confirm: bool = False

    def decide(self, now: Decision) -> None:
        earlier = content_of(now.state)
        is_again = any(each.pack.name == self.pack.name for each in LAYERS.of(now.state))
        now.emit(PackLoaded(Layer(self.pack, late=True)), to=GM)
        adopt_new(now, earlier)
        lost = _overwritten(now, is_again)
        if lost and not (self.confirm or self.invented):
            raise Refusal(
                "confirm_needed",
                f"This session already has {listed(lost)}. The pack's would replace them, and "
                "players who know yours would then see the pack's. To keep both, rename "
                "one of them first. To go on: /load PACK confirm",
            )
        before, after = earlier.entries, content_of(now.state).entries
        added: list[str] = []
        replaced: list[str] = []
        changes: list[str] = []
        for name, ids in self.pack.entries.items():
            kind = catalogue(now.state.ruleset).kinds[name]
            old, new = before.get(name, {}), after[name]
            told = {id: change_of(kind, id, old[id], new[id]) for id in ids if id in old}
            added += _spell(kind.noun, [name_of(id, new[id]) for id in ids if id not in old])
            replaced += _spell(kind.noun, [name_of(id, new[id]) for id in told if told[id]])
            changes += filter(None, told.values())
        if len(changes) > _TOLD:
            changes[_TOLD:] = [f"And {len(changes) - _TOLD:,} more."]
        name = "" if self.invented else self.pack.name
        event = PackAdded(name, tuple(added), tuple(replaced), self.warnings, tuple(changes))
        now.emit(event, to=GM)


def _overwritten(now: Decision, is_again: bool) -> list[str]:
    """What the pack has replaced, unless that was an earlier form of itself."""
    lost: list[str] = []
    for each in now.events:
        if isinstance(each, Overwritten):
            lost += _spell(each.noun, [*each.own, *(() if is_again else each.earlier)])
    return lost


def _spell(noun: str, names: list[str]) -> list[str]:
    if len(names) > _NAMED:
        return [counted(len(names), noun, _PLURALS.get(noun, ""))]
    return [f"the {noun} {name}" for name in names]
