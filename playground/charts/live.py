"""The points and the fit as formulas: whatever is built from these follows every drag and frame."""

import numpy as np

from core import Run
from core.arrays import Array, LiveArray, with_ones
from core.digits import digits_for_weights
from core.features import expand
from core.generators import GATES
from core.once import once
from core.penalties import PENALTIES
from core.rounding import dot_for_sign
from playground.charts.live_run import LiveRun
from playground.formulas.formula import GRID, HOVERED, IDS, OWN_TEST, Live, T, X, count, lift, pairs
from playground.scene.points import Points
from playground.scene.split import held_out
from playground.stage.layout import Box, bounds
from playground.stage.marks import Changes
from playground.stage.text import subscripted

OUTPUT_RANGE = (-0.25, 1.25)
"""The heights that data space shows, when the output is upwards."""
_SPREAD = 0.7548776662
"""A number whose multiples spread evenly from 0 to 1, and not as the keys of the test split do."""


def frame_at(steps: LiveArray, playhead: LiveArray) -> LiveArray:
    """The index of the last frame that is not after the playhead."""
    return lift(np.sum((steps <= playhead) | (playhead < 0)) - 1)


def held_at(run: Run | LiveRun, values: LiveArray, steps: LiveArray) -> LiveArray:
    """A value for each of a run's frames, at other `steps`. A run that has ended keeps its last."""
    return values[np.searchsorted(run.steps, steps, "right") - 1]


class LivePoints:
    """The examples as the browser has them. Never mix these with per-example constants from Python."""

    shows_output = False
    """Whether data space has the output upwards, with the two classes at the heights 0 and 1."""

    def __init__(self, points: Points, test_share: float, picked: LiveArray, dataset: str) -> None:
        self.points, self.dataset, self.test_share = points, dataset, test_share
        self.subject = (dataset, points.axes)
        """What a panel's axes hold still for."""
        self.x, self.t, self.count = X, T, count(T)
        self.is_test = held_out(IDS, test_share, OWN_TEST)
        self.is_training = ~self.is_test
        self.training_rows = np.flatnonzero(self.is_training)
        focus = np.where(HOVERED >= 0, HOVERED, picked)
        self.has_focus = (focus >= 0) & (focus < self.count)
        self.focus = np.where(self.has_focus, focus, 0)
        """The example that is hovered or selected; it means nothing unless `has_focus`."""

    @property
    def at(self) -> LiveArray:
        """(n, 2): where each example stands in data space."""
        return pairs(X[:, 0], T) if self.shows_output else self.flat_at

    @property
    def flat_at(self) -> LiveArray:
        """(n, 2): where each example stands if classes with one input are put in one row."""
        if self.points.inputs == 2:
            return X
        return pairs(X[:, 0], T if self.points.classes is None else 0.0)

    @once
    def _bounds(self) -> Box:
        points = self.points
        room = [(-0.4, -0.4), (1.4, 1.4)] if self.dataset in GATES else [(-2.8, -2.8), (2.8, 2.8)]
        return bounds(points.positions, *([] if points.has_units and len(points) else room))

    @property
    def box(self) -> Box:
        """The points in data space, and the room in which such data is usually drawn."""
        points, box = self.points, self._bounds
        if self.shows_output:
            return box[0], box[1], *OUTPUT_RANGE
        return (box[0], box[1], -1, 1) if points.inputs == 1 and points.classes else box

    @property
    def one_unit(self) -> bool:
        """Whether data space's axes can share a scale, so that right angles look right."""
        left, right, bottom, top = self.box
        alike = not self.points.has_units or 1 / 3 < (right - left) / (top - bottom) < 3
        return self.points.inputs == 2 and alike

    def thinned(self, most: int) -> LiveArray:
        """(n,): true for about `most` examples, spread evenly however the examples are ordered."""
        share = most / max(len(self.points), 1)
        some: Array = np.cumsum(np.ones_like(self.t)) * _SPREAD % 1 < share
        return some

    def training_mean(self, values: LiveArray) -> LiveArray:
        """The mean of (n,) values over the training points."""
        mean: Array = np.mean(values[self.training_rows], axis=0)
        return mean

    def test_mean(self, values: LiveArray) -> LiveArray:
        """The mean of (n,) values over the test points; NaN if there are none."""
        mean: Array = np.mean(values[np.flatnonzero(self.is_test)], axis=0)
        return mean


class LiveScores(LivePoints):
    """The live points, with what some model makes of them."""

    z: Array
    losses: Array
    """(n, m), like the scores z."""
    wrong: Array
    """(n,)"""


