"""Every student's weights as a dot.

A slice would put each dot among other students' biases, and so on the wrong side of the region. With
three weights, the panel shows them up to scale instead, where two numbers say it all.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import Dataset, separability
from core.arrays import Array
from core.geometry.convex_sets import constraints
from core.geometry.directions import angles_and_offsets, feasible_offsets
from core.scaling import Scaling
from playground.charts import layers
from playground.formulas.formula import lift, region, window
from playground.scene import brief
from playground.sequences.settings import POINTED
from playground.stage import marks
from playground.stage.layout import Axis, Box, Caption, Panel, bounds
from playground.stage.marks import Changes, Mark, Shape
from playground.stage.text import CLICK, Toned, say
from playground.tabs.fits import SceneFit

OUTCOMES = ((0, "bad", "Missed the goal"), (1, "good", "Met the goal"))
"""Each mark, with its colour and its name in a legend."""
MOST_LABELS = 5
"""With more dots, only the one that is clicked gets its name."""
_NAME_ROW = 0.09
"""The share of the plot's height that a name takes."""
_UP_TO_SCALE = (
    "Doubling all three weights changes no answer. So two numbers describe a classifier: the direction "
    "of the arrow ‹w›, and the offset ‹b› / ‖‹w›‖, which says how far the line is from the origin."
)


def weights_panel(
    fit: SceneFit, thetas: Array, met: Array, names: Sequence[str], pointed: int
) -> Panel | None:
    """For weights (k, 2) or (k, 3) of straight lines. `names` are empty while they are hidden."""
    if not len(thetas):
        return None
    panel, at = (_up_to_scale if thetas.shape[1] == 3 else _two_weights)(fit, thetas)
    is_placed = np.isfinite(at).all(axis=1)
    clicks: list[Changes] = [{POINTED: None if i == pointed else i} for i in range(len(at))]
    dots: list[Mark] = []
    for mark, color, title in OUTCOMES:
        shape: Shape = "circle" if mark else "cross"
        which = lift(is_placed & (met == mark))
        dots.append(
            marks.Dots(at, 5, shape, color=color, opacity=0.8, where=which, click=clicks, legend=title)
        )
    if 0 <= pointed < len(at):
        dots.append(
            marks.Dots(at[pointed], 5, ring=True, color="ink", width=2.5, legend="Selected student")
        )
    named = [
        i
        for i in np.flatnonzero(is_placed).tolist()
        if names[i] and (len(at) <= MOST_LABELS or i == pointed)
    ]
    rows = 0 if not any(names) else len(at) if len(at) <= MOST_LABELS else 1
    box, labels = _names_above(panel.box, rows, [(at[i], names[i]) for i in named])
    zeros = f" Zero weights have no direction, which leaves out {np.sum(~is_placed):,}."
    key = say("Each mark is one student's weights. {} one to see its line.", CLICK)
    caption = replace(panel.caption, text=[key, panel.caption.text, "" if is_placed.all() else zeros])
    drawn, subject = [*panel.marks, *labels, *dots], (fit.subject, len(at), rows)
    return replace(panel, marks=drawn, box=box, caption=caption, subject=subject)


def _names_above(box: Box, rows: int, named: Sequence[tuple[Array, str]]) -> tuple[Box, list[Mark]]:
    """The box with room for `rows` of names over all dots, and each name with a line to its dot."""
    left, right, bottom, top = box
    row = _NAME_ROW * (top - bottom) / (1 - _NAME_ROW * rows)
    drawn: list[Mark] = []
    for i, (dot, name) in enumerate(sorted(named, key=lambda each: each[0][0])):
        spot = (dot[0], top + (rows - i) * row)
        drawn.append(marks.Segments(dot, spot, color="muted", width=1))
        drawn.append(marks.Label(spot, brief(name), (4, 0), "left", size=14))
    return (left, right, bottom, top + rows * row), drawn


def _feasible(outline: Array) -> Mark:
    return marks.Area(outline, color="good", opacity=0.24, legend=layers.FEASIBLE.title)


_GREEN = say(" Weights in the {} get every training point right.", Toned("good", "green area"))


def _two_weights(fit: SceneFit, thetas: Array) -> tuple[Panel, Array]:
    data, verdict, best = fit.experiment.training, fit.experiment.verdict, fit.experiment.best
    drawn: list[Mark] = []
    caption = Caption(help="Each spot is one whole model: its position gives both weights.")
    room = [(0, 0)]
    if verdict and verdict.separable:
        planes = np.column_stack([constraints(data), np.zeros(len(data))])
        drawn.append(_feasible(region(lift(planes), lift(data.t == 0), window("weights"))))
        caption = replace(caption, text=_GREEN)
    elif best and not data.classes:
        drawn.append(marks.Dots(best.theta, 10, "star", color="ink", legend=layers.OPTIMUM.title))
        caption, room = replace(caption, text=" The star is the best fit."), [tuple(best.theta)]
    # The bias of a classifier is given less the loss's threshold.
    across = f"‹b› − {fit.loss.threshold:g}" if data.classes and fit.loss.threshold else "‹b›"
    box, axes = bounds(thetas, room), (Axis(across), Axis("‹w›₁"))
    return Panel("weights", "Weight space", drawn, box, *axes, caption=caption), thetas


def _up_to_scale(fit: SceneFit, thetas: Array) -> tuple[Panel, Array]:
    """Data in its own units is standardised first, or all directions would crowd into one."""
    data, has_units = fit.experiment.training, fit.points.has_units
    scaling = Scaling.standard(data.x) if has_units else Scaling.none(2)
    data = Dataset((data.x - scaling.centre) / scaling.spread, data.t, data.classes)
    thetas, verdict = scaling.to_scaled(thetas), separability(data)
    at = np.full((len(thetas), 2), np.nan)
    has_direction = thetas[:, 1:].any(axis=1)
    at[has_direction] = angles_and_offsets(thetas[has_direction])

    # The axis is centred on a good direction, so that the region is in one piece.
    good = data.x[data.t == 1].mean(axis=0) - data.x[data.t == 0].mean(axis=0)
    good = good if verdict.theta is None else verdict.theta[1:]
    middle = np.arctan2(good[1], good[0])
    at[:, 0] = middle + (at[:, 0] - middle + np.pi) % (2 * np.pi) - np.pi
    angles = np.unique(np.r_[middle + np.pi * np.linspace(-1, 1, 1001) ** 3, at[has_direction, 0]])
    low, high = feasible_offsets(data, angles).T
    edges = [np.column_stack([np.degrees(angles), side])[low < high] for side in (low, high)]
    outline = np.vstack([edges[0], edges[1][::-1]])
    at[:, 0] = np.degrees(at[:, 0])
    words = _GREEN if len(outline) else " No weights get every training point right."
    panel = Panel(
        "weights",
        "Weight space, up to scale",
        [_feasible(outline) if len(outline) else None],
        bounds(at, outline, (np.degrees(middle), 0)),
        Axis("direction of ‹w›, in degrees"),
        Axis("offset ‹b› / ‖‹w›‖"),
        caption=Caption(
            [words, " The inputs are standardised." if has_units else ""], help=_UP_TO_SCALE
        ),
    )
    return panel, at
