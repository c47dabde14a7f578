"""The marks that cover a whole panel, as vector shapes: shadings, contours, tallies and mosaics."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import contour_generator

from core.arrays import Array
from core.geometry.convex_sets import corners_of, cut_polygon
from core.work import spend
from playground.figures.pen import Look, Pen, PlotlyTrace, parted
from playground.stage.marks import Contours, Mark, Mosaic, Ramp, Shading, Tally

_FINEST = 160
"""The most samples along each side of a plot."""
_BANDS = 10
"""About so many flat shades stand for a smooth ramp."""
_MOST_EXACT_LINES = 50
"""A tally of more lines than this has too many cells, and is traced from samples."""
_ROUGH_LINES = 20
"""A rough drawing, which has no budget, cuts its cells with so many lines at most."""


def _sampled(pen: Pen, mark: Shading | Contours) -> Any:
    """A contour generator for the mark's values."""
    if id(mark.values) not in pen.sampled:
        work = pen.work_at_a_position(mark.values)
        formulas = {id(each.values) for each in pen.marks if isinstance(each, Shading | Contours)}
        side = int(np.clip(np.sqrt(pen.budget / len(formulas) / work), 4, _FINEST))
        x, y = np.linspace(pen.low, pen.high, side).T
        grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
        values = pen.on_grid(mark.values, grid, work).reshape(side, side)
        pen.sampled[id(mark.values)] = _generator(x, y, values)
    return pen.sampled[id(mark.values)]


def _generator(x: Array, y: Array, values: Array) -> Any:
    known = np.ma.masked_invalid(values.clip(-1e300, 1e300))
    return contour_generator(x, y, known, line_type="Separate", fill_type="OuterOffset")


def _band(generator: Any, low: float, high: float) -> Array:
    """The outlines of where the values are above `low`, up to `high`."""
    shapes = zip(*generator.filled(low, high), strict=True)
    return parted([ring for corners, starts in shapes for ring in np.split(corners, starts[1:-1])])


