"""Where a figure's plots stand. Those of one row share a height, and rows are added only for room."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from core.arrays import Array
from playground.figures.axes import rulers
from playground.figures.lettering import Lettering, as_typed, fitted
from playground.figures.style import SIZES, Style
from playground.stage.layout import Box, Panel

_GAP, _ROW_GAP, EDGE = 1.2, 0.6, 0.7
"""In type sizes: the room between two plots, between two rows, and around the figure."""
_LEAST_PLOT = (11.0, 8.0)
"""In type sizes: the width and the height under which a plot is cramped."""
_TIGHT_TABLE = 0.8
"""A table is cramped if its type must shrink to less than this share."""
_HOPELESS = 0.35
"""A slide whose plots would have less comfort than this grows taller."""
_SHAPES = (0.85, 1.3, 1.8)
"""The narrowest, the usual and the widest plot, as width over height, if its shape is free."""
_HEIGHTS = np.arange(1.0, 1000)
"""The heights in pixels among which a row's is chosen."""
_MOST_PASSES = 8


@dataclass(frozen=True)
class Wanted:
    """A panel, and the window that it shows on screen, if it is on one."""

    panel: Panel
    window: Box | None
    heading: str = ""
    table_size: tuple[float, float] = (0, 0)
    """In type sizes: the plot in which a table's cells stand at full size."""

    @property
    def box(self) -> Box:
        """The least that it shows."""
        if self.window and self.panel.follow != "fixed":
            return self.window
        left, right, bottom, top = self.panel.box
        across, up = self.panel.pad * (right - left), self.panel.pad * (top - bottom)
        return left - across, right + across, bottom - up, top + up

    @property
    def shapes(self) -> tuple[float, float, float]:
        """The plot's narrowest, usual and widest shape. Axes of one unit tie it to its window's."""
        if not self.panel.equal:
            return _SHAPES
        left, right, bottom, top = self.box
        shape = (right - left) / (top - bottom)
        if self.panel.solid:
            return 1, 1.1, 1.3
        if self.window or self.panel.follow == "fixed":
            return shape, shape, shape
        usual = min(max(shape, 1.1), 1.5)
        return 0.9, usual, max(usual, 1.4)

    def shown_in(self, width: float, height: float) -> Box:
        """The box, widened to fill a plot if the axes share a unit."""
        left, right, bottom, top = self.box
        if not self.panel.equal:
            return self.box
        unit = max((right - left) / width, (top - bottom) / height)
        across, up = (unit * width - (right - left)) / 2, (unit * height - (top - bottom)) / 2
        return left - across, right + across, bottom - up, top + up

    def heading_over(self, width: float, style: Style) -> Lettering:
        """The heading of a plot that is so many pixels wide."""
        words = as_typed(self.heading.replace(" = ", "\xa0=\xa0"))
        return fitted([words], style.em, width + style.em)[0]

    def margins(self, width: float, height: float, style: Style) -> Array:
        """The pixels that its axes and heading take to the left, to the right, above and under it."""
        x, y = rulers(self.panel, self.shown_in(width, height), (width, height), style)
        heading = self.heading_over(width, style)
        above = heading.height + 0.4 * style.em if heading.lines else 0
        return np.array([max(y.depth, x.overhang[0]), x.overhang[1], above, x.depth])

    def comfort(self, width: float, height: float, em: float) -> float:
        """1 for a plot that is just large enough for type of `em` pixels; less for a smaller one."""
        least = np.maximum(_LEAST_PLOT, _TIGHT_TABLE * np.array(self.table_size))
        return float(np.min((width, height) / (least * em)))


