"""A panel as a few SVG paths, small enough to stand in a list."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array
from playground.experiments.account import own_account
from playground.figures.figure import drawn_alone
from playground.figures.pen import Pen, PlotlyTrace
from playground.figures.style import COLORS
from playground.scene import Scene
from playground.stage.gallery import Picture
from playground.stage.layout import View

SIZE = np.array([480, 360])
"""A thumbnail's width and height, as in web/ui/outlines.js."""
MOST_DOTS = 400
_ZOOM = 1.8
"""So many of its units stand for one pixel of a plot, in the widths of lines and the sizes of dots."""
_TOLERANCE = 0.8
"""In its units: how far a line may stray from the true one, so that it needs fewer corners."""


def _spiked(corners: int, inner: float, turn: float) -> Array:
    """A star whose corners lie by turns at radius 1 and at the `inner` radius."""
    angles = turn + np.linspace(0, 2 * np.pi, corners, endpoint=False)
    radii = np.resize([1, inner], corners)
    return np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)])


_CORNERS = {
    "triangle-up": [(0, -1), (0.87, 0.5), (-0.87, 0.5)],
    "square": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "diamond-tall": [(0, -1.3), (0.9, 0), (0, 1.3), (-0.9, 0)],
    "star": _spiked(10, 0.42, 0),
    "cross": _spiked(8, 0.3, 0),
    "x": _spiked(8, 0.3, np.pi / 4),
}
"""Of Plotly's symbols, with radius 1. Any other is drawn as a circle."""


@own_account()
def thumbnail(scene: Scene, view: View, name: str) -> Picture:
    """The panel, in the theme's colours. Words and axes are left out."""
    pen, traces = drawn_alone(scene, view, name, *(SIZE / _ZOOM))
    return [(path, style) for trace in traces for path, style in _paths(pen, trace) if path]


def _paths(pen: Pen, trace: PlotlyTrace) -> Iterator[tuple[str, str]]:
    shares = (pen.places_of(trace) - pen.low) / (pen.high - pen.low)
    at = np.clip(shares * [1, -1] + [0, 1], -100, 100) * SIZE
    plotly, name = trace.plotly, pen.style.class_colors.get(trace.color, trace.color)
    color = COLORS[name] if name.startswith("class") else f"var(--{name})"
    if "fillcolor" in plotly:
        yield _lines(at), f"fill:{color};opacity:{_opacity(plotly['fillcolor'])}"
    elif line := plotly.get("line"):
        style = f"stroke:{color};stroke-width:{_ZOOM * line['width']:.2g}"
        dashes = "" if line["dash"] == "solid" else ";stroke-dasharray:8 10"
        yield _lines(at), f"{style}{dashes};opacity:{_opacity(line['color'])}"
        if "marker" in plotly:
            yield _arrowheads(at, _ZOOM * plotly["marker"]["size"]), f"fill:{color}"
    else:
        marker = plotly["marker"]
        symbol = marker["symbol"].removesuffix("-open")
        if symbol != marker["symbol"]:
            paint = f"stroke:{color};stroke-width:2"
        elif marker["color"] == pen.style.color("paper"):  # hollow
            paint = f"stroke:{color};stroke-width:2;fill:var(--paper)"
        else:
            paint = f"fill:{color}"
        yield _dots(at, symbol, _ZOOM * marker["size"] / 2), f"{paint};opacity:{marker['opacity']:.2g}"


def _opacity(rgba: str) -> str:
    return f"{float(rgba[:-1].rpartition(',')[2]):.2g}"


def _steps(corners: Array) -> str:
    """A line from the first position through the others, rounded to whole units."""
    moves = np.diff(np.rint(corners).astype(int), axis=0)
    return "l" + " ".join(map(str, moves.ravel())).replace(" -", "-")


def _move_to(position: Array) -> str:
    return "M{} {}".format(*np.rint(position).astype(int))


def _lines(at: Array) -> str:
    """Lines through positions, broken at each NaN."""
    parts = np.split(at, np.flatnonzero(np.isnan(at).any(axis=1)))
    known = (part[~np.isnan(part).any(axis=1)] for part in parts)
    return "".join(_move_to(part[0]) + _steps(_simplified(part)) for part in known if len(part) > 1)


def _simplified(line: Array) -> Array:
    """The corners that the line needs to keep its shape, by the method of Douglas and Peucker."""
    places = line @ [1, 1j]
    kept, spans = {0, len(line) - 1}, [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        offsets, chord = places[first:last] - places[first], places[last] - places[first]
        along = np.clip((offsets / chord).real, 0, 1) if abs(chord) > 1e-9 else 0
        gaps = np.abs(offsets - along * chord)
        if gaps.max() > _TOLERANCE:
            kept.add(farthest := first + int(gaps.argmax()))
            spans += [(first, farthest), (farthest, last)]
    return line[sorted(kept)]


def _arrowheads(at: Array, sizes: Array) -> str:
    """A triangle at each position that has a size, pointing away from the position before it."""
    places, heads = at @ [1, 1j], []
    for end in np.flatnonzero(sizes):
        back = sizes[end] * np.exp(1j * np.angle(places[end - 1] - places[end]))
        corners = places[end] + back * np.array([0, 1 + 0.4j, 1 - 0.4j])
        heads.append(_lines(np.column_stack([corners.real, corners.imag])))
    return "".join(heads)


def _dots(at: Array, symbol: str, radius: float) -> str:
    """A symbol at each position that is in the picture."""
    spots = at[(np.abs(at - SIZE / 2) < SIZE / 2 + radius).all(axis=1)][:MOST_DOTS]
    if symbol in _CORNERS:
        corners = radius * np.array(_CORNERS[symbol])
        start, outline = corners[0], _steps(corners)
    else:  # an arc that ends just short of its start
        start, outline = np.array([0, -radius]), f"a{radius:.0f} {radius:.0f} 0 1 0 .1 0"
    return "".join(f"{_move_to(spot + start)}{outline}z" for spot in spots)
