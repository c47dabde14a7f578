"""The words for how a run ended. `core.diagnosis` decides which of them apply."""

import math

import numpy as np

from core.diagnosis import Cause
from playground.experiments.experiment import Experiment
from playground.parts.advice import advice, better_weights
from playground.scene import counted
from playground.scene.settings import START
from playground.stage.text import Words, number
from playground.tabs.fits import SceneFit

FAR = 10
"""A cost that is more than so many times too high is not given as a percentage."""
NOT_A_NUMBER = (
    "The cost could not be worked out: at some score the loss overflows, or is undefined, as the "
    "logarithm of 0 is."
)
ZERO_LOSS = "This loss is 0 everywhere, so no weights fit the points better than any others."


def ending(fit: SceneFit) -> Words:
    """How the run ended, and what would help."""
    experiment = fit.experiment
    is_chosen = fit.scene.has(START) and experiment.recipe.start is not None
    return [
        "Training started from the weights you set. " if is_chosen else "",
        _cut(experiment),
        verdict(experiment, experiment.cause),
        advice(fit),
        better_weights(fit),
    ]


def caveat(experiment: Experiment) -> Words:
    """For one of several runs on show: how it ended, if that changes what its picture means."""
    if experiment.problem:
        return ""
    cause = experiment.cause if experiment.loss.one_at_a_time else experiment.breakdown
    words = [_cut(experiment), verdict(experiment, cause) if cause else ""]
    return [" ", words] if any(words) else ""


def verdict(experiment: Experiment, cause: Cause) -> Words:
    """One or two sentences on why the run ended as it did."""
    run, steps = experiment.run, counted(experiment.run.steps[-1], "step")
    match cause:
        case "zero loss":
            return ZERO_LOSS
        case "undefined":
            return NOT_A_NUMBER
        case "diverged":
            return [
                f"Diverged within {steps}: the cost grew out of control.",
                _why_diverged(experiment),
            ]
        case "no minimum":
            return _why_no_minimum(experiment)
        case "all right":
            return f"Every training point is right after {steps}."
        case "stuck":
            wrong = counted(experiment.errors(run.final), "training point")
            return (
                f"The cost has levelled off with {wrong} wrong. It is not convex, so training may be "
                "stuck in a local minimum or on a flat stretch."
            )
        case "held back":
            assert experiment.objective
            how = "the weights too small to fit the training points"
            kept = how if run.final.weights.any() else "every weight at 0"
            held = f"The {experiment.objective.penalty.title} penalty keeps {kept}."
            return f"Came to rest after {steps}. {held}{_no_boundary(experiment)}"
        case "inseparable":
            never = "It never will, as no line separates the points."
            return f"The perceptron has not converged after {steps}. {never}"
        case "converged" if experiment.loss.one_at_a_time:
            return f"Converged: {counted(run.updates, 'update')}, then a whole pass with no mistake."
        case "converged" if run.stop == "converged":
            why = "the weights have stopped changing" if experiment.best else "the cost is flat here"
            return f"Converged after {steps}: {why}.{_no_boundary(experiment)}"
        case "converged":
            return f"Converged after {steps}: the cost is within 0.1% of the best fit's."
        case "settled" if experiment.best:
            percent = math.ceil(1000 * experiment.gap(run.costs[-1])) / 10
            return f"Settled after {steps}: the cost is within {percent:g}% of the best fit's."
        case "settled":
            doubt = "" if experiment.loss.convex else ", but may not be the lowest"
            return f"Settled after {steps}: the cost has stopped falling{doubt}."
        case "cut short" if experiment.loss.one_at_a_time:
            return f"The perceptron has not converged after {steps}."
        case "bouncing":
            return [f"Bouncing after {steps}", _distance(experiment), "."]
        case "cut short":
            state = "Slowed to a stop" if experiment.recipe.decay else "Still descending"
            return [f"{state} after {steps}", _distance(experiment), "."]


def _cut(experiment: Experiment) -> str:
    if not experiment.cut_short:
        return ""
    taken, asked = experiment.run.steps[-1], experiment.steps_asked
    return f"Cut short at {taken:,} of {asked:,} steps, to keep the page quick. "


def _why_diverged(experiment: Experiment) -> Words:
    assert experiment.objective
    if experiment.objective.optimizer.uses_curvature and not experiment.loss.quadratic:
        return " Far from the minimum the cost hardly curves, so Newton's step goes much too far."
    limit = experiment.run.rate_limit
    if limit and experiment.recipe.batch is None:
        return [" Rates below ", number(limit, 5), " are safe."]
    return ""


def _why_no_minimum(experiment: Experiment) -> str:
    if experiment.loss.is_bottomless:
        return "This loss falls without limit, so the cost may have no minimum."
    if experiment.is_separable:
        return "No optimum exists: a line separates the points, so larger weights always cost less."
    return (experiment.no_optimum or "").removesuffix(" Add a penalty.")


def _no_boundary(experiment: Experiment) -> str:
    is_flat = experiment.coding.scheme == "binary" and not experiment.run.final.weights.any()
    return " With ‹w› = 0 there is no boundary: every point gets the same class." if is_flat else ""


def _distance(experiment: Experiment) -> Words:
    """How far an unfinished run is from where it should be."""
    run = experiment.run
    if experiment.model.hidden:
        return f", with {counted(experiment.errors(run.final), 'training point')} wrong"
    gap = experiment.gap(run.costs[-1]) if experiment.best else np.inf
    return [": the cost is ", number(gap, 2, "percent"), " above the best fit's"] if gap < FAR else ""
