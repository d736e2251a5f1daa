"""A pack joins a running session. The server reads and checks it first, since that needs files."""

from tabletale.domain.catalogue import catalogue
from tabletale.domain.kernel.audience import GM
from tabletale.domain.kernel.command import GM_ONLY, HOST_ONLY, Command
from tabletale.domain.kernel.content import Layer, Pack
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import counted, listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.table.packs import LAYERS, PackLoaded, content_of

MAX_LAYERS = 500
_NAMED = 3


class PackAdded(Event, tag="pack_added"):
    name: str
    added: tuple[str, ...]
    replaced: tuple[str, ...]
    warnings: tuple[str, ...] = ()

    def tell(self) -> str:
        changes = {"adds": self.added, "replaces": self.replaced}
        does = "; it ".join(f"{verb} {listed(what)}" for verb, what in changes.items() if what)
        source = f'The pack "{self.name}"' if self.name else "Your invention"
        return "\n".join([f"{source} {does}.", *(f"Warning: {each}" for each in self.warnings)])


class AddPack(Command, tag="add_pack"):
    """Lay a checked pack on the session."""

    by = HOST_ONLY
    on_behalf_of = GM_ONLY
    sent_as = ("load_pack", "invent")

    pack: Pack
    warnings: tuple[str, ...] = ()
    invented: bool = False

    def decide(self, now: Decision) -> None:
        if len(LAYERS.of(now.state)) >= MAX_LAYERS:
            raise Refusal("too_many", f"A session holds {MAX_LAYERS} packs and inventions.")
        before = content_of(now.state).entries
        now.emit(PackLoaded(Layer(self.pack, late=True)), to=GM)
        added: list[str] = []
        replaced: list[str] = []
        for name, ids in self.pack.entries.items():
            kind, old = catalogue(now.state.ruleset).kinds[name], before.get(name, {})
            names = kind.names(content_of(now.state))
            added += _spell(kind.noun, [names.get(id, id) for id in ids if id not in old])
            replaced += _spell(kind.noun, [names.get(id, id) for id in ids if id in old])
        name = "" if self.invented else self.pack.name
        now.emit(PackAdded(name, tuple(added), tuple(replaced), self.warnings), to=GM)


def _spell(noun: str, names: list[str]) -> list[str]:
    if len(names) > _NAMED:
        return [counted(len(names), noun, f"{noun}es" if noun.endswith("o") else "")]
    return [f"the {noun} {name}" for name in names]
