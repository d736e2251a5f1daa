"""`whatif`: what an undo, a redo or a rewind would do."""

from typing import Any, Literal

from msgspec import to_builtins

from tabletale.domain.engine import decide
from tabletale.domain.features.gm.bookmarks import BookmarkName
from tabletale.domain.features.undo.commands import Redo, Rewind, TimeTravel, Undo
from tabletale.domain.kernel.command import GM_ONLY
from tabletale.domain.kernel.names import counted
from tabletale.domain.kernel.past import EntryNumber, Restored
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.story import WireEvent, story_for
from tabletale.server.log.replay import story
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.preview import crossed
from tabletale.server.log.replay.viewpoint import viewpoint_of
from tabletale.server.requests.base import QueryContext, ServerQuery


class PreviewUndo(ServerQuery, tag="preview_undo"):
    """See what an undo, a redo or a rewind would void, without doing it."""

    lines = (
        "whatif <what> to <to>",
        "whatif <what> [to]",
        "whatif <what> to <bookmark>",
        "whatif <what> <bookmark>",
    )
    by = GM_ONLY

    what: Literal["undo", "redo", "rewind"] = "undo"
    to: EntryNumber | None = None
    bookmark: BookmarkName | None = None

    def answer(self, context: QueryContext) -> dict[str, Any]:
        playback = Playback(context.history, context.state)
        viewpoint = viewpoint_of(playback, None, context.seat)._replace(cards=True)
        command = self._command()
        jump = command.jump(context.state, context.history)
        to = jump.to
        *lists, more = crossed(playback, to)
        voids, restores = (
            [viewpoint.told(s._replace(jumped_over=False)) for s in each] for each in lists
        )
        lines = [f"This would put the game back as it was at entry {to}."]
        for verb, frames in (("voids", voids), ("restores", restores)):
            if frames:
                actions = counted(len(frames), "action") + (", and earlier ones" if more else "")
                lines += [f"It {verb} {actions}:", story.in_words(frames)]
        also = self._consequences(context, command)
        lines += [event["text"] for event in also]
        return {
            "to": to,
            "voids": voids,
            "restores": restores,
            "more": more,
            "also": also,
            "command": to_builtins(command.as_previewed(context.state, jump)),
            "text": "\n".join(lines),
        }

    @staticmethod
    def _consequences(context: QueryContext, command: TimeTravel) -> list[WireEvent]:
        """How the restored game would be fitted to today's table, from a dry run."""
        events = decide(context.state, context.seat, command, context.history).events
        return story_for(context.seat, (e for e in events if not isinstance(e, Restored)))

    def _command(self) -> TimeTravel:
        if self.what == "rewind":
            return Rewind(to=self.to, bookmark=self.bookmark)
        if self.to or self.bookmark:
            raise Refusal("bad_query", "Only a rewind takes an entry or a bookmark to go to.")
        return Undo() if self.what == "undo" else Redo()
