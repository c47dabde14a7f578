"""Why a training run ended as it did."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from core import penalties
from core.arrays import LiveArray
from core.dataset import Dataset
from core.fit import Fit
from core.losses import Loss
from core.objective import Objective
from core.rates import suggested_rate
from core.scaling import Scaling
from core.training import Run

Cause = Literal[
    "converged",  # it reached the minimum, or the perceptron made a clean pass
    "settled",  # it came to rest near the minimum, or where no minimum is known
    "all right",  # a network gets every point right, which is all that is asked of it
    "zero loss",  # the loss is 0 at every score
    "undefined",  # the cost is not a number
    "diverged",
    "no minimum",
    "held back",  # it came to rest, and a weaker penalty would fit the points better
    "stuck",  # it came to rest with points wrong, on a cost that is not convex
    "inseparable",  # the perceptron can never stop
    "bouncing",  # its steps are too long
    "cut short",  # its steps ran out while it was still on its way
]

CLOSE = 1e-3
"""A run has converged if its cost is within this share of the optimum's."""
NEAR = 0.02
"""A shrinking rate has done its job if the cost is within this share of the optimum's."""
LEVEL = 1e-3
"""A cost has levelled off if it moves by less than this share late in the run."""


def breakdown(objective: Objective, run: Run) -> Cause | None:
    """What makes a run's last weights meaningless, if anything. It needs no optimum and no trial."""
    if not run.updates and is_always_zero(objective.loss):
        return "zero loss"
    if not np.isfinite(run.costs[0]):
        return "undefined"
    if objective.loss.is_bottomless and run.stop != "converged" and not run.costs[-1] >= run.costs[0]:
        has_left_its_domain = np.isnan(run.costs[-1]) and np.abs(run.thetas[-1]).max() < 100
        return "undefined" if has_left_its_domain else "no minimum"
    if run.stop != "diverged":
        return None if np.isfinite(run.costs).all() else "undefined"
    has_small_weights = np.abs(run.thetas[-1]).max() < 100
    is_undefined = objective.loss.typed and has_small_weights and not np.isfinite(run.costs[-1])
    return "undefined" if is_undefined else "diverged"


def diagnose(
    objective: Objective,
    run: Run,
    best: Fit | None,
    *,
    has_no_minimum: bool,
    is_separable: bool | None,
    weakened: Callable[[], Fit],
) -> Cause:
    """Why the run ended as it did. `best` and `is_separable` are None where they are not known.

    `weakened` trains again at `weaker_alpha`. It is called only for a run that came to rest with
    points wrong, where nothing else shows whether the penalty is the cause.
    """
    if cause := breakdown(objective, run):
        return cause
    loss, is_network = objective.loss, bool(objective.model.hidden)
    if loss.one_at_a_time:
        if run.stop == "converged":
            return "converged"
        return "inseparable" if is_separable is False else "cut short"
    wrong = wrong_count(objective.data, run.final)
    if is_network and not wrong:
        return "all right"
    motion = _motion(objective, run, best)
    if motion in ("converged", "settled"):
        could_do_better = bool(wrong and (is_network or is_separable))
        if objective.alpha and _is_held_back(objective, run.final, best, could_do_better, weakened):
            return "held back"
        if could_do_better and (is_network or not loss.convex):
            return "stuck"
    if has_no_minimum or (loss.keeps_falling and is_separable and not objective.alpha):
        return "no minimum"
    return motion


def _motion(objective: Objective, run: Run, best: Fit | None) -> Cause:
    """Whether the run came to rest, and if not, how its cost was moving."""
    decays, last = objective.recipe.decay, run.costs[-1]
    gap = cost_gap(objective, best, last) if best else np.inf
    if run.stop == "converged" or gap < CLOSE:
        return "converged"
    if decays and gap < NEAR:
        return "settled"
    # A shrinking rate slows the end of any run, so it is judged from earlier on.
    late = run.costs[run.steps >= (0.5 if decays else 0.75) * run.steps[-1]]
    if len(late) <= 2:
        return "cut short"
    little = LEVEL * max(abs(last), LEVEL * abs(run.costs[0]))
    if decays:
        is_level = run.costs[: -len(late) + 1].min() - last < little
        bounces = last - run.costs.min() > NEAR * abs(last)
    else:
        is_level = np.ptp(late) < little
        bounces = np.maximum(np.diff(late), 0).sum() > max(late[0] - last, 1e-9 * abs(last))
        bounces = bounces and (best is not None or not is_level)
    if bounces:
        return "bouncing"
    is_at_rest = is_level and not best and not is_too_slow(objective) and not is_narrow(objective)
    return "settled" if is_at_rest else "cut short"


