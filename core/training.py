"""A training run: which examples each step uses, when to stop, and which states to keep.

`advance` takes one step, and `conclude` reads the result. They and their rules also run on formulas.
So `descend` here and the program that a browser runs are two drivers of the same loop.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice, repeat
from typing import Any, Literal, cast, get_args

import numpy as np

from core.arrays import Array, LiveArray, any_nonzero, branch, choose, is_known
from core.dataset import Dataset
from core.fit import Fit
from core.objective import Objective
from core.optimizers import DESCENT, State
from core.rates import stable_limit
from core.recipe import Recipe
from core.rounding import after_step, tidy
from core.solving.weight_errors import APPROACHED, errors_after, without_noise
from core.work import spend, spill_work

Stop = Literal["converged", "budget", "diverged"]
STOPS: tuple[Stop, ...] = get_args(Stop)
CONVERGED, BUDGET, DIVERGED = range(len(STOPS))
Rows = Array | slice | None
"""The examples that a step uses; None for all of them."""

TOLERANCE = 1e-9
"""Descent has converged when the gradient is this small, relative to the features' size."""
RUNAWAY = 1e30
"""Descent has diverged when a parameter passes this; its cost is still a finite number then."""
CHECK_EVERY = 10
"""Batch descent looks for a minimum after every so many steps. Newton's method does after each."""


@dataclass(frozen=True, eq=False)
class Run:
    """The states that were kept from a training run. Frame i holds the state after `steps[i]` steps."""

    steps: Array
    thetas: Array
    """(frames, parameters), in the data's own units."""
    costs: Array
    final: Fit
    stop: Stop
    updates: int
    """How many steps had a gradient that was not zero: for the perceptron, its mistakes."""
    rate_limit: float | None
    """See `core.rates.stable_limit`."""

    @property
    def message(self) -> str:
        """Why the run stopped, in a sentence."""
        count = f"{self.steps[-1]:,} step{'' if self.steps[-1] == 1 else 's'}"
        if not np.isfinite(self.costs[-1]):
            return f"The cost overflowed, or is undefined, after {count}."
        if self.stop == "converged":
            return f"Converged after {count}."
        if self.stop == "budget":
            return f"Not converged after {count}."
        limit = f"below {self.rate_limit:.5g}" if self.rate_limit else "that is lower"
        return f"Diverged within {count}. Try a rate {limit}, or standardise."


@dataclass(slots=True)
class Progress:
    """A run between two steps. The counts are whole numbers, or formulas of them."""

    state: State
    """The optimiser's."""
    step: Any = 0
    stop: Any = BUDGET
    """An index into `STOPS`: how the run ends if it ends here."""
    updates: Any = 0
    last_update: Any = 0
    """For the perceptron, the step of its last mistake."""


def train(data: Dataset, recipe: Recipe, frames: int = 1001) -> Run:
    """Descend for at most `recipe.steps` steps, keeping at most `frames` states, early ones densely."""
    return descend(Objective(data, recipe), frames)


def advance(
    objective: Objective, now: Progress, rows: Rows, counted: LiveArray | None = None
) -> Progress:
    """Take one step on some `rows`, of which only those that are `counted` count, if that is given."""
    optimizer, recipe, before = objective.optimizer, objective.recipe, now.state["theta"]
    if optimizer.uses_curvature:
        gradient, check_every = objective.newton_step(before), 1
    else:
        gradient, check_every = objective.loss_gradient(before, rows, counted), CHECK_EVERY
    rate, step = rate_at(recipe, now.step), now.step + 1
    state = optimizer.penalized_step(now.state, gradient, rate, objective.penalty, objective.alphas)
    is_update, moved = any_nonzero(gradient), state["theta"]
    last_update = now.last_update
    if objective.loss.one_at_a_time:  # an update comes out as by hand, so that later ties stay ties
        state = state | {"theta": branch(is_update, lambda: after_step(before, moved), moved)}
        last_update = choose(is_update, step, last_update)
        done = has_passed_cleanly(objective, state["theta"], step - last_update)
    else:
        is_due = (step % check_every == 0) & (objective.count <= (recipe.batch or np.inf))
        done = branch(is_due, lambda: is_at_minimum(objective, before, moved, rate), False)
    stop = choose(moved.dot(moved) < RUNAWAY * RUNAWAY, choose(done, CONVERGED, BUDGET), DIVERGED)
    return Progress(state, step, stop, now.updates + is_update, last_update)