class LiveFit(LiveScores):
    """An experiment's model at the weights `theta`, on the live points. Shapes are those of `core`."""

    fitted: bool
    """Whether there are weights to show: trained ones, or ones set by hand."""
    still_fitted: Live = True
    """False once the browser's own edits have left it nothing to fit."""
    frame: Array
    """The index of the run's frame at the playhead, where the weights come from a run."""

    def __init__(self, run: LiveRun, theta: LiveArray, picked: LiveArray, dataset: str) -> None:
        experiment = run.experiment
        super().__init__(experiment.points, experiment.test_share, picked, dataset)
        self.experiment, self.run, self.theta = experiment, run, lift(theta)
        self.loss, self.coding, self.model = experiment.loss, experiment.coding, experiment.model
        self.shows_output = self.points.inputs == 1 and self.coding.scheme == "binary"
        self.pivot = experiment.pivot if experiment.recipe.standardize else None
        """See `Experiment.pivot`. A run on the raw inputs has none: its valley is shown as it is."""

        self.design = self.design_at(X)
        self.z = self.model.scores(self.theta, self.design)
        self.targets, self.mask = self.coding.encode(T)
        counted = self.mask * self.is_training[:, None]
        self.class_weights: tuple[Array, Array] | None = None
        """See `Coding.balancing`. The `losses` and `slopes` include them."""
        self._weights = self.mask
        if experiment.recipe.class_weight:
            self.class_weights = self.coding.balancing(self.targets, counted)
            self._weights = self.mask * self.coding.weigh(self.targets, *self.class_weights)
        self.losses = self.loss.value(self.z, self.targets) * self._weights
        self.slopes = self.loss.slope(self.z, self.targets) * self._weights
        self.predicted = self.coding.decide(self.z)
        self.wrong = self.predicted != T
        self.shares = counted / np.maximum(np.sum(counted, axis=0), 1)
        self.cost = np.sum(self.losses * self.shares) + self.penalty(self.theta)

    @once
    def digits(self) -> LiveArray:
        """The significant digits to print of a linear model's weights, so that they give its scores."""
        width = 1 + self.model.inputs
        threshold = self.loss.threshold if self.points.classes else None
        each = [
            digits_for_weights(
                self.theta[k * width : (k + 1) * width], self.design, self.z[:, k], threshold
            )
            for k in range(self.model.outputs)
        ]
        most: Array = np.max(lift(each))
        return most

    def design_at(self, at: LiveArray) -> LiveArray:
        """(1, φ(x)) for positions (k, 2) in data space."""
        return with_ones(expand(at, self.experiment.features))

    def scores_at(self, at: LiveArray) -> LiveArray:
        """(k, m) scores for positions (k, 2) in data space."""
        if at is GRID:  # a tie is thinner than a pixel, so the many samples of a picture skip the rule
            return self.model.forward(self.theta, self.design_at(at))[0]
        return self.model.scores(self.theta, self.design_at(at))

    def penalty(self, thetas: LiveArray) -> LiveArray:
        """α·R(w) for parameters (..., size) in the data's units."""
        kind = PENALTIES[self.experiment.recipe.penalty]
        is_matrix = self.experiment.objective and self.experiment.recipe.powers
        weights = thetas @ self.run.penalised if is_matrix else thetas * self.run.penalised
        penalty: Array = self.run.alpha * np.sum(kind.value(weights), axis=-1)
        return penalty

    def costs_at(self, thetas: LiveArray) -> LiveArray:
        """(k,) costs for parameters (k, size) of a linear model with one score."""
        return self.mean_losses_at(thetas) + self.penalty(thetas)

    def mean_losses_at(self, thetas: LiveArray) -> LiveArray:
        """The mean training loss, without the penalty, at each row of weights."""
        z = thetas @ self.design.T if self.loss.has_slope else dot_for_sign(thetas, self.design.T)
        shares = self.shares * self._weights if self.class_weights else self.shares
        means: Array = self.loss.value(z, self.targets[:, 0]) @ shares[:, 0]
        return means

    def changes_for(self, theta: Array) -> Changes:
        """The changes that set the weights. Which settings hold them is up to the tab."""
        raise NotImplementedError

    def shifted(self, by: LiveArray) -> Changes:
        """The changes that lower a one-score model's z by this much everywhere, through its bias."""
        last_bias = np.arange(self.model.size) == self.model.size - self.model.shapes[-1][1]
        return self.changes_for(self.theta - last_bias * by)

    @property
    def ends(self) -> Array:
        """(2, size): the run's first and last weights; for a runaway, its first twice."""
        run = self.experiment.run
        return run.thetas[[0, 0 if run.stop == "diverged" else -1]]

    @property
    def is_plain(self) -> bool:
        """Whether z is linear in the inputs themselves, so that the boundary is straight."""
        names = [feature.name for feature in self.experiment.features]
        return not self.model.hidden and names == ["x1", "x2"][: self.points.inputs]

    @property
    def weight_names(self) -> list[str]:
        """b, w₁, w₂, ... for one score."""
        return ["‹b›", *(subscripted(f"‹w›{j + 1}") for j in range(self.model.inputs))]

    @property
    def probes(self) -> dict[str, Array]:
        """The numbers that browser tests hold against `core`."""
        names = ("x", "t", "theta", "z", "losses", "slopes", "cost", "wrong", "is_test")
        return {name: getattr(self, name) for name in names}