def _is_held_back(
    objective: Objective, fit: Fit, best: Fit | None, could_do_better: bool, weakened: Callable[[], Fit]
) -> bool:
    """Whether the penalty is why a run came to rest at a poor `fit`."""
    data = objective.data
    if _is_held_at_zero(objective, fit):
        return True
    # Least squares can get separable points wrong with no penalty too.
    if could_do_better and best and not objective.loss.quadratic:
        return wrong_count(data, best) > 0
    is_suspect = (could_do_better and not best) or (bool(data.classes) and _ignores_a_class(data, fit))
    return is_suspect and _is_clearly_fewer(wrong_count(data, weakened()), wrong_count(data, fit))


def _ignores_a_class(data: Dataset, fit: Fit) -> bool:
    """Whether some class has points, and yet is never the fit's answer."""
    return not np.isin(data.t, fit.coding.decide(fit.scores(data.x))).all()


def _is_held_at_zero(objective: Objective, fit: Fit) -> bool:
    """Whether L1 keeps every weight at 0, though the loss pulls on them."""
    if objective.penalty is not penalties.L1 or objective.model.hidden or fit.weights.any():
        return False
    pulls = objective.loss_gradient(objective.to_working(fit.theta)) * objective.model.is_weight
    return bool(np.abs(pulls / objective.gradient_units).max() > 1e-6)


def _is_clearly_fewer(wrong: int, than: int) -> bool:
    """Whether a count of wrong points fell by more than a point that changes sides by chance."""
    return wrong == 0 or than - wrong >= max(2, 0.1 * than)


def weaker_alpha(alpha: float) -> float:
    """A strength, of one digit, that shows what a penalty of strength `alpha` costs the fit."""
    return min(float(f"{alpha / 10:.1g}"), 0.001)


def cost_gap(objective: Objective, best: Fit, cost: LiveArray) -> LiveArray:
    """How far a cost is above the optimum's, as a share of that. It also runs on formulas.

    For an optimum that costs nothing, a millionth of the cost of all-zero weights stands in.
    """
    untrained = objective.cost(np.zeros(objective.model.size))
    return (cost - best.cost) / max(best.cost, 1e-6 * untrained, 1e-300)


def wrong_count(data: Dataset, fit: Fit) -> int:
    """How many of the points a fit puts in the wrong class. For values it is 0."""
    if not data.classes or not len(data):
        return 0
    return int(np.sum(fit.coding.decide(fit.scores(data.x)) != data.t))


@np.errstate(all="ignore")
def is_always_zero(loss: Loss) -> bool:
    """Whether a loss is 0 at every score that is tried, from tiny to huge, as Huber's is at ε = 0."""
    sizes = np.logspace(-3, 18, 22)
    z, t = np.meshgrid(np.r_[-sizes, sizes], [0.0, 1.0], indexing="ij")
    return not loss.value(z, t).any()


def is_too_slow(objective: Objective) -> bool:
    """Whether the rate is far below the one that suits the data."""
    return 4 * objective.recipe.rate <= suggested_rate(objective)


def is_narrow(objective: Objective) -> bool:
    """Whether standardising would make the cost's valley far less narrow."""
    if objective.recipe.standardize:
        return False
    x, bias = objective.data.x, objective.recipe.bias
    scaled = np.column_stack([objective.design[:, 0], Scaling.standard(x, bias).apply(x)])
    now, then = (
        np.linalg.cond(moments + 1e-12 * np.eye(len(moments)))
        for moments in (objective.second_moments, scaled.T @ scaled / len(x))
    )
    return bool(now > 30 * then)