def path(objective: Objective) -> Iterator[Progress]:
    """The start, and then the run after each step. It never ends: the caller decides when to stop."""
    now = Progress(objective.optimizer.start(objective.start()))
    work = _work_of_a_step(objective)
    for rows in _batches(objective):
        yield now
        spend(work)
        now = advance(objective, now, rows)


def run_work(objective: Objective, frames: int) -> float:
    """The work of `descend` if it takes all its steps."""
    steps = objective.recipe.steps * _work_of_a_step(objective)
    return steps + len(kept_steps(objective, frames)) * objective.cost_work + _work_to_end(objective)


def steps_within(objective: Objective, frames: int, work: float) -> int:
    """How many of its steps `descend` can take for this work, the costs of its frames included."""
    kept, each = kept_steps(objective, frames), _work_of_a_step(objective)
    for_steps = work - _work_to_end(objective) - objective.cost_work * np.arange(1, len(kept) + 1)
    reached = max(int(np.count_nonzero(kept * each <= for_steps)), 1)
    last = kept[reached] - 1 if reached < len(kept) else kept[-1]
    return int(np.clip(for_steps[reached - 1] / each, 0, last))


def _work_to_end(objective: Objective) -> float:
    """After its last step, a run works out the cost up to four more times."""
    return 4 * (20 * objective.loss.work + objective.cost_work)


def _work_of_a_step(objective: Objective) -> float:
    model, loss, optimizer = objective.model, objective.loss, objective.optimizer
    rows, features = batch_size(objective), objective.design.shape[1]
    per_row = 0.012 * (loss.full_work * model.outputs + model.hidden) + 0.0003 * model.size
    work = 22 * loss.work + 4 * loss.full_work + 6 * len(optimizer.memory) + 25 * bool(model.hidden)
    work += 20 * bool(loss.typed)  # its tree is walked at each step
    if rows < len(objective.design):  # a batch is picked out first
        work, per_row = work + 10, per_row + 0.01 + 0.025 * model.outputs + 0.003 * features
    if optimizer.uses_curvature:
        work, per_row = work + 30 * model.size, 2 * per_row + 0.0005 * model.size**2
    return work + rows * per_row + 2 * spill_work(model, rows)


def kept_steps(objective: Objective, frames: int) -> Array:
    """The steps whose states a run keeps, if it takes them all."""
    steps = objective.recipe.steps
    return step_of_frame(np.arange(min(max(frames, 2), steps + 1)), steps, frames).astype(int)


def descend(objective: Objective, frames: int = 1001, cut_at: int | None = None) -> Run:
    """`train`, for an objective that is already built. It stops early at the step `cut_at`."""
    most = objective.recipe.steps if cut_at is None else cut_at
    kept = set(kept_steps(objective, frames).tolist())
    history = {}
    with np.errstate(over="ignore", invalid="ignore"):
        for now in islice(path(objective), most + 1):
            if now.stop != DIVERGED:  # the step that diverges is not taken
                last = now
                if now.step in kept:
                    history[now.step] = now.state["theta"]
            if now.stop != BUDGET:
                break
        history[last.step] = last.state["theta"]
        steps, thetas = np.array(list(history)), np.array(list(history.values()))
        costs, limit = objective.costs(thetas), stable_limit(objective)
        costs[-1] = objective.cost(thetas[-1])
        thetas, costs, stop = conclude(objective, steps, thetas, costs, now.stop, last.updates, limit)
    data = objective.data
    final = Fit(thetas[-1].copy(), float(costs[-1]), objective.model, objective.coding, data.classes)
    return Run(steps, thetas, costs, final, STOPS[stop], last.updates, limit)


def conclude(
    objective: Objective,
    steps: LiveArray,
    thetas: LiveArray,
    costs: LiveArray,
    stop: Any,
    updates: Any,
    limit: Any,
) -> tuple[LiveArray, LiveArray, Any]:
    """The kept `thetas` in the data's own units and without their noise, their costs, and the stop."""
    thetas = objective.to_raw(thetas)
    thetas = tidy(thetas, errors_after(objective, thetas, np.minimum(steps, updates)))
    if not objective.loss.one_at_a_time and (not is_known(stop) or stop == CONVERGED):
        theta, cost = without_noise(objective, thetas[-1], costs[-1], APPROACHED)
        is_optimum = (steps == steps[-1]) & (stop == CONVERGED)
        thetas, costs = np.where(is_optimum[:, None], theta, thetas), np.where(is_optimum, cost, costs)
    runs_away = branch(stop == BUDGET, lambda: is_running_away(objective, costs, limit), False)
    return thetas, costs, branch(runs_away, lambda: DIVERGED, stop)


