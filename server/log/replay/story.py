"""The story of a log: as it was played, or at one moment."""

from collections.abc import Iterable, Iterator

from tabletale.domain import engine
from tabletale.protocol.codecs import Frame
from tabletale.protocol.patch import diff
from tabletale.server.log.replay.eyes import Eyes
from tabletale.server.log.replay.reel import Reel, Scene


def as_played(scenes: Iterable[Scene], eyes: Eyes) -> Iterator[Frame]:
    """The frames that the seat was sent live, `changes` and all. The scenes run forward."""
    viewer = None
    for scene in scenes:
        viewer = viewer or engine.view_cache(scene.after.ruleset)
        before = viewer.see(*eyes.viewed(scene.before)) if scene.before.seq else {}
        changes = diff(before, viewer.see(*eyes.viewed(scene.after)))
        if changes or eyes.events(scene):
            yield eyes.told(scene, changes)


def moment(reel: Reel, eyes: Eyes, seq: int) -> Frame:
    """The view just after an entry, and what was told of it."""
    scene = reel.scene(seq)
    told = eyes.told(scene)
    view = engine.view(*eyes.viewed(scene.after))
    result = {"seq": seq, "head": reel.head.seq, "events": told["events"], "view": view}
    # Of an entry that went on behind the screen, a seat knows only that there was one.
    if told["events"] or eyes.at(scene.after).is_gm:
        result |= {key: told[key] for key in ("time", "void") if key in told}
    return result


def in_words(frames: Iterable[Frame]) -> str:
    """Each entry's number, once, with its sentences lined up after it."""
    lines = []
    for frame in frames:
        lead = f"{frame['seq']}. "
        for event in frame["events"]:
            lines.append(f"{lead}{'(void) ' * ('void' in frame)}{event['text']}")
            lead = " " * len(lead)
    return "\n".join(lines)
