"""A scene's points and fit, in the form that the charts take."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Array, LiveArray
from playground.charts.live import LiveFit, LivePoints, frame_at
from playground.charts.live_run import LiveRun
from playground.charts.pivot import Pivot
from playground.charts.weight_space import Slice
from playground.experiments.experiment import experiment_of
from playground.experiments.shown import Shown, Solved, Trained
from playground.formulas.formula import setting
from playground.scene import Scene
from playground.scene.kinds import Number
from playground.scene.settings import DATA, START, STEP, TEST
from playground.scene.viewing import CAMERA, PAIR, PICK
from playground.stage.controls import live
from playground.stage.layout import Retraining
from playground.stage.marks import Changes
from playground.tabs.retraining import retraining


def live_points(scene: Scene) -> LivePoints:
    """The scene's examples."""
    return LivePoints(scene.points, scene[TEST], live(scene, PICK), scene[DATA])


def camera(scene: Scene) -> dict[Number, Array]:
    """Where the scene's 3-D panels are seen from."""
    return {field: live(scene, field) for field in CAMERA}


def set_weights(theta: object) -> Changes:
    """The changes that put weights on show, so that training starts from them."""
    return {START: theta, STEP: 0}


class SceneFit(LiveFit):
    """The scene's run at its playhead, or else the weights `theta`. `overrides` go to `experiment_of`.

    If `exact`, it stands at the optimum and nothing is trained. Runs in one view that the browser
    retrains each need a `name` of their own.
    """

    def __init__(
        self,
        scene: Scene,
        theta: LiveArray | None = None,
        *,
        exact: bool = False,
        name: str = "fit",
        **overrides: Any,
    ) -> None:
        self.scene, self.exact, self.overrides = scene, exact, overrides
        experiment = experiment_of(scene, **overrides | ({"steps": 0, "start": None} if exact else {}))
        self._is_trained = theta is None and scene[STEP] != 0 and experiment.recipe.steps > 0
        self.fitted = theta is not None or not experiment.problem or experiment.recipe.start is not None
        run = LiveRun(experiment, name)
        if exact:
            self.fitted = experiment.best is not None
            theta = experiment.best.theta if experiment.best else np.full(experiment.model.size, np.nan)
        elif theta is None:
            self.frame = frame_at(run.steps, live(scene, STEP))
            theta = np.where(self.frame == 0, setting(START, run.thetas[0]), run.thetas[self.frame])
            self.still_fitted = ~run.has_problem | run.has_start
        super().__init__(run, theta, live(scene, PICK), scene[DATA])

    @property
    def retraining(self) -> Retraining | None:
        """For `View.retrained`. It is for a fit whose overrides touch no setting that is followed."""
        return retraining(self.scene, self.run)

    def shown(self, title: str = "") -> Shown:
        """Its entry in `View.fits`: the optimum, or else the run at its playhead."""
        if self.exact:
            return Solved(self.experiment, title=title)
        return Trained(self.experiment, self.scene[STEP], title=title)

    @property
    def is_by_hand(self) -> bool:
        """Whether a person set the weights on show, and neither training nor the tab chose them."""
        return not (self.exact or self._is_trained) and len(self.scene[START]) == self.model.size

    def changes_for(self, theta: LiveArray) -> Changes:
        return set_weights(theta)

    def slice(
        self,
        name: str = "weights",
        through: LiveArray | Sequence[LiveArray] | None = None,
        axes: Pivot | None = None,
    ) -> Slice:
        """Weight space along the scene's pair of axes."""
        return Slice(name, self, PAIR, self.scene.get(PAIR, ()), through, axes)
