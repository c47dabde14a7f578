"""How far fitted weights may be from their true values, so that `rounding.tidy` can drop the noise.

Least squares on XOR has w = 0. Left at 1e-17 or 4e-9, those weights would draw a confident boundary.
Weights and errors here are in the data's own units. A network's weights are left as they are.
"""

from dataclasses import replace

import numpy as np

from core.arrays import LiveArray, branch
from core.fit import Fit
from core.objective import Objective
from core.penalties import L2
from core.rounding import LONG_ROUNDING, ROUNDING, tidy
from core.scaling import Scaling

SOLVED = 1e-11
"""The precision of a direct solution, as a share of the scores' size."""
APPROACHED = 1e-7
"""The precision of a method that stops when it is near the optimum, as a share of the scores' size."""


def errors_after(objective: Objective, thetas: LiveArray, updates: LiveArray) -> LiveArray:
    """The rounding in each row of `thetas`, which descent reached in that many `updates`."""
    model = objective.model
    if model.hidden:
        return np.zeros_like(thetas)
    sizes = np.abs(objective.to_working(thetas))
    if not objective.loss.one_at_a_time:  # the perceptron tidies its weights after each update
        inputs = np.concatenate([objective.feature_sizes] * model.outputs)
        sizes = (
            sizes + np.sqrt(updates)[:, None] * objective.recipe.rate * objective.target_size * inputs
        )
    rows = sizes.reshape(-1, 1 + model.inputs)
    return ROUNDING * _in_raw_units(rows, objective.scaling, model.inputs).reshape(-1, model.size)


def errors_at_optimum(objective: Objective, theta: LiveArray, precision: float) -> LiveArray:
    """The errors of an optimum whose scores are known to this `precision`."""
    if objective.model.hidden:
        return np.zeros_like(theta)
    data = objective.standard_scaling
    rows = np.abs(data.to_scaled(objective.model.layers(theta)[0]))
    sizes = np.maximum(rows.sum(axis=1, keepdims=True), objective.target_size)
    # Ridge shrinks a weight's error as much as it shrinks the weight.
    ridge = objective.alpha * (objective.penalty is L2) * (objective.scaling.spread / data.spread) ** 2
    shrunk = sizes / np.concatenate([[1.0], 1 + ridge])
    return precision * _in_raw_units(shrunk, data, objective.model.inputs).ravel()


def tidy_optimum(objective: Objective, fit: Fit, precision: float) -> Fit:
    """An optimum without its noise. If tidying would raise the cost, it was not noise, and stays."""
    theta, cost = without_noise(objective, fit.theta, fit.cost, precision)
    return fit if theta is fit.theta else replace(fit, theta=theta, cost=float(cost))


def without_noise(
    objective: Objective, theta: LiveArray, cost: LiveArray | float, precision: float
) -> tuple[LiveArray, LiveArray]:
    """`tidy_optimum` for weights and their cost, which may be formulas."""
    tidied = tidy(theta, errors_at_optimum(objective, theta, precision))
    differs = np.any(tidied != theta)
    new_cost = branch(differs, lambda: objective.cost_at(objective.to_working(tidied[None])[0]), np.inf)
    rounding = LONG_ROUNDING * objective.target_size
    is_noise = new_cost <= cost * (1 + 1e-12) + (rounding**2 if objective.loss.quadratic else rounding)
    return branch(is_noise, lambda: tidied, theta), branch(is_noise, lambda: new_cost, cost)


def _in_raw_units(errors: LiveArray, scaling: Scaling, features: int) -> LiveArray:
    """Rows of errors of scaled weights. Each adds to every raw weight that it has a part in."""
    return errors @ np.abs(scaling.to_raw(np.eye(1 + features)))
