"""Symbols as traces, with each example's numbers for hovering."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import Array
from playground.figures.lettering import literal
from playground.figures.pen import Look, Pen, PlotlyTrace
from playground.formulas.formula import Formula
from playground.stage.marks import Dots, Handle

SYMBOLS = {
    "circle": ("circle", 1.0, "circle"),
    "triangle": ("triangle-up", 1.2, "diamond"),
    "square": ("square", 0.88, "square"),
    "diamond": ("diamond-tall", 1.0, "diamond"),
    "wedge": ("triangle-down", 1.2, "diamond"),
    "plus": ("cross", 1.05, "cross"),
    "cross": ("x", 1.05, "x"),
    "star": ("star", 1.05, "diamond"),
    "pentagon": ("pentagon", 1.05, "circle"),
    "hourglass": ("hourglass", 1.0, "square"),
}
"""By class: Plotly's symbol, the scale that matches the screen's, and its stand-in in 3-D."""


def dots(pen: Pen, mark: Dots) -> Iterator[PlotlyTrace]:
    """A trace for each colour and symbol."""
    at = pen.positions(mark.at)
    for look, rows in pen.looks(mark, len(at)):
        parts: dict[str, Any] = {"mode": "markers", "marker": _marker(pen, mark, look, len(at))}
        if pen.solid and look.hollow and not mark.ring:
            yield _white_inside(pen, look, at[rows], parts["marker"])
        if mark.examples:
            parts |= _hover(pen, mark, at, rows)
        by_class = mark.examples and isinstance(mark.color, Formula | int)
        if not by_class or mark.legend or mark.layer:
            yield pen.trace(mark, look, at[rows], look.opacity, **parts)
            continue
        named = replace(mark, legend="{}, test" if look.hollow else "{}")
        trace = pen.trace(named, look, at[rows], look.opacity, **parts)
        yield replace(trace, general="Test example" if look.hollow else None, is_class=not look.hollow)


def _white_inside(pen: Pen, look: Look, at: Array, outline: dict[str, Any]) -> PlotlyTrace:
    """An open symbol in 3-D shows what lies behind it, which this hides."""
    symbol, white = outline["symbol"].removesuffix("-open"), pen.style.color("paper")
    marker = outline | {"symbol": symbol, "size": 0.9 * outline["size"], "color": white}
    return pen.trace(Dots(at), look, at, mode="markers", marker=marker)


def handle(pen: Pen, mark: Handle) -> Iterator[PlotlyTrace]:
    """A plain dot, where the handle's place is a result."""
    if mark.legend:
        yield from dots(pen, Dots(mark.at, 5.5, color=mark.color or "accent", legend=mark.legend))


def _marker(pen: Pen, mark: Dots, look: Look, count: int) -> dict[str, Any]:
    """With the sizes of web/plot/dots.js."""
    style = pen.style
    usual = float(np.clip(11 / count**0.22, 1.5, 7))
    small = min(1, usual / 4) if mark.size is None or mark.ring else 1
    size = 4 if mark.size is None else mark.size
    radius = usual + size * small if mark.ring else usual if mark.size is None else size
    shape = (
        look.shape
        if isinstance(look.shape, str)
        else list(SYMBOLS)[pen.points.symbol_order[look.shape]]
    )
    if mark.ring and look.color == "bad" and style.greyscale:
        shape = "square"  # or it would look like a support vector's ring
    symbol, scale, in_3d = SYMBOLS[shape]
    ink, paper = style.color(look.color), style.color("paper")
    outlined = mark.ring or look.hollow
    edge = ink if outlined or small < 0.6 else style.color("ink") if style.greyscale else paper
    width = (mark.width or (1.6 if outlined else 0.8)) * small * style.weight
    is_open = mark.ring
    if pen.solid:  # there, an edge would leave a speck in the symbol's middle
        symbol, scale, width = in_3d, (0.45 if in_3d == "diamond" else 0.5), 0
        is_open = outlined and symbol not in ("cross", "x")
    return {
        "symbol": f"{symbol}-open" if is_open else symbol,
        "size": 2 * radius * scale * style.weight,
        "color": paper if look.hollow and not mark.ring and not pen.solid else ink,
        "opacity": look.opacity,
        "line": {"color": edge, "width": width} | ({"dash": "dot"} if look.dashed else {}),
    }


def _hover(pen: Pen, mark: Dots, at: Array, rows: Array) -> dict[str, Any]:
    """The examples' inputs and the mark's own numbers, or else what the panel's axes show."""
    points, panel = pen.points, pen.panel
    columns = list(zip(points.axes, points.x.T, strict=True))
    if not (points.own and points.classes):  # such a class has a name, which the trace shows
        columns.append((points.target, points.t))
    if mark.numbers:
        columns += [(name, pen.value(values)) for name, values in mark.numbers.items()]
    named = [name for name, _ in columns]
    for axis, values in zip((panel.x, panel.y), at.T, strict=False):
        if axis and axis.label and axis.label not in named and not axis.log:
            columns.append((axis.label, values))
    lines = [f"{literal(name)} = %{{customdata[{j}]:.6~g}}" for j, (name, _) in enumerate(columns, 1)]
    table = np.column_stack([rows + 1, *(values[rows] for _, values in columns)])
    return {
        "customdata": table,
        "hoverinfo": None,
        "hovertemplate": "<br>".join(["<b>Example %{customdata[0]}</b>", *lines]),
    }
