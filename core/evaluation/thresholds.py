"""How a classifier of two classes does as its threshold moves. These also run on formulas.

Class 1 is the positive class, and it is predicted where z >= the threshold.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, LiveArray


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The cells of the confusion matrix: at one threshold, or at each of several."""

    found: LiveArray
    """True positives."""
    false_alarms: LiveArray
    """False positives."""
    positives: LiveArray
    negatives: LiveArray

    @property
    def missed(self) -> LiveArray:
        """False negatives."""
        return self.positives - self.found

    @property
    def recall(self) -> LiveArray:
        """The share of the positives that are found; NaN if there are none."""
        return _share(self.found, self.positives)

    @property
    def precision(self) -> LiveArray:
        """The share of the positive answers that are right; NaN if there are none."""
        return _share(self.found, self.found + self.false_alarms)

    @property
    def false_alarm_rate(self) -> LiveArray:
        """The share of the negatives that are called positive; NaN if there are none."""
        return _share(self.false_alarms, self.negatives)

    @property
    def accuracy(self) -> LiveArray:
        """The share of all answers that are right."""
        return _share(self.found + self.negatives - self.false_alarms, self.positives + self.negatives)


def outcomes(is_called_positive: LiveArray, t: LiveArray) -> Outcomes:
    """For these answers (n,) to the targets `t`, which are 0 or 1."""
    return Outcomes(np.sum(is_called_positive * t), np.sum(is_called_positive * (1 - t)), *_sizes(t))


def at_every_threshold(z: LiveArray, t: LiveArray) -> tuple[LiveArray, Outcomes]:
    """Thresholds from infinity down through each distinct score, and the outcomes at them.

    Examples with one score change sides together.
    """
    order = np.argsort(-z)
    thresholds = np.concatenate([[np.inf], z[order]])
    ends = np.flatnonzero(np.concatenate([thresholds[:-1] != thresholds[1:], [True]]))
    found, false_alarms = (np.concatenate([[0.0], np.cumsum(each[order])])[ends] for each in (t, 1 - t))
    return thresholds[ends], Outcomes(found, false_alarms, *_sizes(t))


def roc_area(curve: Outcomes) -> LiveArray:
    """The area under recall against the false alarm rate, for the result of `at_every_threshold`."""
    across, up = curve.false_alarm_rate, curve.recall
    area: Array = np.sum((across[1:] - across[:-1]) * (up[1:] + up[:-1]) / 2)
    return area


def average_precision(curve: Outcomes) -> LiveArray:
    """The area under precision against recall, taken in steps as scikit-learn does."""
    area: Array = np.sum((curve.recall[1:] - curve.recall[:-1]) * curve.precision[1:])
    return area


def _sizes(t: LiveArray) -> tuple[LiveArray, LiveArray]:
    return np.sum(t), np.sum(1 - t)


def _share(part: LiveArray, whole: LiveArray) -> LiveArray:
    return part / np.where(whole > 0, whole, np.nan)
