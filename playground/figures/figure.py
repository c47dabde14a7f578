"""Panels of a view as one Plotly figure."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from playground.figures import dots, labels, legend, regions, strokes
from playground.figures.arrangement import Arrangement, Wanted, arrange
from playground.figures.axes import least_height
from playground.figures.lettering import Lettering, Letters, as_typed, fitted
from playground.figures.maths import with_maths
from playground.figures.paper import Paper, room_for_title
from playground.figures.pen import Pen, PlotlyTrace
from playground.figures.shared_evaluator import SharedEvaluator
from playground.figures.style import SIZES, Style, own_axis_names
from playground.formulas.evaluator import evaluator_for, inputs_of
from playground.scene import Scene, brief
from playground.scene.notation import NOTATION, NOTATIONS
from playground.scene.viewing import HIDE
from playground.stage.layout import Box, Panel, View, every_block
from playground.stage.marks import Label
from playground.stage.reading import plain

BUDGET = 500_000
"""The work that all the shadings and contours of a figure may take, in the units of `core.work`."""
_TITLE_SHARE = 1.2
_SMALLER_ON_SLIDES = (14, 12, 10)
"""In points: the type that a crowded slide falls back on, unless a size was chosen."""

CONVERTERS: dict[str, Callable[[Pen, Any], Iterable[PlotlyTrace]]] = {
    "dots": dots.dots,
    "handle": dots.handle,
    "path": strokes.path,
    "area": strokes.area,
    "segments": strokes.segments,
    "boxes": strokes.boxes,
    "lines": strokes.lines,
    "shading": regions.shading,
    "contours": regions.contours,
    "tally": regions.tally,
    "mosaic": regions.mosaic,
}
"""For each kind of mark but labels, which become annotations."""


def panels_of(view: View) -> dict[str, Panel]:
    """A view's panels by name."""
    return {each.name: each for each in every_block(view.panels) if isinstance(each, Panel)}


@dataclass(frozen=True)
class _Plot:
    """One panel as it is drawn."""

    pen: Pen
    traces: list[PlotlyTrace]
    written: list[labels.Written]


@np.errstate(all="ignore")
def figure_of(
    scene: Scene, view: View, names: Sequence[str], style: Style, windows: Mapping[str, Box]
) -> go.Figure:
    """The named panels of the scene's view. `windows` are what any of them show on a screen."""
    panels = panels_of(view)
    _check_names(panels, names, style)
    wanted = [Wanted(panels[name], windows.get(name)) for name in dict.fromkeys(names)]
    if len(wanted) > 1:
        wanted = [replace(each, heading=title_of(scene, each.panel)) for each in wanted]
    own_title = "" if len(wanted) > 1 else title_of(scene, wanted[0].panel)
    title = as_typed(own_title) if style.title is None else with_maths(style.title)

    # The legend and the tables take room, so a rough drawing comes first, to learn what they hold.
    sizes = [(30 * style.em,) * 2] * len(wanted)
    on_points = SharedEvaluator(inputs_of(scene.resolved))
    rough = _plots(_pens(scene, on_points, view, wanted, sizes, style, budget=0))
    wanted = [_with_table_size(each, plot.pen) for each, plot in zip(wanted, rough, strict=True)]
    entries = _entries(rough, style)
    style = _with_roomy_type(wanted, title, entries, style)
    room, is_settled = legend.set_out(entries, style, len(wanted)), False
    while not is_settled:  # again only if the true drawing needs more legend than the rough one
        arranged = _arranged(wanted, title, room, style)
        sizes = [(place.width, place.height) for place in arranged.places]
        plots = _plots(_pens(scene, on_points, view, wanted, sizes, style, BUDGET / len(wanted)))
        key = legend.set_out(_entries(plots, style), style, len(wanted))
        is_settled = key.beside <= room.beside and key.below <= room.below
        room = replace(key, beside=max(key.beside, room.beside), below=max(key.below, room.below))

    paper = Paper(style, arranged, _set_title(title, style), key)
    for each, plot, place in zip(wanted, plots, arranged.places, strict=True):
        paper.add(
            plot.pen, place, plot.traces, [labels.annotation(plot.pen, at) for at in plot.written]
        )
        if each.heading:
            paper.add_heading(each.heading_over(place.width, style), place)
    return go.Figure(legend.with_entries(_keyed(plots, style), key, style), paper.layout)


def _check_names(panels: Mapping[str, Panel], names: Sequence[str], style: Style) -> None:
    if not panels:
        raise ValueError("This view has no plots. Open it in the app to see why.")
    for name in [*(names or [""]), *style.axes]:
        if name not in panels:
            known = ", ".join(panels)
            raise ValueError(f"There is no panel called “{brief(name)}”. The panels are: {known}.")
    for name, typed in style.axes.items():
        count = len(own_axis_names(panels[name]))
        if isinstance(typed, str) or len(typed) != count:
            raise ValueError(f"The panel “{name}” has {count} axes, so give {count} names for them.")


