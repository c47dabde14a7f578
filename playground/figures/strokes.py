"""Paths, areas, segments, boxes and whole lines as traces."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.arrays import Array
from playground.figures.pen import Pen, PlotlyTrace, parted
from playground.stage.marks import Area, Boxes, Lines, Path, Segments

_SIDE_PIXELS = 9
"""The width of the tint on a line's side."""


def path(pen: Pen, mark: Path) -> Iterator[PlotlyTrace]:
    """One trace."""
    for look, _ in pen.looks(mark, 1):
        yield pen.strokes(mark, look, pen.positions(mark.at), is_curve=True)


def area(pen: Pen, mark: Area) -> Iterator[PlotlyTrace]:
    """A filled shape. In 3-D it is a mesh, for which each polygon must be convex."""
    at = pen.positions(mark.at)
    for look, _ in pen.looks(mark, 1, 0.2):
        if not pen.solid:
            yield pen.fill(mark, look, at)
            continue
        corners = np.flatnonzero(np.isfinite(at[:, 0]))
        polygons = np.split(np.arange(len(corners)), np.flatnonzero(np.diff(corners) > 1) + 1)
        fans = [(each[0], *each[k : k + 2]) for each in polygons for k in range(1, len(each) - 1)]
        if fans:
            faces = dict(zip("ijk", np.transpose(fans), strict=True))
            glass = {"color": pen.style.color(look.color), "opacity": look.opacity}
            unlit = {"lighting": {"ambient": 1, "diffuse": 0, "specular": 0}, "hoverinfo": "skip"}
            yield pen.trace(mark, look, at[corners], 3, type="mesh3d", **faces, **glass, **unlit)


def _ends(pen: Pen, mark: Segments | Boxes) -> Array:
    """(n, 2, dimensions)"""
    return np.stack(np.broadcast_arrays(pen.positions(mark.start), pen.positions(mark.end)), axis=1)


def segments(pen: Pen, mark: Segments) -> Iterator[PlotlyTrace]:
    """Strokes, with a marker for each arrow's head."""
    ends = _ends(pen, mark)
    for look, rows in pen.looks(mark, len(ends)):
        trace = pen.strokes(mark, look, parted(ends[rows], ends.shape[2]))
        if mark.arrow and not pen.solid:
            line = trace.plotly["line"]
            lengths = np.linalg.norm((ends[rows, 1] - ends[rows, 0]) / pen.pixel, axis=1)
            heads = np.minimum(np.nan_to_num(lengths), 5 * pen.style.weight + 2.5 * line["width"])
            sizes = (heads[:, None] * [0, 1, 0]).ravel()
            marker = {"symbol": "arrow", "angleref": "previous", "size": sizes, "opacity": 1}
            trace.plotly |= {"mode": "lines+markers", "line": line | {"backoff": 0.7 * sizes}}
            trace.plotly["marker"] = marker | {"color": line["color"], "line": {"width": 0}}
        yield trace


def boxes(pen: Pen, mark: Boxes) -> Iterator[PlotlyTrace]:
    """Rectangles, cut off at the plot's edges."""
    ends = np.sort(_ends(pen, mark).clip(pen.low, pen.high), axis=1)
    corners = np.stack([ends[:, [0, 1, 1, 0], 0], ends[:, [0, 0, 1, 1], 1]], axis=-1)
    for look, rows in pen.looks(mark, len(ends)):
        yield pen.fill(mark, look, parted(corners[rows]), hatch="")


def lines(pen: Pen, mark: Lines) -> Iterator[PlotlyTrace]:
    """Each line from edge to edge, over the tint on its side."""
    planes = pen.value(mark.planes).reshape(-1, 3)
    ends = _chords(planes, pen.low, pen.high)
    for look, rows in pen.looks(mark, len(planes)):
        rows = rows[np.isfinite(ends[rows]).all(axis=(1, 2))]
        if mark.side:
            normals = planes[rows, :2] * pen.pixel
            normals /= np.linalg.norm(normals, axis=1, keepdims=True)
            outer = ends[rows, ::-1] + (_SIDE_PIXELS * pen.style.weight * normals * pen.pixel)[:, None]
            tint, unnamed = replace(look, opacity=0.22 * look.opacity), Lines(mark.planes)
            yield pen.fill(unnamed, tint, parted(np.concatenate([ends[rows], outer], axis=1)), "")
        yield pen.strokes(mark, look, parted(ends[rows]), is_curve=len(planes) == 1)


def _chords(planes: Array, low: Array, high: Array) -> Array:
    """(n, 2, 2): where each line meets two opposite edges of a box, or NaN if it misses the box."""
    a, b, c = planes.T[:, :, None]
    xs, ys = np.column_stack([low, high])
    steep = np.abs(a) * np.ptp(xs) > np.abs(b) * np.ptp(ys)
    x, y = np.where(steep, -(b * ys + c) / a, xs), np.where(steep, ys, -(a * xs + c) / b)
    ends = np.stack([x, y], axis=-1)
    meets = ((ends.max(axis=1) >= low) & (ends.min(axis=1) <= high)).all(axis=1)
    return np.where(meets[:, None, None], ends, np.nan)
