"""Series to draw: health over time, and each seat's dice against expectation.

    drawn = charts(playback.transitions(), viewpoint)

It holds only what the seat saw, in memory that does not grow with the log.
docs/programmers/replay-queries.md gives the shapes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from statistics import NormalDist

from tabletale.domain.kernel.audience import FIRST_GM, Who
from tabletale.domain.kernel.dice.rolling import FUDGE_FACES
from tabletale.domain.kernel.names import counted
from tabletale.domain.kernel.state import State
from tabletale.domain.model.character import CHARACTERS, commands, player_of
from tabletale.domain.model.lookup import visible_to
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.codecs import Frame
from tabletale.server.log.replay.dice import rolled_in
from tabletale.server.log.replay.playback import Transition
from tabletale.server.log.replay.viewpoint import Viewpoint

MAX_POINTS = 500
_MAX_BINS = 20

Point = tuple[int, int, int]
"""An entry, and the health and maximum after it."""
Faces = dict[tuple[int, bool], Counter[int]]
"""How often each face came up, by the die's sides and whether it is a Fudge die."""


def charts(transitions: Iterable[Transition], viewpoint: Viewpoint, character: str = "") -> Frame:
    """`health` has each hero, or the one character with this id. Give them oldest first."""
    names: dict[str, str] = {}
    series: dict[str, list[Point]] = defaultdict(list)
    faces: dict[str, Faces] = defaultdict(lambda: defaultdict(Counter))
    shown = None
    for transition in transitions:
        state = transition.after
        if not transition.jumped_over and CHARACTERS.of(state) is not shown:
            shown = CHARACTERS.of(state)
            for who, point in _health(state, viewpoint, character):
                names[who.id] = who.name
                _extend(series[who.id], point)
        if transition.entry.roll:
            for roller, die in rolled_in(viewpoint.events(transition)):
                seat = _seat_behind(state, roller)
                names[seat.id] = seat.name
                faces[seat.id][die.sides, die.fudge][die.face] += 1
    return {
        "health": [
            {"id": id, "name": names[id], "points": [list(point) for point in points]}
            for id, points in series.items()
        ],
        "dice": [{"seat": id, "name": names[id], **_fortune(each)} for id, each in faces.items()],
    }


def _health(state: State, viewpoint: Viewpoint, only: str) -> Iterator[tuple[Who, Point]]:
    seat = viewpoint.at(state)
    for each in visible_to(state, seat):
        wanted = each.id == only if only else each.is_hero
        if wanted and (each.is_hero or commands(state, seat, each)) and "health" in each.pools:
            yield each.who, (state.seq, each.health.now, each.health.max)


def _extend(points: list[Point], point: Point) -> None:
    if points and points[-1][1:] == point[1:]:
        return
    if len(points) == MAX_POINTS:
        points[1:] = _thinned(points[1:])
    points.append(point)


def _thinned(points: list[Point]) -> list[Point]:
    """Downsamples to the lowest and highest of each equal stretch of the log."""
    start, width = points[0][0], (points[-1][0] - points[0][0]) // (MAX_POINTS // 4) + 1
    stretches = defaultdict(list)
    for point in points:
        stretches[(point[0] - start) // width].append(point)
    ends = (pick(each, key=lambda p: p[1]) for each in stretches.values() for pick in (min, max))
    return sorted({*ends, points[-1]})


def _seat_behind(state: State, roller: Who | None) -> Who:
    seats, id = SEATS.of(state), roller.id if roller else ""
    if character := CHARACTERS.of(state).get(id):
        id = player_of(state, character) or ""
    return seats.get(id, seats[FIRST_GM]).who


def _fortune(faces: Faces) -> Frame:
    # Each die is weighed by its own spread, or one d100 would drown out a night of d6s.
    fair = [(sides, seen) for (sides, _), seen in faces.items() if sides > 1]
    score = sum(
        times * (face - (sides + 1) / 2) / sqrt((sides**2 - 1) / 12)
        for sides, seen in fair
        for face, times in seen.items()
    )
    rolled = sum(seen.total() for _, seen in fair)
    return {
        "count": sum(seen.total() for seen in faces.values()),
        "luck": round(NormalDist().cdf(score / sqrt(rolled)), 3) if rolled else 0.5,
        "dice": [_counters(sides, fudge, seen) for (sides, fudge), seen in sorted(faces.items())],
    }


def _counters(sides: int, fudge: bool, seen: Counter[int]) -> Frame:
    count, shift = seen.total(), -2 if fudge else 0
    width = 1 if sides <= _MAX_BINS else -(-sides // 10)
    bins = []
    for low in range(1, sides + 1, width):
        high = min(sides, low + width - 1)
        label = FUDGE_FACES[low - 1] if fudge else str(low) if low == high else f"{low}–{high}"
        within = sum(times for face, times in seen.items() if low <= face <= high)
        expected = round(count * (high - low + 1) / sides, 2)
        bins.append({"label": label, "count": within, "expected": expected})
    return {
        "die": "dF" if fudge else f"d{sides}",
        "sides": sides,
        "count": count,
        "mean": round(sum(face * times for face, times in seen.items()) / count + shift, 2),
        "expected": (sides + 1) / 2 + shift,
        "bins": bins,
    }


def in_words(drawn: Frame) -> str:
    lines = []
    for each in drawn["health"]:
        (seq, lowest, _), last = min(each["points"], key=lambda p: p[1]), each["points"][-1]
        lines.append(f"{each['name']}: health {last[1]}/{last[2]}, lowest {lowest} at entry {seq}.")
    for each in drawn["dice"]:
        means = (f"{d['die']} averages {d['mean']:g} for {d['expected']:g}" for d in each["dice"])
        lines.append(
            f"{each['name']}: {counted(each['count'], 'die', 'dice')}, higher than "
            f"{each['luck']:.0%} of fair runs; {', '.join(means)}."
        )
    return "\n".join(lines)
