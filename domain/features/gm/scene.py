"""The pinned scene: where the party is, for all to see, latecomers too."""

from tabletale.domain.features.table.kept_records import written
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import GM_ONLY, Command, Text
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.offers import while_any
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Part, State
from tabletale.domain.kernel.view import View, section

SCENE = Part("scene", "game", str, "")


class SceneSet(Event, tag="scene_set"):
    words: str

    def evolve(self, state: State) -> State:
        return SCENE.put(state, self.words)

    def tell(self) -> str:
        return f"The scene: {self.words}" if self.words else "The scene is taken down."


class PinScene(Command, tag="scene"):
    """Pin a description of the scene where everyone sees it, in place of the last."""

    lines = ("scene <text...>",)
    by = GM_ONLY

    text: Text

    def decide(self, now: Decision) -> None:
        now.emit(SceneSet(written(self.text, "scene")))


class ClearScene(Command, tag="clear_scene"):
    """Take the pinned scene down."""

    lines = ("clear scene",)
    by = GM_ONLY
    offered = while_any(SCENE)

    def decide(self, now: Decision) -> None:
        if not SCENE.of(now.state):
            raise Refusal("already_so", "No scene is pinned.")
        now.emit(SceneSet(""))


@section("scene", SCENE)
def _view(state: State, seat: Seat) -> View | None:
    return {"text": text} if (text := SCENE.of(state)) else None