def _with_table_size(wanted: Wanted, pen: Pen) -> Wanted:
    width, height = labels.table_size(pen)
    return replace(wanted, table_size=(width, max(height, least_height(pen.panel, pen.style))))


def _with_roomy_type(
    wanted: Sequence[Wanted], title: Letters, entries: Sequence[str], style: Style
) -> Style:
    """A slide cannot grow, so its usual type gives way if the plots would be cramped."""
    if style.type_size is not None or not SIZES[style.size].height:
        return style
    for points in _SMALLER_ON_SLIDES:
        arranged = _arranged(wanted, title, legend.set_out(entries, style, len(wanted)), style)
        if arranged.comfort >= 1 and arranged.height == SIZES[style.size].height:
            break
        style = replace(style, type_size=points)
    return style


def _set_title(title: Letters, style: Style) -> Lettering:
    return fitted([title], _TITLE_SHARE * style.em, SIZES[style.size].width - style.em)[0]


def _arranged(
    wanted: Sequence[Wanted], title: Letters, key: legend.Legend, style: Style
) -> Arrangement:
    return arrange(wanted, style, room_for_title(_set_title(title, style)), key.beside, key.below)


def _plots(pens: Iterable[Pen]) -> list[_Plot]:
    """What a label names, or its window hides, loses its entry in the legend."""
    plots = [_Plot(pen, traces := _traces(pen), labels.placed(pen, traces)) for pen in pens]
    labelled = {name for plot in plots for label in plot.written for name in label.names}
    for plot in plots:
        for trace in (each for each in plot.traces if each.entry):
            is_labelled = not trace.is_class and str(trace.entry).casefold() in labelled
            if is_labelled or not plot.pen.shows(trace):
                trace.entry = None
    return plots


def _keyed(plots: Sequence[_Plot], style: Style) -> list[PlotlyTrace]:
    """All the traces, with the entries that the legend gives them."""
    return legend.needed([trace for plot in plots for trace in plot.traces], style)


def _entries(plots: Sequence[_Plot], style: Style) -> list[str]:
    return list(legend.listed(_keyed(plots, style))) if style.legend else []


def drawn_alone(
    scene: Scene, view: View, name: str, width: float, height: float
) -> tuple[Pen, list[PlotlyTrace]]:
    """One panel's traces, flat and coarse, for a plot of so many pixels."""
    wanted = [Wanted(panels_of(view)[name], None)]
    on_points = SharedEvaluator(inputs_of(scene.resolved))
    (pen,) = _pens(scene, on_points, view, wanted, [(width, height)], Style(flat=True), BUDGET / 100)
    return pen, _traces(pen)


def title_of(scene: Scene, panel: Panel) -> str:
    """What a figure calls a panel."""
    return plain(panel.figure_title or panel.title, evaluator_for(scene.resolved))


def _pens(
    scene: Scene,
    on_points: SharedEvaluator,
    view: View,
    wanted: Sequence[Wanted],
    plots: Sequence[tuple[float, float]],
    style: Style,
    budget: float,
) -> list[Pen]:
    """A mark may read any panel's window, so those that are left out get one too."""
    panels, hidden = panels_of(view), scene.resolved[HIDE].split(",")
    sizes = dict.fromkeys(panels, (400.0, 400.0))
    windows = {name: Wanted(panel, None).shown_in(*sizes[name]) for name, panel in panels.items()}
    for each, size in zip(wanted, plots, strict=True):
        sizes[each.panel.name] = size
        windows[each.panel.name] = each.shown_in(*size)
    points, inputs = scene.resolved.points, dict[str, ArrayLike]()
    points = replace(points, target=NOTATIONS[scene[NOTATION]].spell(points.target_label))
    for name, (left, right, bottom, top) in windows.items():
        inputs[f"window:{name}"] = windows[name]
        inputs[f"pixel:{name}"] = np.array([right - left, top - bottom]) / sizes[name] * style.weight
    colors = {f"class{k}": f"class{number}" for k, number in enumerate(points.symbol_order)}
    style = replace(style, class_colors=colors)
    names, shared = [each.panel.name for each in wanted], SharedEvaluator(inputs, on_points)
    return [Pen(panels[n], points, style, windows[n], sizes[n], shared, budget, hidden) for n in names]


def _traces(pen: Pen) -> list[PlotlyTrace]:
    drawn = (mark for mark in pen.marks if not isinstance(mark, Label))
    traces = (trace for mark in drawn for trace in CONVERTERS[mark.kind](pen, mark))
    return [trace for trace in traces if np.isfinite(trace.plotly["x"]).any()]
