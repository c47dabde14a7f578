"""The sentence under a play bar: about the step on show, and at the last step how the run ended."""

import numpy as np

from core.arrays import Array, LiveArray
from core.diagnosis import CLOSE
from core.training import STOPS
from playground.charts.live_run import NEW_COST, NEW_RUN, faded
from playground.formulas.formula import Live, count
from playground.parts.endings import FAR, NOT_A_NUMBER, ending
from playground.parts.toolbars import refusals
from playground.scene.settings import OPTIMIZER, START, STEP
from playground.stage.text import Offer, Words, either, number, say
from playground.tabs.fits import SceneFit


def status(fit: SceneFit) -> Words:
    """The state at the playhead. At the last step, how the run ended."""
    experiment = fit.experiment
    if experiment.problem:
        return experiment.problem
    unused = fit.scene.has(START) and experiment.recipe.start is None
    note = f"The link's weights were not used, as this model needs {fit.model.size}. " if unused else ""
    if (refusal := refusals(fit).get(fit.scene[OPTIMIZER])) and not fit.loss.one_at_a_time:
        note += f"{refusal} So this is gradient descent. "
    if not fit.loss.has_slope:
        title = fit.loss.title
        return (
            f"{note}Training goes nowhere: the {title} loss has no slope to follow. Drag the weights."
        )
    state = _state(fit)
    last = either(fit.run.is_local, faded(ending(fit), NEW_RUN), _own_ending(fit, state))
    return unless_problem(fit, [note, either(at_end(fit), progress(fit, state), last)])


def unless_problem(fit: SceneFit, words: Words) -> Words:
    """The words, or what to add once the browser's own edits have left nothing to fit."""
    none = fit.experiment.training.rows(slice(0))
    lacks = [str(data.shortfall()) for data in (none, fit.experiment.training.rows(slice(1)))]
    problem = either(count(fit.training_rows) > 0, *lacks) if fit.points.classes else lacks[0]
    return either(fit.run.has_problem, words, problem)


def _own_ending(fit: SceneFit, state: Words) -> Words:
    """How a run ended that the browser made: what can be said without the optimum, or trying advice."""
    run = fit.run
    steps = live_count(run.steps[-1], "step")
    converged: Words = ["Converged after ", steps, ": the weights have stopped changing."]
    budget: Words = ["Stopped after ", steps, ": ", state, "."]
    if fit.loss.one_at_a_time:
        updates = live_count(run.updates, "update")
        converged = ["Converged: ", updates, ", then a whole pass with no mistake."]
        budget = ["The perceptron has not converged after ", steps, "."]
    is_sure = np.isfinite(run.rate_limit) & (fit.experiment.recipe.batch is None)
    safe = either(is_sure, "", [" Rates below ", number(run.rate_limit, 5), " are safe."])
    diverged: Words = ["Diverged within ", steps, ": the cost grew out of control.", safe]
    endings = {"converged": converged, "budget": budget, "diverged": diverged}
    ended = either(run.stop, *(endings[stop] for stop in STOPS))
    return either(np.all(np.isfinite(run.costs)) | run.has("diverged"), NOT_A_NUMBER, ended)


def live_count(how_many: LiveArray, noun: str) -> Words:
    """`counted`, for a formula."""
    return [number(how_many, style="whole"), either(how_many == 1, f" {noun}s", f" {noun}")]


def at_end(fit: SceneFit) -> LiveArray:
    """Whether the playhead is at the run's last step, or past it."""
    ended: Array = fit.frame == count(fit.run.steps) - 1
    return ended


def step_of(step: LiveArray, last: Live) -> Words:
    """The playhead, as in "Step 12 of 320"."""
    return ["Step ", number(step, style="whole"), " of ", number(last, style="whole")]


def wrong_points(fit: SceneFit) -> Words:
    """How many training points the weights on show get wrong."""
    wrong = np.sum(fit.wrong & fit.is_training)
    some: Words = [number(wrong, style="whole"), " training points are wrong"]
    return either(np.minimum(wrong, 2), "no training point is wrong", "1 training point is wrong", some)


def progress(fit: SceneFit, state: Words = "") -> Words:
    """Where a run stands before its end. `state` says how good its weights are, if that is at hand."""
    where = step_of(fit.run.steps[fit.frame], fit.run.steps[-1])
    is_by_hand = (fit.frame == 0) & fit.run.has_start
    chosen = either(is_by_hand, "", ", at the weights you set")
    onward = either(is_by_hand, "", _onward(fit))
    return say("{}{}: {}.{}", where, chosen, state or _state(fit), onward)


def _onward(fit: SceneFit) -> Words:
    """How to train from weights that were set by hand. It is an offer if the run ends better off."""
    helps = fit.run.costs[-1] < fit.cost - CLOSE * np.abs(fit.cost)
    if fit.points.classes:
        wrong = fit.coding.decide(fit.model.scores(fit.run.thetas[-1], fit.design)) != fit.t
        helps = helps & (np.sum(wrong & fit.is_training) <= np.sum(fit.wrong & fit.is_training))
    offer = Offer("Train from here", {STEP: STEP.default})
    return either(helps, " Play trains from here.", [" ", offer, "."])


def _state(fit: SceneFit) -> Words:
    """How good the weights on show are. They are not compared with the optimum of an earlier cost."""
    experiment = fit.experiment
    cost: Words = ["the cost is ", number(fit.cost, 4)]
    if not experiment.best or fit.loss.zero_is_optimal:
        return wrong_points(fit) if fit.points.classes else cost
    gap = experiment.gap(fit.cost)
    compared = either(
        1.0 * (gap > 1e-9) + (gap >= CLOSE) + (gap >= FAR),
        "this is the exact fit, and no weights cost less",
        "the cost is within 0.1% of the best fit's",
        ["the cost is ", number(gap, 2, "percent"), " above the best fit's"],
        "the cost is far above the best fit's",
    )
    return either(NEW_COST, compared, cost)
