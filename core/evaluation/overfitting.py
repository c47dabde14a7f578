"""How well the best polynomial classifier does on the points it saw, and on those it did not."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array, with_ones
from core.dataset import Dataset
from core.feature_map import FeatureMap, feature_map
from core.features import polynomial
from core.objective import Objective
from core.recipe import Recipe
from core.solving.exact import optima_at, optimum_fit
from core.work import spend

Rates = tuple[float, float]
_NEAR_A_TIE = 1e-6
"""A solver's noise cannot change the side of a score that is this far from a tie, for weights of 1."""


def error_path(
    data: Dataset,
    is_test: Array,
    degree: int,
    recipe: Recipe,
    alphas: Sequence[float],
    centre: bool = False,
) -> dict[float, Rates]:
    """By strength, the shares of training and of test points that the exact optimum gets wrong.

    Only the training points are fitted. With no test points, the second share is NaN.
    Each solve starts from the optimum of a stronger one.
    With `centre`, the inputs are centred before their powers are taken, as in `feature_map`.
    """
    monomials = polynomial(degree, data.x.shape[1])
    spend(800 + 0.02 * len(data) * len(monomials))
    phi = feature_map(monomials, data.x[~is_test], recipe) if centre else FeatureMap(monomials)
    mapped, recipe = phi.of(data), phi.adapt(recipe)
    falling, objective = sorted(alphas, reverse=True), Objective(mapped.rows(~is_test), recipe)
    optima, design, rates = optima_at(objective, falling), with_ones(mapped.x), {}
    for alpha, optimum, theta in zip(falling, optima, objective.to_raw(optima), strict=True):
        spend(30 + 2 * objective.cost_work)
        z = objective.model.forward(theta, design)[0]
        if np.abs(z - objective.loss.threshold).min() < _NEAR_A_TIE * (1 + np.abs(optimum).sum()):
            z = optimum_fit(objective.at_strength(alpha), optimum).scores(mapped.x)
        wrong = objective.coding.decide(z) != data.t
        rates[alpha] = _share(wrong[~is_test]), _share(wrong[is_test])
    return rates


def _share(flags: Array) -> float:
    return np.count_nonzero(flags) / len(flags) if len(flags) else np.nan
