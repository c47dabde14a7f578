"""Comparing an objective's gradient with finite differences of its cost."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core import penalties
from core.arrays import Array
from core.objective import Objective

Outcome = Literal["pass", "fail", "kink", "drowned"]
"""A check ends in "kink" where the cost has no single slope, and "drowned" if rounding hides it."""

STEP_SIZES = 10.0 ** (np.arange(-52, -3) / 4)
"""The values of h that a check tries: four to a decade, from 1e-13 to 0.1."""
TOLERANCE = 1e-6
"""A gradient passes if some h brings the two-sided relative error below this."""


def relative_error(a: Array, b: Array) -> float:
    """‖a - b‖ / (‖a‖ + ‖b‖), from 0 to 1. Two zeros agree."""
    size = np.linalg.norm(a) + np.linalg.norm(b)
    return float(np.linalg.norm(a - b) / size) if size else 0.0


@dataclass(frozen=True, eq=False)
class Differences:
    """The analytic gradient of some parameters beside its estimates for one h."""

    h: float
    analytic: Array
    forward: Array
    """(J(θ + h) - J(θ)) / h: the one-sided estimate."""
    backward: Array
    """(J(θ) - J(θ - h)) / h"""
    rounding: float
    """About how much of an estimate is rounding error."""

    @property
    def two_sided(self) -> Array:
        """(J(θ + h) - J(θ - h)) / 2h"""
        mean: Array = (self.forward + self.backward) / 2
        return mean

    @property
    def one_sided_error(self) -> float:
        """The relative error of the forward differences."""
        return relative_error(self.analytic, self.forward)

    @property
    def two_sided_error(self) -> float:
        """The relative error of the two-sided differences."""
        return relative_error(self.analytic, self.two_sided)


class Check:
    """A gradient check at `theta`, in working units, of all parameters or those indexed by `which`."""

    def __init__(self, objective: Objective, theta: Array, which: Array | None = None) -> None:
        self.objective, self.theta = objective, theta
        self.which = np.arange(len(theta)) if which is None else which
        self.analytic = objective.gradient(theta)[self.which]
        self.sweep = [self.at(h) for h in STEP_SIZES]
        self.best = min(self.sweep, key=lambda each: each.two_sided_error)
        self.kinked = self._kinked()
        self.outcome = self._outcome()

    def at(self, h: float) -> Differences:
        """Nudge each parameter in turn by h, both ways."""
        nudges = h * (self.which[:, None] == np.arange(len(self.theta)))
        costs = self.objective.costs(np.vstack([self.theta, self.theta + nudges, self.theta - nudges]))
        here, (ahead, behind) = costs[0], costs[1:].reshape(2, -1)
        rounding = float(np.spacing(here)) / h
        return Differences(h, self.analytic, (ahead - here) / h, (here - behind) / h, rounding)

    def costs_along(self, j: int, changes: Array) -> Array:
        """The cost after each of `changes` (k,) to the j-th of the checked parameters alone."""
        direction = np.arange(len(self.theta)) == self.which[j]
        return self.objective.costs(self.theta + np.outer(changes, direction))

    def _kinked(self) -> Array:
        """For each parameter: do the left and right slopes stay apart, or grow, as h shrinks?"""
        coarse, fine = self.at(1e-6), self.at(1e-8)
        wide, narrow = (np.abs(each.forward - each.backward) for each in (coarse, fine))
        noise = 100 * fine.rounding
        jumps = np.abs(fine.two_sided) > 30 * np.abs(coarse.two_sided) + noise
        kinked: Array = (narrow > 0.3 * wide + noise) | jumps
        return kinked

    def _outcome(self) -> Outcome:
        if self.kinked.any():
            return "kink" if self._fits_the_kink() else "fail"
        if self.best.two_sided_error < TOLERANCE:
            return "pass"
        usual = self.at(1e-5)
        drowned = np.abs(usual.analytic - usual.two_sided).max() < 100 * usual.rounding
        return "drowned" if drowned else "fail"

    def _fits_the_kink(self) -> bool:
        """At a kink of a convex cost, any slope between the left and the right one is right."""
        near = self.at(1e-8)
        low, high = np.minimum(near.backward, near.forward), np.maximum(near.backward, near.forward)
        outside = np.maximum(low - self.analytic, self.analytic - high)
        convex = self.objective.loss.convex and not self.objective.model.hidden
        slack = 100 * near.rounding + TOLERANCE * np.linalg.norm(self.analytic)
        return bool((outside[convex | ~self.kinked] <= slack).all())


def random_weights(objective: Objective) -> Array:
    """Weights to check a gradient at. Many bugs do not show at zero or at the minimum."""
    unit = np.abs(objective.targets).max() if objective.coding.scheme == "values" else 1.0
    theta = np.random.RandomState(0).normal(0, objective.design.shape[1] ** -0.5, objective.model.size)
    objective.model.layers(theta)[-1][:] *= unit or 1.0
    return theta


def onto_kink(objective: Objective, theta: Array) -> Array | None:
    """Weights near `theta` at which the cost has a kink or a jump; None if it is smooth."""
    model, loss, moved = objective.model, objective.loss, theta.copy()
    first, last = model.layers(moved)[0], model.layers(moved)[-1]
    i = np.argmax(objective.mask[:, 0])
    example = objective.design[i : i + 1]
    if objective.penalty is penalties.L1:
        first[0, 1] = 0.0
    if model.hidden and model.activation == "relu":
        first[0, 0] -= first[0] @ example[0]
    if loss.pieces or not loss.has_slope:
        slope, offset = loss.pieces(objective.targets[i, :1])[0] if loss.pieces else ([1.0], [0.0])
        last[0, 0] -= model.scores(moved, example)[0, 0] + offset[0] / slope[0]
    return None if (moved == theta).all() else moved
