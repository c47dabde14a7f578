"""Ways to read a classifier of several classes. All but `inseparable` also run on formulas."""

import numpy as np

from core.arrays import Array, LiveArray
from core.dataset import Dataset
from core.losses import Loss
from core.solving.separation import separability
from core.targets import Coding


def one_hot(t: LiveArray, classes: int) -> LiveArray:
    """(n, classes): 1 in each example's own class, and 0 elsewhere."""
    return np.where(t[:, None] == np.arange(classes), 1.0, 0.0)


def confusion(t: LiveArray, predicted: LiveArray, classes: int) -> LiveArray:
    """(classes, classes): how many examples of the row's class were given the column's."""
    return one_hot(t, classes).T @ one_hot(predicted, classes)


def example_losses(loss: Loss, coding: Coding, z: LiveArray, t: LiveArray) -> LiveArray:
    """(n,): each example's loss, summed over the scores that are trained on it."""
    targets, mask = coding.encode(t)
    total: Array = np.sum(loss.value(z, targets) * mask, axis=1)
    return total


def true_score(coding: Coding, z: LiveArray, t: LiveArray) -> LiveArray:
    """(n,): the true class's logit; where scores belong to pairs, their mean in its favour."""
    own = _own_scores(coding, t)
    mean: Array = np.sum(z * own, axis=1) / np.sum(own * own, axis=1)
    return mean


def with_true_score(coding: Coding, z: LiveArray, t: LiveArray, value: LiveArray) -> LiveArray:
    """The scores moved so that `true_score` is `value` (n,), with all the others held."""
    moved: Array = z + (value - true_score(coding, z, t))[:, None] * _own_scores(coding, t)
    return moved


def _own_scores(coding: Coding, t: LiveArray) -> LiveArray:
    """(n, m): +1 where the example's class is a score's positive side, -1 its negative, else 0."""
    own = one_hot(t, coding.classes)
    return own if coding.per_class else own @ coding.sides


def inseparable(data: Dataset, coding: Coding) -> list[int]:
    """The scores whose two sides no hyperplane parts."""
    targets, mask = coding.encode(data.t)
    tasks = (
        Dataset(data.x, targets[:, column].astype(int), (0, 1)).rows(mask[:, column] > 0)
        for column in range(coding.columns)
    )
    return [i for i, task in enumerate(tasks) if not (task.shortfall() or separability(task).separable)]
