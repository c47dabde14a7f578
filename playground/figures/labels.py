"""Labels as annotations. Free labels step aside; a table's cells stay put, and its type shrinks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Array
from playground.figures.lettering import Lettering, as_typed, fitted
from playground.figures.pen import Pen, PlotlyTrace
from playground.stage.marks import Label
from playground.stage.reading import plain

_USUAL_SIZE = 14
"""A label of this size gets the figure's own type size."""
_ANCHORS = {"left": 0, "center": 0.5, "right": 1}
_INSET = 2
"""The pixels between a label and the plot's edge."""
_CELL_GAP = 0.4
"""In type sizes: the room between two cells of a row."""
_STEPS = np.stack(np.meshgrid(np.arange(-12, 13), np.arange(-12, 13)), axis=-1).reshape(-1, 2) * 0.45
"""In type sizes: the moves among which a free label chooses."""
_COST_OF_COVERING = 1.5
"""In type sizes: how far a label would rather move than cover a dot, or a bold line."""
_BOLD = 2
"""The width on screen from which a line is bold."""
_MOST_SPOTS = 1500
"""A label looks at a sample of so many dots at most."""


@dataclass(frozen=True)
class Written:
    """A label at a position in the panel, moved by `shift` pixels. It `names` entries of the legend."""

    at: Array
    words: Lettering
    shift: Array
    align: str
    color: str
    names: frozenset[str]

    @property
    def box(self) -> Array:
        """(2, 2): its lower left and upper right corners, in pixels from its position."""
        extent = np.array([self.words.width, self.words.height])
        corner = self.shift - extent * (_ANCHORS[self.align], 0.5)
        return np.array([corner, corner + extent])

    def scaled(self, share: float) -> "Written":
        """A copy with smaller type."""
        smaller = replace(self.words, size=max(share * self.words.size, 1))
        return replace(self, words=smaller, shift=share * self.shift)


def placed(pen: Pen, traces: Sequence[PlotlyTrace]) -> list[Written]:
    """The labels that are in view, inside the plot and clear of each other."""
    labels = list(_written(pen))
    if pen.solid or not labels:
        return labels
    return _as_table(pen, labels) if pen.panel.table else list(_stepped_aside(pen, labels, traces))


def table_size(pen: Pen) -> tuple[float, float]:
    """In type sizes: the least plot in which a table's cells stand at full size."""
    cells = list(_written(pen)) if pen.panel.table and not pen.panel.equal else []
    if not cells:
        return 0, 0
    between, edges = _demands(pen, cells)
    is_beside = between[:, 0] < between[:, 1]
    width = max(between[is_beside, 0].max(initial=0), edges[:, 0].max())
    height = max(between[~is_beside, 1].max(initial=0), edges[:, 1].max())
    return width / pen.style.em, height / pen.style.em


def annotation(pen: Pen, label: Written) -> dict[str, Any]:
    """A label as Plotly takes it, with a white halo."""
    edge = 0.07 * label.words.size  # with no blur, the halo stays text in a PDF
    halo = ", ".join(f"{x:.1f}px {y:.1f}px 0 white" for x in (-edge, edge) for y in (-edge, edge))
    font = {"size": label.words.size, "color": pen.style.text_color(label.color)}
    return dict(zip("xyz", label.at.tolist(), strict=False)) | {
        "text": label.words.markup,
        "font": font if pen.panel.table else font | {"shadow": halo},
        "xanchor": label.align,
        "yanchor": "middle",
        "align": label.align,
        "xshift": label.shift[0],
        "yshift": label.shift[1],
        "showarrow": False,
        "borderpad": 0,
        "borderwidth": 0,
    }


def _written(pen: Pen) -> Iterator[Written]:
    """The labels in view, each where its mark wants it."""
    scale, solid = pen.style.em / _USUAL_SIZE, pen.panel.solid
    axis_names = dict(zip(solid.names, pen.style.axis_names(pen.panel), strict=True)) if solid else {}
    for mark in (each for each in pen.marks if isinstance(each, Label)):
        at, text = pen.positions(mark.at)[0], plain(mark.words, pen.evaluator)
        if not (text and np.isfinite(at).all()):
            continue
        slack = 2 * pen.style.em if mark.legend else 2  # a line's name may stand just past its end
        middle = np.divide(pen.size, 2)
        if not pen.solid and (np.abs(pen.pixels(at) - middle) > middle + slack).any():
            continue
        words = Lettering.of(text, mark.size * scale)
        if isinstance(mark.words, str) and mark.words in axis_names:  # a flat drawing of a 3-D plot
            words = replace(words, lines=[axis_names[mark.words]])
        for look, _ in pen.looks(mark, 1) if words.width else ():
            entry = pen.name(mark, look.color) if mark.legend else None
            names = frozenset(name.casefold() for name in (text, entry) if name)
            yield Written(at, words, np.array(mark.offset) * scale, mark.align, look.color, names)


