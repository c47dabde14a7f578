"""A fit's answers at a threshold that a person moves."""

import numpy as np

from core.arrays import LiveArray, with_ones
from core.evaluation.thresholds import at_every_threshold, outcomes
from core.rounding import dot
from playground.formulas.formula import POINTER, setting
from playground.parts.confusion import Confusion
from playground.scene import Scene
from playground.scene.kinds import Number
from playground.stage.marks import Changes
from playground.tabs.fits import SceneFit

THRESHOLD = Number(
    "threshold",
    "Threshold",
    0.0,
    -1e32,
    1e32,
    role="look",
    tied_to=("weights", "method"),
    automatic=True,
    help="The model answers ▲ where the score z is at least this. Moving it changes no weight.",
)


class Decision:
    """The answers of a fit at the scene's threshold, on the points that the matrix counts."""

    def __init__(self, scene: Scene) -> None:
        self.fit = fit = SceneFit(scene)
        self.value = scene.get(THRESHOLD, fit.loss.threshold)
        self.threshold = setting(THRESHOLD, self.value)
        self.z = fit.z[:, 0]
        # The threshold is one more term of the sum, so that the rule for ties holds for it too.
        beyond = dot(with_ones(fit.design), np.concatenate([-self.threshold[None], fit.theta]))
        self.answers = np.where(beyond >= 0, 1, 0)
        self.wrong = (self.answers != fit.t) & fit.still_fitted
        self.matrix = Confusion(fit, self.answers)
        rows = np.flatnonzero(self.matrix.counted)
        self.now = outcomes(self.answers[rows], fit.t[rows])
        self.thresholds, self.curve = at_every_threshold(self.z[rows], fit.t[rows])

    def nearest(self, across: LiveArray, up: LiveArray) -> Changes:
        """The change to the threshold whose point on a curve is nearest the pointer."""
        distances = (across - POINTER[0]) ** 2 + (up - POINTER[1]) ** 2
        # Halfway to the next score, a threshold gives the same answers and ties with no example.
        scores = self.thresholds[1:]
        halfway = (
            np.concatenate([scores[:1] + 1, scores]) + np.concatenate([scores, scores[-1:] - 1])
        ) / 2
        return {THRESHOLD: halfway[np.argmin(np.where(np.isnan(distances), np.inf, distances))]}
