"""Features that depend on each other, such as one temperature in °C and in °F.

Weight can move between such features without changing any score, so many weights may be best.
"""

import numpy as np
from scipy.linalg.lapack import dpocon, dpotrf

from core.arrays import Array, triangle, with_ones
from core.fit import Fit
from core.objective import Objective
from core.penalties import L1, L2
from core.scaling import Scaling
from core.solving.nonnegative import nonnegative_least_squares

DEPENDENT = 1e-11
"""Columns of length 1 are dependent if a combination of them is shorter than this."""


def not_unique(objective: Objective, optimum: Fit) -> bool:
    """Whether dependent features let other weights cost as little as those of `core.solve`.

    False does not prove the optimum unique: a loss with kinks, for one, can have a flat bottom.
    """
    if objective.penalty is L2:
        return False
    features = objective.design[:, 1:] if objective.recipe.powers else objective.data.x
    rows = objective.model.layers(objective.to_working(optimum.theta))[-1]
    for weights, counted in zip(rows[:, 1:], objective.mask.T > 0, strict=True):
        # Under L1 a weight that is zero cannot move for free.
        x = features[counted][:, (weights != 0) | (objective.penalty is not L1)]
        if not x.size or clearly_independent(with_ones(x)):
            continue
        if len(_row_space(Scaling.standard(x, objective.recipe.bias).apply(x))) < x.shape[1]:
            return True
    return False


def has_flat_bottom(objective: Objective, optimum: Fit) -> bool:
    """Whether kinks leave the cost level in some direction from the optimum of `core.solve`.

    That optimum lies inside such a level part. Examples on a kink hold it, and so does the penalty.
    """
    if objective.loss.task == "multiclass":  # under L1, the middle two weights of a feature can shift
        rows = np.sort(optimum.weights, axis=0)
        middle = rows[(len(rows) - 1) // 2 : len(rows) // 2 + 1]
        return objective.penalty is L1 and bool(np.ptp(middle, axis=0).any())
    if not objective.loss.pieces:
        return False
    design, size = objective.design, np.std(objective.targets) or 1.0
    (rows,) = objective.model.layers(objective.to_working(optimum.theta))
    for theta, t, counted in zip(rows, objective.targets.T, objective.mask.T > 0, strict=True):
        gaps = np.abs([a * (design @ theta) + c for a, c in objective.loss.pieces(t)]).min(axis=0)
        is_zero = np.abs(theta) * np.abs(design).max(axis=0) < 1e-7 * size
        held = (objective.penalty is L2) | (is_zero & (objective.penalty is L1))
        free = np.r_[objective.recipe.bias, ~held[1:]]
        on_kinks = design[counted & (gaps < 1e-6 * size)][:, free]
        if free.any() and (len(on_kinks) < free.sum() or len(_row_space(on_kinks)) < free.sum()):
            return True
    return False


def share_evenly(columns: Array, weights: Array, signs: Array) -> Array:
    """The shortest weights that give the same `columns @ weights` and do not go against `signs`."""
    same_scores = _row_space(columns) * signs
    if len(same_scores) == len(weights):
        return weights
    # Least squares in which keeping the scores counts a million times more than being short.
    system = np.vstack([1e6 * same_scores, np.eye(len(weights))])
    target = np.concatenate([1e6 * same_scores @ np.abs(weights), np.zeros(len(weights))])
    sizes = nonnegative_least_squares(system, target)
    return np.where(sizes > 1e-9 * sizes.max(), signs * sizes, 0.0)


def clearly_independent(columns: Array) -> bool:
    """A quick test that settles the usual case. False does not prove that they are dependent."""
    products = columns.T.dot(columns)
    lengths = np.sqrt(products.diagonal()) + 1e-300
    factor, failed = dpotrf(products / lengths / lengths[:, None])
    return not failed and bool(dpocon(factor, 1.0)[0] > 1e-10)


def _row_space(columns: Array) -> Array:
    """Orthonormal rows that span the changes of weights which change `columns @ weights`."""
    upper = triangle(columns)
    lengths = np.linalg.norm(upper, axis=0)
    _, sizes, directions = np.linalg.svd(upper / np.where(lengths > 0, lengths, 1), full_matrices=False)
    return np.linalg.qr((directions[sizes > DEPENDENT] * lengths).T)[0].T
