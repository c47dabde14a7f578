"""What to try after a run that did not end well, as words to click. Each is tried out first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from core.diagnosis import is_narrow, is_too_slow, weaker_alpha, wrong_count
from core.fit import Fit
from core.rates import suggested_rate
from playground.charts.weight_space import separating_offer
from playground.experiments.account import if_affordable
from playground.experiments.defaults import never_settles
from playground.experiments.experiment import Experiment, experiment_of
from playground.scene import Scene, counted
from playground.scene.kinds import outdated_by
from playground.scene.settings import (
    ALPHA,
    DECAY,
    EPSILON,
    PENALTY,
    RATE,
    STANDARDIZE,
    START,
    STEP,
    STEPS,
)
from playground.stage.marks import Changes
from playground.stage.text import Offer, Words, number
from playground.tabs.fits import SceneFit, set_weights
from playground.tabs.page import tab_of

Rerun = Callable[[Scene], Experiment]
"""How a tab makes its run from a scene."""


def advice(fit: SceneFit, rerun: Rerun | None = None, offers: Iterable[Offer] | None = None) -> Words:
    """A sentence such as " Try a rate of 0.3.", with the first offer whose trial ends better.

    By default the `offers` are those that suit the run's diagnosis. A tab passes `rerun` if its fit's
    overrides depend on the scene.
    """
    now, tab = fit.experiment, tab_of(fit.scene)

    def tried(offer: Offer) -> Words:
        scene = _after(fit.scene, offer.changes)
        then = (rerun(scene) if rerun else experiment_of(scene, **fit.overrides)).trial
        if _is_hopeless(then, now) or not _is_better(then, now):
            return ""
        shown = replace(offer, changes={**offer.changes, STEP: None})
        return tries(shown, _price(now, then, then.run.final))

    for offer in _remedies(fit) if offers is None else offers:
        if any(value is not None and field not in tab.uses for field, value in offer.changes.items()):
            continue
        if words := if_affordable(partial(tried, offer)):
            return words
    return ""


def tries(offer: Offer | None, price: str = "") -> Words:
    """The sentence for an offer that has passed its trial, with what it costs."""
    return [" Try ", offer, price, "."] if offer else ""


def better_weights(fit: SceneFit) -> Words:
    """A sentence that puts on show the weights that the run fell short of, if they are known."""
    now = fit.experiment
    if START not in tab_of(fit.scene).uses:
        return ""
    if now.cause in ("diverged", "bouncing", "cut short") and now.best and not now.loss.zero_is_optimal:
        exact = Offer("Show the exact fit", set_weights(now.best.theta))
        return [" ", exact, _price(now, now, now.best), "."]
    is_astray = now.cause in ("no minimum", "held back", "stuck", "cut short")
    if is_astray and now.is_separable and now.errors(now.run.final):
        offer = separating_offer(fit)
        if not now.errors(replace(now.run.final, theta=np.asarray(offer.changes[START]))):
            return [" ", offer, "."]
    return ""


def _after(scene: Scene, changes: Changes) -> Scene:
    """The scene as a click leaves it: with the changes, and without the settings that they outdate."""
    outdated = dict.fromkeys(name for field in changes for name in outdated_by(field))
    return scene.but(**outdated | {field.name: value for field, value in changes.items()})


def _price(now: Experiment, then: Experiment, offered: Fit) -> str:
    """Words for an offer that gets more training points wrong, or more test points; or else nothing."""
    for kind, rows in (("training", ~now.is_test), ("test", now.is_test)):
        more = wrong_count(then.data.rows(rows), offered) - wrong_count(
            now.data.rows(rows), now.run.final
        )
        if more > 0:
            return f", though it gets {counted(more, f'more {kind} point')} wrong"
    return ""


def _is_hopeless(then: Experiment, now: Experiment) -> bool:
    """Whether a weaker penalty gets no fewer points wrong even at its optimum, so needs no trial.

    It is asked only where the optimum is far quicker to find than the run: on a small, smooth cost.
    """
    is_quick = now.loss.smooth and now.recipe.steps <= now.trial_steps
    if not (now.cause == "held back" and now.points.classes and is_quick and then.best):
        return False
    return then.errors(then.best) >= now.errors(now.run.final)


def _is_better(then: Experiment, now: Experiment) -> bool:
    """Whether a trial mends what the status complains of."""
    if then.breakdown:
        return False
    cost, wrong = then.run.costs[-1], then.errors(then.run.final)
    if now.breakdown in ("zero loss", "undefined", "diverged"):
        return bool(cost < then.run.costs[0])
    if now.cause == "no minimum":
        if now.loss.is_bottomless:
            return then.cause in ("converged", "settled")
        return then.cause not in ("no minimum", "held back") and wrong <= now.errors(now.run.final)
    if now.cause in ("held back", "stuck") or now.loss.one_at_a_time:
        return (
            wrong < now.errors(now.run.final)
            if now.points.classes
            else bool(then.run.final.weights.any())
        )
    if not now.best:
        return bool(cost < now.run.costs[-1] - 0.01 * abs(now.run.costs[-1]))
    # Standardising changes what a penalty costs, and so the optimum.
    best = (then.recipe.standardize != now.recipe.standardize and then.best) or now.best
    return bool(cost - best.cost < 0.9 * (now.run.costs[-1] - now.best.cost))


def _remedies(fit: SceneFit) -> Iterator[Offer]:
    """The changes that might help, the likeliest first. A run that ended well has none."""
    now, cause = fit.experiment, fit.experiment.cause
    objective, recipe = now.objective, now.recipe
    assert objective, "Advice is for a run that has something to fit."
    if now.loss.one_at_a_time and not now.is_separable:  # a run that may never stop gains only by luck
        return
    if cause == "zero loss" and fit.scene.has(EPSILON):
        yield Offer("the usual ε", {EPSILON: None})
    if cause in ("undefined", "stuck") and fit.scene.has(START):
        yield Offer("the usual start", {START: None})
    if cause == "no minimum" and now.loss.is_bottomless:
        yield Offer("an L2 penalty", {PENALTY: "l2", ALPHA: 0.1})
    elif cause == "no minimum" and not (now.is_separable and now.errors(now.run.final)):
        usual = recipe.alpha or ALPHA.default
        for alpha in (usual, weaker_alpha(usual)):
            yield Offer("an L2 penalty", {PENALTY: "l2", ALPHA: alpha})
    if cause == "held back":
        for alpha in (weaker_alpha(recipe.alpha), weaker_alpha(weaker_alpha(recipe.alpha))):
            yield Offer(["‹α› = ", number(alpha)], {ALPHA: alpha})
    is_wild = cause in ("diverged", "undefined", "bouncing")
    if not (is_wild or cause == "cut short") or not np.isfinite(now.run.costs[0]):
        return
    rate = suggested_rate(objective)
    suited = Offer(["a rate of ", number(rate)], {RATE: rate, DECAY: recipe.decay or None})
    is_too_fast = 2 * rate <= recipe.rate and not now.loss.one_at_a_time
    if is_narrow(objective):
        yield Offer("standardising", {STANDARDIZE: True})
    if is_too_fast or (not is_wild and not now.loss.one_at_a_time and is_too_slow(objective)):
        yield suited
    elif is_wild and objective.optimizer.uses_curvature:
        yield Offer(["a rate of ", number(recipe.rate / 10)], {RATE: recipe.rate / 10})
    if is_wild and not recipe.decay and never_settles(now.loss, recipe):
        yield Offer("a rate that shrinks", {RATE: recipe.rate, DECAY: True})
    if not is_wild and (steps := _more_steps(now)):
        yield Offer(f"{steps:,} steps", {STEPS: steps})


def _more_steps(now: Experiment) -> int | None:
    """The length of a longer run that is quick to try, if the cost falls fast enough to be worth it."""
    run, taken = now.run, now.recipe.steps
    steps = min(max(4 * taken, 100), now.trial_steps // 100 * 100)
    if steps < max(2 * taken, 1):
        return None
    if not taken or now.loss.one_at_a_time:
        return steps
    fall = np.interp(taken / 2, run.steps, run.costs) - run.costs[-1]
    wanted = 0.1 * (run.costs[-1] - now.best.cost) if now.best else 0.01 * abs(run.costs[-1])
    return steps if 2 * fall * (steps / taken - 1) > wanted else None