def _bands(ramp: Ramp) -> list[tuple[float, float, Look]]:
    """A ramp as flat shades, each with its range of values. The outer two have no end."""
    spans = [(start, end) for start, end in pairwise(ramp) if end[0] > start[0]]
    bands = []
    for (low, color, first), (high, other, last) in spans:
        steps = 1 if (color, first) == (other, last) else max(2, _BANDS // len(spans))
        edges = np.linspace(low, high, steps + 1)
        for k, share in enumerate((np.arange(steps) + 0.5) / steps):
            look = Look(color if share < 0.5 else other, first + share * (last - first))
            bands.append((edges[k], edges[k + 1], look))
    bands[0] = (-np.inf, *bands[0][1:])
    bands[-1] = (bands[-1][0], np.inf, bands[-1][2])
    return bands


def _shaded(pen: Pen, mark: Mark, generator: Any, ramp: Ramp, opacity: float) -> Iterator[PlotlyTrace]:
    for low, high, look in _bands(ramp) if ramp[-1][0] > ramp[0][0] else ():
        # A value on an edge belongs to the band above it, as a score of 0 to the positive class.
        outlines = _band(generator, *np.nextafter([low, high], -np.inf))
        if look.opacity * opacity > 0:
            yield pen.fill(mark, replace(look, opacity=look.opacity * opacity), outlines, hatch="")


def shading(pen: Pen, mark: Shading) -> Iterator[PlotlyTrace]:
    """A filled shape for each shade."""
    for look, _ in pen.looks(mark, 1):
        yield from _shaded(pen, mark, _sampled(pen, mark), mark.ramp, look.opacity)


def contours(pen: Pen, mark: Contours) -> Iterator[PlotlyTrace]:
    """One trace for all the levels."""
    generator = _sampled(pen, mark)
    levels = [level for level in pen.value(mark.levels).ravel() if np.isfinite(level)]
    curves = parted([curve for level in levels for curve in generator.lines(level)])
    for look, _ in pen.looks(mark, 1):
        yield pen.strokes(mark, look, curves, is_curve=True)


def _crossing(planes: Array, corners: Array) -> Array:
    """The lines, rows (a, b, c), that pass through a convex polygon, and do not just touch it."""
    sides = planes[:, :2] @ corners.T + planes[:, 2:]
    slack = 1e-11 * (np.abs(planes[:, :2]) @ np.abs(corners).max(axis=0) + np.abs(planes[:, 2]))
    found: Array = planes[(sides.min(axis=1) < -slack) & (sides.max(axis=1) > slack)]
    return found


def _cells(corners: Array, planes: Array) -> Iterator[Array]:
    """The pieces into which lines cut a convex polygon."""
    spend(45)
    planes = _crossing(planes, corners)
    if not len(planes):
        yield corners
    for side in (1, -1) if len(planes) else ():
        scores = side * (corners @ planes[0, :2] + planes[0, 2])
        yield from _cells(cut_polygon(corners, scores, scores > 0), planes[1:])


def _grouped(cells: list[Array], values: Array) -> Iterator[tuple[float, Array]]:
    """One outline for the cells of each value, so that no seams show between them."""
    for value in np.unique(values):
        yield value, parted([cells[i] for i in np.flatnonzero(values == value)])


def tally(pen: Pen, mark: Tally) -> Iterator[PlotlyTrace]:
    """Exact cells for a few lines, and bands for many."""
    planes = pen.value(mark.planes).reshape(-1, 3)
    look, _ = next(pen.looks(replace(mark, color=mark.color or "muted"), 1, 0.5))

    def shade(share: float) -> float:
        return float(look.opacity * share**0.8)

    most_lines = _MOST_EXACT_LINES if pen.budget else _ROUGH_LINES
    if len(_crossing(planes, corners_of(pen.window))) <= most_lines:
        cells = list(_cells(corners_of(pen.window), planes))
        centres = np.array([cell.mean(axis=0) for cell in cells])
        counts = np.array([np.sum(planes[:, :2] @ at + planes[:, 2] < 0) for at in centres])
        for count, outlines in _grouped(cells, counts):
            if count:
                yield pen.fill(mark, replace(look, opacity=shade(count / len(planes))), outlines, "")
        return
    work_of_a_row = 0.025 * len(planes)
    side = int(np.clip(pen.budget / 4 / work_of_a_row, 4, 2 * _FINEST))
    spend(side * work_of_a_row)
    x, y = np.linspace(pen.low, pen.high, side).T
    shares = np.array([_violations(planes, x, height) for height in y]) / len(planes)
    edges = np.linspace(0, 1, 2 * _BANDS + 1).clip(0.5 / len(planes))
    shades = [((0, edges[0]), 0.0), *((ends, shade(sum(ends) / 2)) for ends in pairwise(edges))]
    ramp = [(end, look.color, opacity) for ends, opacity in shades for end in ends]
    yield from _shaded(pen, mark, _generator(x, y, shares), ramp, 1)


def _violations(planes: Array, x: Array, y: float) -> Array:
    """At each of the rising `x`, how many rows (a, b, c) have a·x + b·y + c < 0."""
    a, rest = planes[:, 0], planes[:, 1] * y + planes[:, 2]
    until, after = (np.sort(-rest[side] / a[side]) for side in (a > 0, a < 0))
    always = np.sum((a == 0) & (rest < 0))
    counts: Array = len(until) - np.searchsorted(until, x, "right") + np.searchsorted(after, x) + always
    return counts


def mosaic(pen: Pen, mark: Mosaic) -> Iterator[PlotlyTrace]:
    """A filled shape for each class, the hatching, and the borders."""
    planes = pen.value(mark.planes).reshape(-1, 3)[: None if pen.budget else _ROUGH_LINES]
    cells = list(_cells(corners_of(pen.window), planes))
    centres = np.array([cell.mean(axis=0) for cell in cells])
    classes, hatched = (pen.on_grid(each, centres) for each in (mark.values, mark.hatched))
    look, _ = next(pen.looks(mark, 1, 0.2))
    for index, outlines in _grouped(cells, classes) if mark.filled else ():
        yield pen.fill(mark, replace(look, color=f"class{int(index)}"), outlines)
    for is_hatched, outlines in _grouped(cells, hatched):
        if is_hatched:
            yield pen.fill(replace(mark, legend="No clear winner"), Look("paper", 0), outlines, "/")
    borders = _borders(pen, cells, classes)
    yield pen.strokes(
        replace(mark, legend="Boundary") if mark.filled else mark, replace(look, opacity=1), borders
    )


def _borders(pen: Pen, cells: list[Array], values: Array) -> Array:
    """The edges between cells of different values. Neighbours share an edge's midpoint."""
    sizes = np.array([len(cell) for cell in cells])
    corners, ends = np.concatenate(cells), np.cumsum(sizes)
    following = np.arange(1, len(corners) + 1)
    following[ends - 1] = ends - sizes
    edges, own = np.stack([corners, corners[following]], axis=1), np.repeat(values, sizes)
    midpoints = ((edges.mean(axis=1) - pen.low) / pen.pixel).round(3)
    _, first, same = np.unique(midpoints, axis=0, return_index=True, return_inverse=True)
    return parted(edges[own[first][same.ravel()] != own])
