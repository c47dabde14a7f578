"""The NumPy version of exported code: it repeats a run, solves exactly, or holds given weights.

Its loop is written by running the parts of `core.training.advance` on formulas: the rate, the model,
the loss, the optimiser and the penalty. It has no stopping rule, as the number of steps is known.
"""

import inspect
import re
from functools import partial
from typing import cast

import numpy as np

from core.arrays import Array
from core.losses import sign_of, softmax
from core.objective import Objective
from core.penalties import NONE
from core.rounding import ROUNDING, decimal_scale, nearest_decimal, tidy
from core.solving.hessians import hessians, softmax_hessians, solve_each
from core.solving.weight_errors import APPROACHED, errors_after, errors_at_optimum
from core.training import batch_size, rate_at
from playground.experiments.experiment import Experiment
from playground.experiments.shown import Given, Shown, Stepped, Trained
from playground.exports.script_drawing import drawing
from playground.exports.script_exact import exact_lines
from playground.exports.script_features import feature_lines, unscaling_lines
from playground.exports.script_parts import (
    array,
    data_lines,
    function,
    heading,
    indented,
    joined,
    on_screen,
    print_weights,
    score_lines,
    sides_line,
    title_of,
)
from playground.exports.source import assignments, source_of, variable
from playground.scene import counted


def numpy_script(fit: Shown) -> str:
    """Python source that gets the weights on screen into `theta` with NumPy alone, and draws them."""
    experiment, objective = fit.experiment, fit.experiment.objective
    if objective is None:
        raise ValueError(experiment.problem)
    functions, theta = [], "fit(x, target)"
    if isinstance(fit, Given):
        about, theta = f"with weights that {fit.origin}", array(on_screen(fit))
    else:
        if isinstance(fit, Trained | Stepped):
            about = f"after {counted(fit.steps, 'step')} of training"
            functions = [*_hessian_functions(objective), _update(objective)]
            method = _training(objective, fit.steps)
        else:
            about, method = "solved exactly", exact_lines(objective)
        ending = [*unscaling_lines(experiment), *_without_noise(fit, objective)]
        functions.append(function("fit(x, target)", [*_inputs(experiment), "", *method, "", *ending]))
    if any("tidy(" in each for each in functions):
        functions.append(_tidy())
    result = f"{data_lines(experiment)}\n\ntheta = {theta}\n{print_weights(experiment)}"
    return joined(heading(f"{title_of(fit)}, {about}"), *functions, result, drawing(fit))


def _tidy() -> str:
    """The rule for ties as a function, written out from its definition."""
    value, error = variable("value"), variable("error")
    scale = decimal_scale(error)
    decimal = nearest_decimal(value, scale)
    lines = assignments({"scale": scale, "decimal": decimal, "tidied": tidy(value, error)})
    purpose = '"""A value within `error` of a short decimal is that decimal: 0.1 + 0.7 - 0.8 is 0."""'
    tidying = function("tidy(value, error)", [purpose, *lines, "return tidied"])
    return f'@np.errstate(over="ignore")\n{tidying}'


def _inputs(experiment: Experiment) -> list[str]:
    recipe, coding = experiment.recipe, experiment.coding
    lines = feature_lines(experiment)
    constant = "np.ones(len(x))" if recipe.bias else "np.zeros(len(x))"
    lines.append(f"X = np.column_stack([{constant}, phi])  # the first weight is the bias")
    if coding.scheme in ("values", "binary"):
        return [*lines, "T = target[:, None]"]
    if coding.scheme != "ovo":
        return [*lines, f"T = np.eye({coding.classes})[target]  # one-hot"]
    return [
        *lines,
        *sides_line(experiment),
        "T, counts = np.maximum(sides[target], 0), np.abs(sides[target])",
    ]


def _update(objective: Objective) -> str:
    """The step of the optimiser and the penalty as a function, written out from their definitions."""
    optimizer, penalty = objective.optimizer, objective.penalty
    state = {name: variable(f'state["{name}"]') for name in ("theta", *optimizer.memory)}
    gradient, rate, alpha = variable("gradient"), cast(float, variable("rate")), variable("alpha")
    after = optimizer.penalized_step(state, gradient, rate, penalty, alpha)
    lines = assignments(
        after,
        moved=optimizer.step(state, gradient, rate)["theta"],
        shrinkage=rate * alpha,
        with_penalty=gradient + alpha * penalty.slope(state["theta"]),
    )
    entries = ", ".join(f'"{name}": {name}' for name in after)
    about = (
        optimizer.title if penalty is NONE else f"{optimizer.title}, with the {penalty.title} penalty"
    )
    return function(
        _update_call(objective), [f'"""One step: {about}."""', *lines, f"return {{{entries}}}"]
    )


def _update_call(objective: Objective) -> str:
    takes_alpha = objective.penalty is not NONE and not objective.optimizer.uses_curvature
    return "update(state, gradient, rate, alpha)" if takes_alpha else "update(state, gradient, rate)"


def _hessian_functions(objective: Objective) -> list[str]:
    """What Newton's method needs: `core`'s own functions, without their types."""
    if not objective.optimizer.uses_curvature:
        return []
    used = (hessians if objective.loss.curvature else softmax_hessians, solve_each)
    types = r"(:| ->) (LiveArray|Array|int)\b"
    return [re.sub(types, "", inspect.getsource(each)).strip() for each in used]


