"""The support vector machine, solved exactly, with any kernel.

It minimises ½‖w‖² + C Σ ξ, where ξ = max(0, 1 − s·z) is an example's slack. At the optimum the score is
z(x) = b + Σ a·s·k(xᵢ, x). Each multiplier a is from 0 to C, and only support vectors have a > 0.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, LiveArray, rows_of_width
from core.dataset import Dataset
from core.kernels import Kernel, usual_gamma
from core.losses import HINGE, sign_of
from core.once import once
from core.solving.exact import NoOptimum
from core.solving.linear_program import Unsolved
from core.solving.multipliers import bias_for, from_features, from_kernel

MOST_POINTS = 2000
MOST_FEATURES = 40
"""A polynomial kernel with more features than this is solved without writing them out."""


@dataclass(frozen=True, eq=False)
class Svm:
    """An SVM's exact fit to `data`. `multipliers` has one for each example."""

    data: Dataset
    C: float
    kernel: Kernel
    multipliers: Array
    bias: float
    weights: Array | None
    """w, for `kernel.features`; None if they are too many to write out."""

    @property
    def support(self) -> Array:
        """The indices of the support vectors, rising."""
        return np.flatnonzero(self.multipliers)

    @property
    def coefficients(self) -> Array:
        """a·s for each support vector."""
        return (self.multipliers * sign_of(self.data.t))[self.support]

    @once
    def slacks(self) -> Array:
        """For each example, how far its score falls short of its margin."""
        return np.where(
            self.multipliers == self.C, HINGE.value(self.scores(self.data.x), self.data.t), 0
        )

    @property
    def margin(self) -> float:
        """1/‖w‖: the distance from the boundary to each margin, in the space of the features."""
        if self.weights is None:
            squared = self.coefficients @ (self.scores(self.data.x[self.support]) - self.bias)
        else:
            squared = self.weights @ self.weights
        return 1 / math.sqrt(squared) if squared > 0 else math.inf

    def shares_at(self, rows: LiveArray) -> LiveArray:
        """(n, support vectors): each one's term a·s·k of the score. `rows` may be a formula."""
        return self.kernel(rows, self.data.x[self.support]) * self.coefficients

    def scores_at(self, rows: LiveArray) -> LiveArray:
        """(n,): z for rows (n, d), which may be a formula."""
        if self.weights is None:
            z: Array = self.kernel(rows, self.data.x[self.support]) @ self.coefficients + self.bias
        else:
            z = self.kernel.features(rows, self.data.width) @ self.weights + self.bias
        return z

    def scores(self, x: ArrayLike) -> Array:
        """z, of shape (n,), like scikit-learn's `decision_function`."""
        return self.scores_at(rows_of_width(x, self.data.width))

    def predict(self, x: ArrayLike) -> Array:
        """Labels, of shape (n,). A score of 0 gives the positive class."""
        labels: Array = np.array(self.data.classes)[(self.scores(x) >= 0).astype(int)]
        return labels

    def onto_margins(self, rows: Array) -> Array:
        """For these examples, where following the score's slope meets their margins; NaN if nowhere."""
        at, s = self.data.x[rows], sign_of(self.data.t[rows])
        reach = np.ptp(self.data.x, axis=0).max() or 1.0
        nudges = 1e-6 * reach * np.eye(self.data.width)
        for _ in range(25):  # Newton's method, in short steps so that it finds the margin nearby
            z = self.scores_at(at)
            if np.all(np.abs(s - z) < 1e-3):
                break
            slope = np.column_stack([self.scores_at(at + each) - z for each in nudges]) / nudges[0, 0]
            steepness = np.maximum(np.linalg.norm(slope, axis=1), 1e-12 / reach)
            length = np.clip((s - z) / steepness, -reach / 16, reach / 16)
            at = at + (length / steepness)[:, None] * slope
        return np.where(np.abs(s - self.scores_at(at))[:, None] < 1e-3, at, np.nan)


def svm(
    data: Dataset, C: float = 1.0, kernel: str = "linear", gamma: float | None = None, degree: int = 3
) -> Svm:
    """Fit two classes, as scikit-learn's `SVC` with `coef0=1` does. A `gamma` of None is its "scale".

    Raises `NoOptimum` rather than return a fit that fails the conditions of the optimum.
    """
    if data.classes is None or len(data.classes) > 2:
        has = "values" if data.classes is None else f"{len(data.classes)} classes"
        raise ValueError(f"An SVM needs two classes, and this data has {has}.")
    data.require_fittable()
    if len(data) > MOST_POINTS:
        raise ValueError(f"An SVM takes up to {MOST_POINTS:,} points, and this data has {len(data):,}.")
    if not 0 < C < math.inf:
        raise ValueError(f"C must be a positive number, not {C}. For a hard margin, use a large one.")
    return _fitted(data, C, Kernel(kernel, usual_gamma(data.x) if gamma is None else gamma, degree))


def _fitted(data: Dataset, C: float, kernel: Kernel) -> Svm:
    # Repeats of an example are solved for as one, and then share its multiplier evenly.
    distinct, which, repeats = np.unique(
        np.column_stack([data.x, data.t]), axis=0, return_inverse=True, return_counts=True
    )
    x, s, limits = distinct[:, :-1], sign_of(distinct[:, -1]), float(C) * repeats
    try:
        with np.errstate(over="raise", invalid="raise"):
            if kernel.name == "linear" or kernel.width(data.width) <= MOST_FEATURES:
                phi = kernel.features(x, data.width)
                coefficients, weights = from_features(phi, s, limits)
                unbiased = phi @ weights
            else:
                coefficients, weights = from_kernel(kernel, x, s, limits), None
                unbiased = kernel(x, x[coefficients != 0]) @ coefficients[coefficients != 0]
            bias = bias_for(coefficients, s, limits, unbiased)
    except (Unsolved, FloatingPointError, OverflowError):
        raise NoOptimum(
            "Rounding errors hide this SVM's best fit. Standardise the inputs, or lower C."
        ) from None
    each = np.where(np.abs(coefficients) == limits, C, np.abs(coefficients) / repeats)
    return Svm(data, C, kernel, each[which.ravel()], round(bias, 12) + 0.0, weights)


def held_out_errors(data: Dataset, left_out: Array, kernel: Kernel, rising_c: Sequence[float]) -> Array:
    """For each C, the share of the examples `left_out` that a fit to the others gets wrong.

    It is NaN where that fit was not found.
    """
    training, judged = data.rows(~left_out), data.rows(left_out)
    errors = np.full(len(rising_c), np.nan)
    for i, C in enumerate(rising_c):
        try:
            fit = _fitted(training, C, kernel)
        except NoOptimum:
            continue
        errors[i] = np.mean((fit.scores_at(judged.x) >= 0) != judged.t)
        if fit.multipliers.max() < C:  # the margin is hard, so a larger C changes nothing
            errors[i:] = errors[i]
            break
    return errors
