"""The exact optimum of a convex recipe."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import losses, penalties
from core.arrays import Array
from core.dataset import Dataset
from core.fit import Fit
from core.objective import Objective
from core.once import once
from core.recipe import Recipe
from core.scaling import Scaling, whiten
from core.solving.linear_program import Unsolved
from core.solving.separation import can_only_improve, separability
from core.solving.solvers import Problem, newton, quadratic_program
from core.solving.weight_errors import APPROACHED, SOLVED, tidy_optimum
from core.work import spend

NO_MINIMUM = "No optimum exists"
"""How a `NoOptimum` begins if the cost has no minimum, and it is not the solver that failed."""


class NoOptimum(ValueError):
    """There is no optimum to return: the cost has no minimum, is not convex, or defeats the solver."""


def solve(data: Dataset, recipe: Recipe) -> Fit:
    """Minimise the recipe's cost exactly. Where several minima exist, return one of them.

    Under L1, features that are copies of each other then share their weight evenly.
    """
    return minimise(Objective(data, recipe))


def minimise(objective: Objective) -> Fit:
    """`solve`, for an objective that is already built."""
    return optimum_fit(objective, optima_at(objective, [objective.recipe.alpha])[0])


def optimum_fit(objective: Objective, theta: Array) -> Fit:
    """One of `optima_at` in the data's own units, and without its noise."""
    spend(250)
    return tidy_optimum(
        objective, objective.fit(theta), APPROACHED if objective.loss.pieces else SOLVED
    )


def optima_at(objective: Objective, alphas: Sequence[float]) -> Array:
    """(alphas, size): the optimum at each strength, in working units.

    Each starts from the last, so they are best in order. Several strengths must all be above 0.
    """
    loss = objective.loss
    if loss.typed:
        raise NoOptimum("There is no exact method for a typed loss. Train it instead.")
    if objective.model.hidden or not loss.convex:
        what = "A network's cost" if objective.model.hidden else f"The {loss.title.lower()} loss"
        raise NoOptimum(f"{what} is not convex, so no optimum can be certified. Train it instead.")
    if not loss.solvable:
        raise NoOptimum(f"There is no exact method for the {loss.title} loss. Train it instead.")
    objective = objective.at_strength(min(alphas))
    blocks = _blocks(objective)
    in_force = [0.0 if objective.penalty is penalties.NONE else alpha for alpha in alphas]
    return np.array([np.concatenate([b.minimum(alpha) for b in blocks], None) for alpha in in_force])


def _blocks(objective: Objective) -> list["_Block"]:
    x, targets, weights = objective.design[:, 1:], objective.targets, objective.example_weights
    if objective.loss.task == "multiclass":
        return [_Block(objective, x, targets, weights)]
    counted = [slice(None) if mask.all() else mask > 0 for mask in objective.mask.T]
    return [
        _Block(
            objective,
            x[rows],
            targets[rows, column, None],
            None if weights is None else weights[rows, column, None],
        )
        for column, rows in enumerate(counted)
    ]


class _Block:
    """Scores that must be solved together, at the objective's α or a stronger one.

    `counts` weighs the examples.
    """

    def __init__(self, objective: Objective, x: Array, t: Array, counts: Array | None) -> None:
        self.objective, self.x, self.t, self.counts = objective, x, t, counts
        self.last: Array | None = None
        """The last optimum, in the unknowns v."""

    @once
    def _posed(self) -> tuple[Problem, Array, Array, float]:
        """The problem for α = 1 in the unknowns v, and the `centre`, `basis` and `level` of those.

        w = basis @ v, in coordinates where the problem is well conditioned. L1 allows no rotation,
        because its zeros lie on the axes.
        """
        objective, x, t = self.objective, self.x, self.t
        loss, alpha, bias = objective.loss, objective.alpha, objective.recipe.bias
        spend(500 + 0.03 * x.size)
        if objective.penalty is penalties.L1:
            scaling = Scaling.standard(x, bias)
            centre, basis = scaling.centre, np.diag(1 / (scaling.spread + alpha))
            ridge, lasso = np.zeros_like(basis), basis.diagonal()
        else:
            centre, basis, _ = whiten(x, bias, alpha)
            ridge = basis.T @ basis if alpha else np.zeros((basis.shape[1],) * 2)
            lasso = np.zeros(basis.shape[1])
        design = np.vstack([np.full(len(x), bias), basis.T @ (x - centre).T]).T  # column-major
        middle = np.median if loss.pieces else np.mean
        level = float(middle(t)) if bias and loss.task in ("values", "either") else 0.0
        weights = np.eye(design.shape[1])[1:]  # picks the weights: the penalties skip the bias
        ridge, lasso = weights.T @ ridge @ weights, lasso @ weights
        return Problem(loss, design, t - level, ridge, lasso, self.counts), centre, basis, level

    def minimum(self, alpha: float) -> Array:
        """The optimum's rows (b, w...), in working units."""
        loss, bias = self.objective.loss, self.objective.recipe.bias
        if not len(self.x):
            return np.zeros((self.t.shape[1], 1 + self.x.shape[1]))
        if loss.zero_is_optimal:
            return _separating_or_zero(self.x, self.t, may_separate=bias and not alpha)
        problem, centre, basis, level = self._posed
        problem = replace(problem, ridge=alpha * problem.ridge, lasso=alpha * problem.lasso)
        spend(150)
        try:
            if loss.keeps_falling and self.last is None:
                _require_minimum(problem, penalised=alpha > 0)
            rows = quadratic_program(problem) if loss.pieces else newton(problem, self.last)
        except Unsolved as error:
            advice = "Try standardising, or a less extreme strength."
            raise NoOptimum(f"The optimum could not be found: {error}. {advice}") from error
        self.last = rows
        w = rows[:, 1:] @ basis.T
        b = (rows[:, 0] + level - w @ centre) * bias
        return np.column_stack([b - b.mean() if loss.task == "multiclass" else b, w])


def _separating_or_zero(x: Array, t: Array, may_separate: bool) -> Array:
    """Zero weights cost nothing, and so does a separating line. Prefer the line if there is one."""
    data = Dataset.of_classes(x, t[:, 0])
    theta = separability(data).theta if may_separate and not data.shortfall() else None
    return np.zeros((1, 1 + x.shape[1])) if theta is None else theta[None]


def _require_minimum(problem: Problem, penalised: bool) -> None:
    design, t = problem.design, problem.targets
    if design[0, 0] and (np.ptp(t, axis=0) == 0).any():
        raise NoOptimum(f"{NO_MINIMUM}: a class has no training points. Add one.")
    if penalised:
        return
    if t.shape[1] == 1:
        margins = losses.sign_of(t) * design
    else:  # the true class's logit against each other one
        example, rival = np.nonzero(t == 0)
        contrast = t[example] - np.eye(t.shape[1])[rival]
        margins = (contrast[:, :, None] * design[example, None, :]).reshape(len(example), -1)
    if can_only_improve(margins):
        raise NoOptimum(
            f"{NO_MINIMUM}: a boundary has no point on its wrong side, so the cost keeps falling "
            "as the weights grow. Add a penalty."
        )
