"""The valley of a smooth convex cost, and a start on its side, for the two tabs that descend it."""

import numpy as np

from core.arrays import Array
from core.pace import up_the_valley
from pages.numerics.models import ONE_SCORE_DATA, pivoted_features, weight_units
from playground.charts.data_space import class_key, data_panel, examples
from playground.charts.layers import OPTIMUM
from playground.charts.pivot import StandardisedAxes
from playground.experiments.experiment import experiment_of
from playground.formulas.formula import POINTER, setting
from playground.parts import toolbars
from playground.scene import Scene
from playground.scene.settings import START
from playground.stage import marks
from playground.stage.layout import Axis, Box, Caption, Panel, View, bounds, row
from playground.stage.marks import Mark, Marks
from playground.tabs import guards
from playground.tabs.fits import SceneFit

HELP = (
    "Each spot here is one whole model: its position gives two of the weights. Any other weights are "
    "held where a long run ends, so this is a slice, and a path is seen as its shadow on the slice."
)


class Valley:
    """A slice through the end of a long, `calm` run, which no rate and no start touch.

    If it is seen `as_trained`, its axes are the standardised weights while Standardise is on.
    """

    def __init__(self, scene: Scene, name: str = "weights", as_trained: bool = False) -> None:
        self.calm = calm = SceneFit(scene.but(rate=None, start=None, steps=None))
        objective, self.best = calm.experiment.objective, calm.experiment.best
        assert objective, "These tabs accept only data that can be fitted."
        self.lowest = self.best.cost if self.best else 0.0
        """The cost from which others are measured."""
        self.centre = centre = calm.experiment.settled_weights
        self.is_standardised = as_trained and objective.recipe.standardize
        axes = StandardisedAxes(objective) if self.is_standardised else None
        self.cut = cut = calm.slice(name, centre, axes)
        self.x = objective.design[:, 1:] if axes else pivoted_features(calm)
        """The features that the weights on the axes multiply."""
        reach = 2.5 * weight_units(calm)[[0, 0] if axes else cut.pair]
        if not calm.loss.quadratic:
            reach = np.maximum(reach, 1.3 * np.abs(cut.place(centre)))
        self.reach = np.full(2, reach.max()) if axes else cut.evened(reach)
        aside = up_the_valley(self.x, cut.pair, self.reach) @ cut.basis
        self.usual_start = centre + aside if self.best else np.zeros_like(centre)
        self.start = np.array(scene[START]) if len(scene[START]) == len(centre) else self.usual_start

    @property
    def box(self) -> Box:
        """Room for the valley."""
        middle = self.cut.place(self.centre)
        return bounds(middle - self.reach, middle + self.reach)

    def star(self) -> Mark | None:
        """The optimum, if there is one."""
        at = self.cut.place(self.centre)
        return marks.Dots(at, 8, "star", color="ink", layer=OPTIMUM) if self.best else None

    def costs_panel(self, drawn: Marks, steps: int, low: float, high: float, caption: Caption) -> Panel:
        """The cost above `lowest` against the step, from the power of ten `low` to `high`."""
        title, up = ("Cost above its minimum", "cost − minimum") if self.best else ("Cost", "cost")
        box, axes = (0, max(1, steps), low, high), (Axis("step"), Axis(up, log=True))
        subject = (self.calm.subject, self.calm.loss.name, bool(self.best))
        return Panel("costs", title, drawn, box, *axes, pad=0.04, subject=subject, caption=caption)

    def start_handle(self, first: Array) -> list[Mark]:
        """The `first` weights of a run, to be dragged."""
        start = setting(START, first)
        at = self.cut.place(start)
        return [
            marks.Label(at, "start", (0, -22), color="accent"),
            marks.Handle(at, "Start", drag={START: start + (POINTER - at) @ self.cut.basis}),
        ]


def models_panel(fit: SceneFit, lines: Marks, words: str) -> Panel:
    """Data space with the `lines` of models, which the `words` explain."""
    return data_panel("data", fit, [*lines, *examples(fit)], caption=Caption([class_key(fit), words]))


def something_to_fit(scene: Scene) -> View | None:
    """Accept values, or two classes that each have training points."""
    if refusal := guards.one_score(scene):
        return refusal
    problem = experiment_of(scene, steps=0).problem
    controls = row(*toolbars.data(scene, ONE_SCORE_DATA, split=False))
    return guards.canvas(scene, controls, problem) if problem else None
