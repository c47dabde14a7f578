"""The feasible weights in a slice: their panel, and the words for the cone and its tip."""

import numpy as np

from core.arrays import Array, LiveArray
from core.geometry.convex_sets import has_corner
from playground.charts import layers
from playground.charts.live_run import NEW_POINTS
from playground.charts.weight_space import MOST_LINES, Slice
from playground.formulas.formula import Live, count
from playground.scene import Scene
from playground.scene.settings import TAB
from playground.stage import marks
from playground.stage.layout import Caption, Panel
from playground.stage.marks import Mark, Marks
from playground.stage.text import Toned, Words, either, number, say
from playground.tabs.fits import SceneFit

_HELP = (
    "Each spot here is one choice of weights. Each point of the data is a line, and weights on one "
    "side of it get that point right. Weights that get every point right are called feasible."
)
_SLICE_HELP = (
    " The third weight is held still, so this is a slice. A path is shown by its shadow on it."
)


def feasible_panel(
    fit: SceneFit,
    drawn: Marks,
    around: Array,
    polygon: LiveArray,
    possible: Live,
    points: str = "point",
) -> Panel:
    """The green `polygon` under `drawn`, with room for the weights `around` (k, size).

    An empty slice proves nothing, so only `possible` may say that no weights are feasible.
    `points` names the examples that cut the polygon.
    """
    cut, many = fit.slice(), len(fit.points) > MOST_LINES
    title: list[Words] = ["Weight space"]
    for j in set(range(fit.model.size)) - set(cut.pair):
        name = f", at {fit.weight_names[j]}" if j or not cut.pivot.moves else f", with {cut.pivot.name}"
        title += [f"{name} = ", number(cut.pivot.coordinates(fit.theta)[j])]
    edges = (
        f". About {MOST_LINES} of the lines are drawn."
        if many
        else ", unless they are on a dashed edge."
    )
    green = say("Weights in the {} get every {} right{}", Toned("good", "green"), points, edges)
    where = "This slice shows no green" if fit.model.size > 2 else "No green is in view"
    missed = f"{where}, but other weights do get every {points} right."
    none = say("**No weights at all** get every {} right.", points)
    no_green = either(NEW_POINTS, either(possible, none, missed), f"{where}.")
    verdict = either(count(polygon) > 0, no_green, green)
    return cut.panel(
        [marks.Area(polygon, color="good", opacity=0.26, layer=layers.FEASIBLE), *drawn],
        cut.box_around(around, 0.2),
        title=title,
        width=18,
        subject=(fit.scene[TAB], fit.subject, cut.pair),
        caption=Caption(verdict, help=_HELP + (_SLICE_HELP if fit.model.size > 2 else "")),
    )


def origin(cut: Slice, left_out: Live) -> list[Mark]:
    """The cone's tip, where the slice passes through it: hollow if it is not feasible.

    While the handle stands on it, it is large enough to be seen around the handle.
    """
    in_slice, covered = np.all(cut.held == 0), np.all(cut.here == 0)
    return [
        marks.Dots([0, 0], size, color="good", hollow=left_out, width=2, show=show)
        for size, show in ((5, in_slice), (15, in_slice & covered))
    ]


def tip_words(scene: Scene) -> str:
    """What is true of the place where the cone's walls meet."""
    data = scene.points.data
    if not has_corner(data):
        lie = "lie on one line" if scene.points.inputs == 2 else "are all in one place"
        return f"This cone has no corner, because the points {lie}."
    if data.t.all():
        return "Its tip, where all weights are 0, counts too, because every point is ▲."
    return "Its tip does not count: all-zero weights answer ▲ for every point."
