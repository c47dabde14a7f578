"""What a run does where a person has not said: its steps, rate, decay and first bias.

These functions also run on formulas. So Python and the browser's program decide by the same code.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core import Dataset, Recipe
from core.arrays import Array, LiveArray, as_number, branch, choose
from core.losses import Loss
from core.models import Model
from core.objective import Objective
from core.optimizers import OPTIMIZERS
from core.rates import suggested_rate, suggested_start_bias

STEPS_WORK = 700_000
"""With `affordable_steps`, it sets a run's most steps. Links depend on it, so it is fixed."""
AUTOMATIC = -1
"""Stands for a rate, a decay or a number of steps that is left to be worked out."""


class Asked(NamedTuple):
    """What a person has set. Each is a number, which may be `AUTOMATIC`, or a formula of one."""

    rate: Any
    decay: Any
    steps: Any


def steps_wanted(steps: Any, loss: Loss, recipe: Recipe, count: LiveArray | int) -> Any:
    """The `steps` that were asked for, or else the usual number for `count` examples."""
    usual: Array | int = 500
    if OPTIMIZERS[recipe.optimizer].uses_curvature:
        usual = 30
    elif loss.one_at_a_time or recipe.batch == 1:
        usual = np.maximum(1000, 3 * count)
    return as_number(choose(steps == AUTOMATIC, usual, steps), int)


def never_settles(loss: Loss, recipe: Recipe) -> bool:
    """Whether descent at a constant rate keeps moving: about a kink, or through a batch's noise."""
    kinked_penalty = recipe.penalty == "l1" and not OPTIMIZERS[recipe.optimizer].proximal
    return loss.has_kinks or kinked_penalty or recipe.batch is not None


def scheduled(recipe: Recipe, asked: Asked, model: Model, loss: Loss, count: LiveArray | int) -> Recipe:
    """The recipe with its decay, and with as many of its steps as `count` examples can afford."""
    steps = steps_wanted(asked.steps, loss, recipe, count)
    steps = np.minimum(steps, affordable_steps(model, loss, recipe, count))
    usual_decay = (asked.rate == AUTOMATIC) & never_settles(loss, recipe)
    decay = choose(asked.decay == AUTOMATIC, usual_decay, asked.decay != 0) & (not loss.one_at_a_time)
    return replace(recipe, steps=as_number(steps, int), decay=as_number(decay, bool))


def objective_for(
    training: Dataset, recipe: Recipe, rate: Any, centre: bool, start: LiveArray
) -> tuple[Objective, LiveArray]:
    """The objective, whose recipe has its rate and first bias, and where descent on it begins.

    `start` is in the data's units. It is passed over unless it has one number for each parameter.
    """
    start_bias = suggested_start_bias(training, recipe) if centre else 0.0
    objective = Objective(training, replace(recipe, start_bias=start_bias))
    size = objective.model.size
    first = branch(
        np.size(start, 0) == size,
        lambda: objective.start_from(np.concatenate([start, np.zeros(size)])[:size]),
        objective.usual_start(),
    )
    rate = branch(rate == AUTOMATIC, lambda: suggested_rate(objective, first), rate)
    objective.recipe = replace(objective.recipe, rate=rate)  # nothing that it has built reads the rate
    return objective, first


def affordable_steps(model: Model, loss: Loss, recipe: Recipe, count: LiveArray | int) -> LiveArray:
    """The most steps that a run may have. A request's account can still cut it short of them."""
    rows = 1 if loss.one_at_a_time else np.minimum(count, recipe.batch or np.inf)
    per_row = 0.02 * (loss.work * model.outputs + model.hidden) + 0.0008 * model.size
    each = 20 * loss.work + 20 * bool(model.hidden) + rows * per_row
    if OPTIMIZERS[recipe.optimizer].uses_curvature:
        each = each + 30 * model.size + rows * (per_row + 0.001 * model.size**2)
    return np.floor(STEPS_WORK / each)


def affordable_frames(model: Model, count: LiveArray | float) -> LiveArray:
    """How many states of a run to keep: each costs a pass over the data, and bytes."""
    by_work = 1_500_000 // (np.maximum(count, 1) * (model.outputs + model.hidden))
    frames: Array = np.clip(np.minimum(by_work, 30_000 // model.size), 40, 2001)
    return frames
