"""The recap's charts, as SVG inside the page: health over time, and dice against expectation."""

from html import escape

from tabletale.domain.kernel.names import counted
from tabletale.protocol.codecs import Frame
from tabletale.protocol.inert import inert

_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 236, 8, 88
_MOST_LABELS = 8
_MOST_DICE = 6
"""Kinds of die that are drawn for one seat: those that it rolled most."""


def drawn(charts: Frame, head: int) -> str:
    """Two sections, from what `replay.charts` gives for a log that ends at `head`."""
    health = _grid([_health(series, head) for series in charts["health"]])
    dice = "\n".join(map(_fortune, charts["dice"]))
    return f"""<h2 id="health">Health over time</h2>
{health or '<p class="note">No hero has health to show.</p>'}
<h2 id="dice">Dice against expectation</h2>
<p class="note">Bars are what came up, and the dashed line is what fair dice would average.</p>
{dice or '<p class="note">No dice were rolled.</p>'}"""


def _health(series: Frame, head: int) -> str:
    points = series["points"]
    low = min(0, *(now for _, now, _ in points))
    high = max(1, *(max(now, most) for _, now, most in points))

    def x(seq: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (seq - 1) / max(head - 1, 1):.1f}"

    def y(health: int) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (health - low) / (high - low):.1f}"

    def steps(column: int) -> str:
        rest = "".join(f"H{x(point[0])}V{y(point[column])}" for point in points[1:])
        return f"M{x(points[0][0])} {y(points[0][column])}{rest}H{_RIGHT}"

    seq, lowest, _ = min(points, key=lambda point: point[1])
    return _figure(
        series["name"],
        f"ends on {points[-1][1]}/{points[-1][2]}; lowest {lowest}, at entry {seq:,}",
        f'<path class="area" d="{steps(1)}V{y(0)}H{x(points[0][0])}Z"/>'
        f'<path class="par" d="{steps(2)}"/><path class="now" d="{steps(1)}"/>'
        + _axes(low, high)
        + _label(_LEFT, _BOTTOM + 13, "entry 1", "start")
        + _label(_RIGHT, _BOTTOM + 13, f"{head:,}", "end"),
    )


def _fortune(seat: Frame) -> str:
    most_rolled = sorted(seat["dice"], key=lambda die: -die["count"])[:_MOST_DICE]
    return (
        f'<h3>{escape(inert(seat["name"]))}</h3>\n<p class="note">'
        f"{counted(seat['count'], 'die', 'dice')}, "
        f"higher than {seat['luck']:.0%} of fair runs.</p>\n"
        + _grid([_histogram(die) for die in seat["dice"] if die in most_rolled])
    )


def _histogram(die: Frame) -> str:
    bins = die["bins"]
    high = max(max(each["count"], int(each["expected"]) + 1) for each in bins)
    width, scale = (_RIGHT - _LEFT) / len(bins), (_BOTTOM - _TOP) / high
    every = -(-len(bins) * max(2, len(bins[-1]["label"])) // (_MOST_LABELS * 4))
    shapes, expected = [], []
    for place, each in enumerate(bins):
        left, height = _LEFT + place * width, each["count"] * scale
        shapes.append(
            f'<rect class="bar" x="{left + 1:.1f}" y="{_BOTTOM - height:.1f}" '
            f'width="{width - 2:.1f}" height="{height:.1f}">'
            f"<title>{each['label']}: {each['count']:,}</title></rect>"
        )
        if place % every == 0:
            shapes.append(_label(left + width / 2, _BOTTOM + 13, each["label"], "middle"))
        expected.append(f"M{left:.1f} {_BOTTOM - each['expected'] * scale:.1f}h{width:.1f}")
    return _figure(
        die["die"],
        f"× {die['count']:,}; mean {die['mean']:g}, expected {die['expected']:g}",
        "".join(shapes) + f'<path class="par" d="{"".join(expected)}"/>' + _axes(0, high),
    )


def _axes(low: int, high: int) -> str:
    return (
        f'<path class="axis" d="M{_LEFT} {_BOTTOM}H{_RIGHT}"/>'
        + _label(_LEFT - 4, _TOP + 4, f"{high:,}", "end")
        + _label(_LEFT - 4, _BOTTOM, f"{low:,}", "end")
    )


def _label(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{text}</text>'


def _figure(name: str, summary: str, shapes: str) -> str:
    name = escape(inert(name))
    return (
        f"<figure><figcaption><b>{name}</b> <span>{summary}</span></figcaption>"
        f'<svg viewBox="0 0 240 104" role="img" aria-label="{name} {summary}">{shapes}</svg>'
        "</figure>"
    )


def _grid(figures: list[str]) -> str:
    return "\n".join(['<div class="charts">', *figures, "</div>"]) if figures else ""