def _newton_step(objective: Objective) -> list[str]:
    """The lines that turn the loss's `gradient` into H⁻¹g, as `Objective.newton_step` does."""
    model, loss, is_ridge = objective.model, objective.loss, objective.penalty is not NONE
    size = 1 + model.inputs if loss.curvature else model.size
    if loss.curvature:
        lines = assignments({"curvature": loss.curvature(variable("z"), variable("t"))})
        lines.append(f"H = hessians(X, curvature * shares, {model.outputs})")
    else:
        is_free = "1.0 * (alpha == 0)" if is_ridge else f"np.ones({size})"
        lines = [
            f"y = {source_of(softmax, 'z')}",
            f"H = softmax_hessians(X, y, shares, {is_free}, {model.outputs})",
        ]
    if is_ridge:
        lines.append(f"H = H + np.diag(2 * alpha[:{size}])")
        lines.append(f"gradient = gradient + alpha * ({source_of(objective.penalty.slope, 'theta')})")
    return [*lines, f"gradient = solve_each(H, gradient, {size})  # Newton's step"]


def _training(objective: Objective, steps: int) -> list[str]:
    recipe, optimizer, penalty = objective.recipe, objective.optimizer, objective.penalty
    memory = "".join(f', "{name}": np.zeros_like(theta)' for name in optimizer.memory)
    setup = [
        f"theta = {array(objective.start())}",
        f'state = {{"theta": theta{memory}}}',
        f"rate = {float(recipe.rate)!r}",
    ]
    if objective.example_weights is not None:
        negative, positive = map(array, objective.coding.balancing(objective.targets, objective.mask))
        setup.append("# Balanced: each class weighs n / (the number of classes × its own size).")
        if objective.coding.scheme == "softmax":
            setup.append(f"weights = {positive}[target, None]")
        else:
            setup.append(f"weights = np.where(T > 0, {positive}, {negative})")
    if objective.loss.one_at_a_time:
        loop = ["rows = [step % len(X)]  # one example a step, in order"]
    elif (size := batch_size(objective)) < len(objective.design):
        setup.append(f"random, order = np.random.RandomState({recipe.seed}), []")
        loop = [
            "if len(order) == 0:",
            "    order = random.permutation(len(X))",
            f"rows, order = order[:{size}], order[{size}:]",
        ]
    else:
        loop = ["rows = slice(None)  # every example in every step"]
    if recipe.decay:
        loop.append(f"rate = {source_of(partial(rate_at, recipe), 'step')}  # shrink the rate")
    if penalty is not NONE:
        is_weight = array(objective.model.is_weight.astype(int))
        setup.append(f"alpha = {float(recipe.alpha)!r} * {is_weight}  # a bias is never penalised")
    loop += _loss_gradient(objective)
    if optimizer.uses_curvature:
        loop += _newton_step(objective)
    loop.append(f"state = {_update_call(objective)}")
    if objective.loss.one_at_a_time:
        loop += [
            "if gradient.any():  # keep rounding errors from adding up",
            f'    error = {ROUNDING} * (abs(theta) + abs(state["theta"]))',
            '    state["theta"] = tidy(state["theta"], error)',
        ]
    loop.append('theta = state["theta"]')
    return [*setup, f"for step in range({steps}):", indented(loop)]


def _loss_gradient(objective: Objective) -> list[str]:
    """The lines from `theta` to the mean loss's `gradient` on some `rows`."""
    model, theta, design, t = objective.model, variable("theta"), variable("X[rows]"), variable("t")
    lines = [*score_lines(model, "X[rows]"), "t = T[rows]"]
    if objective.loss.one_at_a_time:
        error = f"{ROUNDING} * abs({'H' if model.hidden else 'X[rows]'}) @ abs(W.T)"
        lines.append(f"z = tidy(z, {error})  # so that a tie is exactly 0")
    lines += assignments({"slope": objective.loss.slope(variable("z"), t)}, s=sign_of(t))
    lines[-1] += "  # dL/dz"
    shares = "1 / len(z)"
    if objective.coding.scheme == "ovo":
        shares = "counts[rows] / np.maximum(counts[rows].sum(axis=0), 1)"
    if objective.recipe.class_weight:
        shares += " * weights[rows]"
    seen = variable("H") if model.hidden else design
    gradient = model.backward(theta, design, seen, variable("slope"))
    chain = assignments({"gradient": gradient}, W=model.layers(theta)[-1])[-1]  # W has its line
    return [*lines, f"shares = {shares}", "slope = slope * shares", f"{chain}  # the chain rule"]


def _without_noise(fit: Shown, objective: Objective) -> list[str]:
    """The last lines. Where a weight on screen is a short decimal, such as 0, it is one here too."""
    if objective.loss.one_at_a_time and not objective.recipe.standardize:
        return ["return theta"]  # each update was tidied
    theta = on_screen(fit)
    errors = _errors(fit, objective, theta)
    # Nudged by half its error, only a short decimal comes back to itself.
    errors *= tidy(theta + errors / 2, errors) == theta
    if not errors.any():
        return ["return theta"]
    listed = ", ".join(f"{error:.3g}" for error in errors)
    return [
        f"error = np.array([{listed}])  # how far each weight may be off, on this data",
        "return tidy(theta, error)",
    ]


def _errors(fit: Shown, objective: Objective, theta: Array) -> Array:
    """How far each weight may be from its true value."""
    if not isinstance(fit, Trained | Stepped):
        return errors_at_optimum(objective, theta, APPROACHED)
    run = fit.experiment.run
    errors: Array = errors_after(objective, theta[None], np.array([min(fit.steps, run.updates)]))[0]
    if run.stop == "converged" and fit.steps == run.steps[-1] and not objective.loss.one_at_a_time:
        errors += errors_at_optimum(objective, theta, APPROACHED)
    return errors