@dataclass(frozen=True)
class Place:
    """A plot's area, in pixels from the top left corner of the figure."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Arrangement:
    """The plots and their axes reach from `top` down to `bottom`, in a figure that is `height` high."""

    places: list[Place]
    top: float
    bottom: float
    height: float
    comfort: float
    """The least `Wanted.comfort` among the plots."""


def arrange(
    wanted: Sequence[Wanted], style: Style, above: float, beside: float, below: float
) -> Arrangement:
    """Leave so much room `above` the plots for a title, and `beside` or `below` them for a legend."""
    size, em = SIZES[style.size], style.em
    whole, taken = size.width - beside - 2 * EDGE * em, above + below + 2 * EDGE * em
    plots = _settled(wanted, style, whole, size.height - taken if size.height else None)
    if size.height and plots.comfort < _HOPELESS:
        plots = _settled(wanted, style, whole, None)
    height = max(size.height or 0, math.ceil(plots.height + taken - 1e-6))
    top = EDGE * em + above + (height - taken - plots.height) / 2
    moved = [replace(each, left=each.left + EDGE * em, top=each.top + top) for each in plots.places]
    return Arrangement(moved, top, top + plots.height, height, plots.comfort)


def _settled(wanted: Sequence[Wanted], style: Style, whole: float, room: float | None) -> Arrangement:
    """The best rows, `whole` wide and at most `room` high.

    A plot's size decides its ticks and where its names break, and those decide its margins. So the
    margins grow until they hold.
    """
    margins = np.zeros((len(wanted), 4))
    for _ in range(_MOST_PASSES):
        tries = [
            (len(rows), _stacked(wanted, margins, rows, style.em, whole, room))
            for rows in _ways_to_break(len(wanted))
        ]
        if room is None:  # as few rows as are comfortable
            best = max(tries, key=lambda way: (min(way[1].comfort, 1), -way[0], way[1].comfort))[1]
        else:
            best = max(tries, key=lambda way: way[1].comfort)[1]
        placed = zip(wanted, best.places, strict=True)
        needed = np.array([each.margins(place.width, place.height, style) for each, place in placed])
        if (needed <= margins).all():
            break
        margins = np.maximum(margins, np.ceil(needed))
    return best


def _ways_to_break(count: int) -> Iterator[list[slice]]:
    """So many plots in rows of equal length, with any shorter row last, or else first."""
    for columns in dict.fromkeys(math.ceil(count / rows) for rows in range(1, count + 1)):
        for first in dict.fromkeys([columns, count % columns or columns]):
            yield [slice(*ends) for ends in pairwise([0, *range(first, count, columns), count])]


def _stacked(
    wanted: Sequence[Wanted],
    margins: Array,
    rows: Sequence[slice],
    em: float,
    whole: float,
    room: float | None,
) -> Arrangement:
    """The plots in these rows, from the top left corner."""
    gaps = [_GAP * em * (len(wanted[row]) - 1) for row in rows]
    frees = [whole - margins[row, :2].sum() - gap for row, gap in zip(rows, gaps, strict=True)]
    frames = [margins[row, 2:].max(axis=0) for row in rows]
    tallest = math.inf
    if room is not None:
        tallest = (room - np.sum(frames) - _ROW_GAP * em * (len(rows) - 1)) / len(rows)
    highest = 0.62 * whole if whole > 40 * em and room is None else tallest
    for row, free in zip(rows, frees, strict=True):
        narrowest, usual, _ = np.array([each.shapes for each in wanted[row]]).T
        shape = narrowest if room else usual if len(usual) == 1 else (narrowest + usual) / 2
        totals = np.maximum(_HEIGHTS[:, None] * shape, _table_widths(wanted[row], free, em)).sum(axis=1)
        highest = max(min(highest, _HEIGHTS[totals <= free + 1e-6].max(initial=1)), 1)

    places: list[Place] = []
    top = 0.0
    for row, free, (above, under) in zip(rows, frees, frames, strict=True):
        widths = _widths(wanted[row], highest, free, em)
        tables = [each.table_size[1] * em for each in wanted[row]]
        heights = np.maximum(highest, np.minimum(tables, tallest + under - margins[row, 3]))
        left = max(free - widths.sum(), 0) / 2
        for (before, after), width, height in zip(margins[row, :2], widths, heights, strict=True):
            places.append(Place(left + before, top + above, width, height))
            left += before + width + after + _GAP * em
        top += above + np.max(heights + margins[row, 3]) + _ROW_GAP * em
    placed = zip(wanted, places, strict=True)
    comfort = min(each.comfort(place.width, place.height, em) for each, place in placed)
    return Arrangement(places, 0, top - _ROW_GAP * em, top - _ROW_GAP * em, comfort)


def _table_widths(row: Sequence[Wanted], free: float, em: float) -> Array:
    """What the row's tables would like of its `free` width, but not so much that others are cramped."""
    wishes = np.array([each.table_size[0] * em for each in row])
    others = np.sum(wishes == 0)
    spare = max(free - others * min(1.02 * _LEAST_PLOT[0] * em, free / len(row)), 0)
    widths: Array = wishes * min(1, spare / max(wishes.sum(), 1))
    return widths


def _widths(row: Sequence[Wanted], height: float, free: float, em: float) -> Array:
    """Each plot gets the same share of what it could be widened by."""
    shapes = np.array([each.shapes for each in row])
    least = np.maximum(shapes[:, 0] * height, _table_widths(row, free, em))
    more = np.maximum(shapes[:, 2] * height - least, 0)
    widths: Array = least + more * np.clip((free - least.sum()) / max(more.sum(), 1), 0, 1)
    return widths
