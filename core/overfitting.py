"""How well the best polynomial classifier does on the points it saw, and on those it did not."""

from dataclasses import replace

import numpy as np

from core.arrays import Array
from core.dataset import Dataset
from core.exact import solve
from core.features import expand, polynomial
from core.recipe import Recipe


def error_rates(data: Dataset, is_test: Array, degree: int, recipe: Recipe) -> tuple[float, float]:
    """The shares of training and of test points that the recipe's exact optimum gets wrong.

    Only the training points are fitted. With no test points, the second is NaN.
    """
    mapped = replace(data, x=expand(data.x, polynomial(degree, data.x.shape[1])))
    fit = solve(mapped.rows(~is_test), recipe)
    wrong = fit.coding.decide(fit.scores(mapped.x)) != data.t
    return float(wrong[~is_test].mean()), float(wrong[is_test].mean()) if is_test.any() else np.nan