def _demands(pen: Pen, cells: Sequence[Written]) -> tuple[Array, Array]:
    """Widths and heights of the plot, in pixels, as two arrays (k, 2).

    Each row of the first keeps one pair of cells apart, by either number. Each of the second keeps
    one cell inside the plot. A cell that stands above its position leaves as much room below it.
    """
    shares = np.array([pen.pixels(cell.at) for cell in cells]) / pen.size
    boxes = np.array([cell.box for cell in cells])
    before, after = -boxes[:, 0], boxes[:, 1]
    edges = np.maximum(before / shares.clip(0.02), after / (1 - shares).clip(0.02))
    before[:, 1] = after[:, 1] = np.maximum(before[:, 1], after[:, 1])
    first, second = np.triu_indices(len(cells), 1)
    apart = shares[second] - shares[first]
    needed = np.where(apart > 0, after[first] + before[second], before[first] + after[second])
    between = (needed + np.array([_CELL_GAP * pen.style.em, 0])).clip(1) / np.abs(apart).clip(1e-9)
    return between[np.abs(apart).max(axis=1) > 1e-9], edges


def _as_table(pen: Pen, cells: Sequence[Written]) -> list[Written]:
    between, edges = _demands(pen, cells)
    share = min((pen.size / between).max(axis=1).min(initial=1), (pen.size / edges.clip(1)).min())
    return [cell.scaled(share) for cell in cells]


def _stepped_aside(
    pen: Pen, labels: Sequence[Written], traces: Sequence[PlotlyTrace]
) -> Iterator[Written]:
    """Each label takes the nearest free spot, in smaller type if need be. One with none is left out."""
    dots, taken = _inked(pen, traces), np.empty((0, 2, 2))
    widest = (0.45 if pen.panel.solid else 1) * pen.size[0] - 2 * _INSET
    for label in labels:
        if label.words.width > widest:
            words = sum((line + as_typed(" ") for line in label.words.lines), ())
            label = replace(label, words=fitted([words], label.words.size, widest)[0])
        for smaller in (label, label.scaled(0.75)):
            if (move := _free_move(pen, smaller, taken, dots)) is not None:
                moved = replace(smaller, shift=smaller.shift + move)
                taken = np.concatenate([taken, [pen.pixels(moved.at) + moved.box]])
                yield moved
                break


def _inked(pen: Pen, traces: Sequence[PlotlyTrace]) -> Array:
    """(n, 2), in pixels: the plot's dots, and spots all along its bold lines."""
    spots = [np.empty((0, 2))]
    for trace in traces:
        at = pen.pixels(pen.places_of(trace))
        if trace.plotly["mode"] == "markers":
            spots.append(at)
        elif "line" in trace.plotly and trace.plotly["line"]["width"] >= _BOLD * pen.style.weight:
            shares = np.linspace(0, 1, 2 + 100 // len(at))[:, None, None]
            spots.append((at[:-1] + shares * np.diff(at, axis=0)).reshape(-1, 2))
    found = np.vstack(spots)
    found = found[((found >= 0) & (found <= pen.size)).all(axis=1)]
    return found[:: 1 + len(found) // _MOST_SPOTS]


def _free_move(pen: Pen, label: Written, taken: Array, dots: Array) -> Array | None:
    """The pixels by which a label gets clear of the boxes `taken`, and of `dots` if that is easy."""
    spot, em = pen.pixels(label.at), pen.style.em
    low, high = spot + label.box
    least, most = _INSET - low, np.subtract(pen.size, _INSET) - high
    if (least > most + 1e-6).any():
        return None
    moves = (_STEPS * em).clip(least, most)
    lows, highs = (low + moves)[:, None], (high + moves)[:, None]
    gap = np.array([0.2 * em, 0])
    is_free = ~((lows < taken[:, 1] + gap) & (highs > taken[:, 0] - gap)).all(axis=2).any(axis=1)
    if not label.shift.any() and (np.abs(dots - spot).max(axis=1) < 0.5).any():
        dots = dots[:0]  # it is meant to stand on the dot at its very spot, as in a diagram's node
    reach = np.array([4, 2]) * pen.style.weight
    dots = dots[((dots > low - 3 * em) & (dots < high + 3 * em)).all(axis=1)]
    covers = ((lows - reach < dots) & (dots < highs + reach)).all(axis=2).any(axis=1)
    costs = np.hypot(*moves.T) / em + _COST_OF_COVERING * covers
    return moves[is_free][costs[is_free].argmin()] if is_free.any() else None
