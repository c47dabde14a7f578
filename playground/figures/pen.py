"""What a mark is converted with: the values of its formulas, and the plot in which it is drawn."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core.arrays import Array
from core.once import once
from core.work import spend
from playground.figures.lettering import literal
from playground.figures.shared_evaluator import SharedEvaluator
from playground.figures.style import Style
from playground.scene.points import Points
from playground.stage.layout import Box, Panel
from playground.stage.marks import Mark, Mosaic, Shading

_WORK_AT_ONCE = 20_000
"""A grid is worked out in parts of this much work, which bounds the memory."""


@dataclass(frozen=True)
class Look:
    """What the items of one trace have in common."""

    color: str
    opacity: float = 1
    dashed: bool = False
    shape: str | int = "circle"
    hollow: bool = False


@dataclass
class PlotlyTrace:
    """A trace as Plotly takes it. Of all that have one `entry` in the legend, the boldest is listed."""

    plotly: dict[str, Any]
    entry: str | None = None
    boldness: float = 0
    color: str = ""
    general: str | None = None
    """For what each class has one of: the entry that stands for all, or "" if none is needed."""
    is_class: bool = False
    """Whether it is a class's examples, whose entry tells the reader that class's colour."""


@dataclass
class Pen:
    """A panel that shows `window` in a plot of `size` pixels.

    Its shadings and contours together may take about `budget`, in the units of `core.work`.
    A rough drawing has a budget of 0.
    """

    panel: Panel
    points: Points
    style: Style
    window: Box
    size: tuple[float, float]
    evaluator: SharedEvaluator
    budget: float
    hidden: Collection[str]
    """The names of the layers that are switched off in panels that have a key."""
    sampled: dict[int, Any] = field(default_factory=dict)
    """By a formula's id, the contour generator of its samples. Several marks may draw one formula."""

    def __post_init__(self) -> None:
        self.solid = None if self.style.flat else self.panel.solid
        if self.solid:
            self.evaluator = SharedEvaluator({"projection": np.eye(3)}, self.evaluator)
        self.value = self.evaluator.value
        self.low, self.high = np.array(self.window[::2]), np.array(self.window[1::2])
        self.pixel = (self.high - self.low) / self.size

    @once
    def marks(self) -> list[Mark]:
        """The marks on show, without the probes. A true 3-D plot draws its own box."""
        panel, hidden = self.panel, self.hidden if self.panel.key else ()
        return [
            mark
            for mark in [*panel.marks[self.solid.cage if self.solid else 0 :], *panel.figure_marks]
            if mark and not mark.probe and not (mark.layer and mark.layer.name in hidden)
            if mark.show is None or self.value(mark.show)
        ]

    def positions(self, at: Any) -> Array:
        """(n, 2) in the panel's units, or (n, 3) in a solid's. What is not finite becomes NaN."""
        found: Array = self.value(at).astype(float).reshape(-1, 3 if self.solid else 2)
        if self.solid:
            found = self.solid.low + (found + 1) / 2 * (self.solid.high - self.solid.low)
        return np.where(np.isfinite(found).all(axis=1, keepdims=True), found, np.nan)

    def work_at_a_position(self, formula: Any) -> float:
        """What each further position adds to the work of a formula of GRID."""
        one, two = (self._evaluated(formula, np.tile(self.low, (k, 1))).work for k in (1, 2))
        return max(two - one, 0.001)

    def on_grid(self, formula: Any, grid: Array, work: float = 0) -> Array:
        """A formula of GRID at positions (k, 2), each of which takes so much `work`."""
        parts = np.array_split(grid, min(1 + int(len(grid) * work / _WORK_AT_ONCE), len(grid)))
        values = (self._evaluated(formula, part).value(formula) for part in parts)
        return np.concatenate(list(values), dtype=float)

    def _evaluated(self, formula: Any, grid: Array) -> SharedEvaluator:
        evaluator = SharedEvaluator({"grid": grid}, self.evaluator)
        evaluator.value(formula)
        return evaluator

    def looks(self, mark: Mark, count: int, opacity: float = 1) -> Iterator[tuple[Look, Array]]:
        """Each look among the items on show, with their indices. `opacity` is the default."""
        options = {
            "color": "ink" if mark.color is None else mark.color,
            "opacity": opacity if mark.opacity is None else mark.opacity,
            **{name: getattr(mark, name, None) for name in ("dashed", "shape", "hollow")},
        }
        named: dict[str, Any] = {
            name: value for name, value in options.items() if isinstance(value, str)
        }
        varied = [name for name, value in options.items() if value is not None and name not in named]
        table = np.column_stack([self._each(options[name], count) for name in varied])
        table[:, varied.index("opacity")] = table[:, varied.index("opacity")].clip(0, 1).round(2)
        drawn = np.flatnonzero(self._each(1 if mark.where is None else mark.where, count))
        rows, kinds = np.unique(np.nan_to_num(table[drawn]), axis=0, return_inverse=True)
        for kind, row in enumerate(rows):
            own = {name: _OPTIONS[name](value) for name, value in zip(varied, row, strict=True)}
            if own["opacity"]:
                yield Look(**named, **own), drawn[kinds == kind]

    def _each(self, option: Any, count: int) -> Array:
        return np.broadcast_to(self.value(option).astype(float).ravel(), count)

    def class_name(self, index: int) -> str:
        """A class by its own name, or as "class 0"."""
        names = self.points.classes or ()
        if index >= len(names):
            return f"class {index}" if names else "examples"
        is_named = self.points.own and not names[index].lstrip("-").isdecimal()
        return names[index] if is_named else f"class {names[index]}"

    def name(self, mark: Mark, color: str) -> str | None:
        """What the legend calls the mark's items of this colour, if anything."""
        if mark.legend is None:
            return mark.layer.title if mark.layer else None
        if "{}" not in mark.legend or not color.startswith("class"):
            return None if "{}" in mark.legend else mark.legend
        own = self.class_name(int(color.removeprefix("class")))
        name = mark.legend.replace("{}", own)
        return name if own in (self.points.classes or ()) else _capitalised(name)

    def trace(
        self, mark: Mark, look: Look, at: Array, boldness: float = 0, **parts: Any
    ) -> PlotlyTrace:
        """A trace through positions (k, 2) or (k, 3). `parts` are Plotly's own options."""
        spend(500 + 0.5 * at.size)
        name = self.name(mark, look.color)
        axes = dict(zip("xyz", at.T, strict=False))
        for letter, axis in (("x", self.panel.x), ("y", self.panel.y)):
            if axis and axis.log:
                axes[letter] = 10 ** axes[letter].clip(-300, 300)
        plotly = {
            "type": "scatter3d" if self.solid else "scatter",
            "name": literal(name or mark.kind.capitalize()),
            "hoverinfo": "name" if name and "fill" not in parts else "skip",
        }
        if mark.legend is None and mark.layer and look.color == mark.layer.color:
            boldness += 10  # as in the panel's key
        general = None
        if mark.legend and "{}" in mark.legend:  # a class's region needs no entry: its colour says it
            is_region = isinstance(mark, Shading | Mosaic)
            general = "" if is_region else _capitalised(mark.legend.replace("{}", "each class"))
        return PlotlyTrace(plotly | axes | parts, name, boldness, look.color, general)

    def shows(self, trace: PlotlyTrace) -> bool:
        """Whether some of a trace may be in the window: a dot of it, or the box around its lines."""
        if self.solid:
            return True
        at = self.places_of(trace)
        at = at[np.isfinite(at).all(axis=1)]
        after, before = at >= self.low, at <= self.high
        if trace.plotly["mode"] == "markers":
            return bool((after & before).all(axis=1).any())
        return bool((after.any(axis=0) & before.any(axis=0)).all())

    def places_of(self, trace: PlotlyTrace) -> Array:
        """(n, 2): a flat trace's positions, in the panel's units again."""
        axes = (trace.plotly["x"], self.panel.x), (trace.plotly["y"], self.panel.y)
        return np.column_stack([np.log10(at) if axis and axis.log else at for at, axis in axes])

    def pixels(self, at: Array) -> Array:
        """Positions in the panel's units, as pixels from the plot's lower left corner."""
        pixels: Array = (at - self.low) / self.pixel
        return pixels

    def strokes(self, mark: Mark, look: Look, at: Array, is_curve: bool = False) -> PlotlyTrace:
        """Lines through positions, broken at each NaN."""
        width = (mark.width or 1.5) * self.style.weight * (2 if self.solid else 1)
        dash = self.style.dash(look.color, look.dashed, is_curve)
        line = {"color": self.style.color(look.color, look.opacity), "width": width, "dash": dash}
        trace = self.trace(mark, look, at, width * look.opacity, mode="lines", line=line)
        if self.solid:  # in 3-D, Plotly has only its named patterns, and brightens a clear colour
            line |= {"color": self.style.color(look.color), "dash": "dash" if look.dashed else "solid"}
            trace.plotly["opacity"] = look.opacity
        return trace

    def fill(self, mark: Mark, look: Look, outlines: Array, hatch: str | None = None) -> PlotlyTrace:
        """Filled polygons, parted by NaN. A hole runs the other way round."""
        color = self.style.color(look.color, look.opacity)
        parts: dict[str, Any] = {"mode": "none", "fill": "toself", "fillcolor": color}
        if hatch := self.style.hatch(look.color) if hatch is None else hatch:
            ink, size = self.style.color("ink", 0.45), 7 * self.style.weight
            pattern = {"shape": hatch, "size": size, "solidity": 0.1, "fgcolor": ink, "bgcolor": color}
            parts["fillpattern"] = pattern
        return self.trace(mark, look, outlines, 3 + look.opacity, **parts)


_OPTIONS: dict[str, Any] = {
    "color": lambda index: f"class{int(index) % 10}",
    "opacity": float,
    "dashed": bool,
    "shape": int,
    "hollow": bool,
}


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def parted(pieces: Any, dimensions: int = 2) -> Array:
    """Several runs of positions as one, with a NaN after each."""
    gap = np.full((1, dimensions), np.nan)
    if isinstance(pieces, np.ndarray):  # (n, k, dimensions)
        gaps = np.broadcast_to(gap, (len(pieces), 1, dimensions))
        return np.concatenate([pieces, gaps], axis=1).reshape(-1, dimensions)
    return np.vstack([gap[:0], *(part for piece in pieces for part in (piece, gap))])