def batch_size(objective: Objective) -> int:
    """How many examples a step uses. The last batch of an epoch may be smaller."""
    n = len(objective.design)
    return 1 if objective.loss.one_at_a_time else min(objective.recipe.batch or n, n)


def _batches(objective: Objective) -> Iterator[Rows]:
    """The rows of each step in turn."""
    n, size = len(objective.design), batch_size(objective)
    if objective.loss.one_at_a_time:
        yield from cycle(slice(i, i + 1) for i in range(n))
    elif size == n:
        yield from repeat(None)
    else:
        random = np.random.RandomState(objective.recipe.seed)
        while True:
            order = random.permutation(n)
            yield from (order[i : i + size] for i in range(0, n, size))


def step_of_frame(frame: LiveArray, steps: LiveArray | int, frames: LiveArray | int) -> LiveArray:
    """The step whose state a frame keeps: each if they fit, or else the early ones densely."""
    last = np.maximum(frames, 2) - 1
    part = frame / last
    step: Array = np.floor(frame + np.maximum(steps - last, 0) * (part * part * part))
    return step


def rate_at(recipe: Recipe, step: LiveArray | int) -> float:
    """The rate of the step that follows so many others."""
    if recipe.decay is False:  # the usual case, with no work
        return recipe.rate
    rate: float = choose(recipe.decay, recipe.rate * (1 - step / recipe.steps), recipe.rate)
    return rate


def has_passed_cleanly(
    objective: Objective, theta: LiveArray, clean_steps: LiveArray | int
) -> LiveArray | bool:
    """Whether a whole pass had no mistake, and no memory of the optimiser carried theta into one."""

    def is_still_clean() -> Array | bool:
        if not objective.optimizer.memory:
            return True
        z = objective.model.scores(theta, objective.design)
        return cast(Array, np.all(objective.loss.slope(z, objective.targets) * objective.mask == 0))

    return cast(Array, branch(clean_steps >= objective.count, is_still_clean, False))


def is_at_minimum(
    objective: Objective, before: LiveArray, after: LiveArray, rate: float
) -> LiveArray | bool:
    """Whether a full-batch step ended at a minimum, and not merely at a flat place."""
    loss, model = objective.loss, objective.model
    if not loss.has_slope:
        return False
    # A step too small for floating point to take is not a zero gradient, hence the spacing.
    gradient = (np.abs(after - before) + np.spacing(np.abs(after))) / rate
    if objective.optimizer.uses_curvature:  # one long step can land on the minimum
        gradient = np.abs(objective.gradient(after))
    elif objective.recipe.optimizer != DESCENT.name:  # only plain descent steps by rate × gradient
        gradient = np.maximum(gradient, np.abs(objective.gradient(after)))
    largest = (gradient / objective.gradient_units).max()

    def slopes_cancel() -> LiveArray | bool:
        """Far out on a sigmoid every slope is tiny. At a minimum they are not."""
        if not loss.keeps_falling:
            return True
        slopes = np.abs(loss.slope(model.forward(after, objective.design)[0], objective.targets))
        return cast(Array, largest < 1e-4 * slopes.mean())

    is_flat = largest <= TOLERANCE * (objective.target_size if loss.quadratic else 1.0)
    return cast(Array, branch(is_flat, slopes_cancel, False))


def is_running_away(
    objective: Objective, costs: LiveArray, limit: LiveArray | float | None
) -> LiveArray | bool:
    """Whether the cost was on its way to infinity when the steps ran out."""
    recipe = objective.recipe
    if objective.loss.judges_sign:  # its cost has no natural size to compare with
        return False
    untrained = np.abs(objective.cost_at(np.zeros(objective.model.size)))
    far_above: Array = costs[-1] > 1e3 * np.maximum(costs[0], untrained)
    if not objective.loss.quadratic:
        return cast(Array, far_above & (untrained > 0))
    if recipe.batch is not None or limit is None:
        return far_above
    rising = (recipe.rate > limit) & (costs[-1] > costs[-2:][0] * (1 + 1e-9))
    return np.where(recipe.decay, far_above, rising)
