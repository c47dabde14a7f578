"""Cross-validation: an estimate of the error on new points that uses the training points alone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.dataset import Dataset

FOLDS = 5


def folds_of(data: Dataset, kept_in: Array | None = None) -> Array:
    """Each example's fold. They are dealt out like cards, class after class, so each gets its share.

    Examples that are `kept_in` get the fold -1: every fit uses them, and none is judged on them.
    """
    dealt = np.arange(len(data)) if kept_in is None else np.flatnonzero(~kept_in)
    if data.classes is not None:
        dealt = dealt[np.argsort(data.t[dealt], kind="stable")]
    folds = np.full(len(data), -1)
    folds[dealt] = np.arange(len(dealt)) % FOLDS
    return folds


def shortfall(data: Dataset, kept_in: Array | None = None) -> str | None:
    """What the training points lack for cross-validation, if anything."""
    if len(data) < FOLDS:
        return f"Cross-validation needs {FOLDS} or more training points."
    if kept_in is not None and np.count_nonzero(~kept_in) < FOLDS:
        return (
            f"Cross-validation needs {FOLDS} or more training points that played no part in choosing "
            "the axes. Half of the table's rows did. Try a lower test share."
        )
    if data.classes and np.bincount(data.t, minlength=len(data.classes)).min() < 2:
        return "Cross-validation needs two or more training points of each class."
    return None


@dataclass(frozen=True, eq=False)
class Validation:
    """`errors` is (folds, models): each model's error on each fold, when it is fitted to the others."""

    errors: Array
    sizes: Array
    """How many examples each fold has."""
    is_rms: bool
    """Whether an error is a root mean square, and not a share of wrong answers."""

    @classmethod
    def on(cls, data: Dataset, errors: Array, kept_in: Array | None = None) -> "Validation":
        """For errors on the folds of this data."""
        folds = folds_of(data, kept_in)
        return cls(errors, np.bincount(folds[folds >= 0]), is_rms=data.classes is None)

    @property
    def pooled(self) -> Array:
        """For each model, the error of all its held-out answers together.

        The mean of the folds' RMS errors would be too low, the more so the smaller the folds.
        """
        power = 2 if self.is_rms else 1
        return np.average(self.errors**power, axis=0, weights=self.sizes) ** (1 / power)

    @property
    def spread(self) -> Array:
        """For each model, the standard deviation over the folds."""
        spread: Array = self.errors.std(axis=0)
        return spread

    def best(self, simplest: int = 0) -> int:
        """The model with the lowest error. Of those that tie: the first, or with -1 the last."""
        return int(np.flatnonzero(self.pooled <= self.pooled.min() * (1 + 1e-9))[simplest])


def cross_validate(
    data: Dataset, errors_on: Callable[[Array], Array], kept_in: Array | None = None
) -> Validation:
    """`errors_on` is told which examples to leave out, and gives each model's error on those."""
    folds = folds_of(data, kept_in)
    errors = np.array([errors_on(folds == fold) for fold in range(FOLDS)])
    return Validation.on(data, errors, kept_in)
