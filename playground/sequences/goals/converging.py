"""The goal that judges a whole run of training."""

from typing import Any

import numpy as np

from core.arrays import Array, with_ones
from playground.experiments.experiment import Experiment
from playground.formulas.formula import Live, lift
from playground.scene import Scene, counted
from playground.scene.kinds import Field
from playground.scene.settings import (
    ALPHA,
    BIAS,
    EPSILON,
    EXPR,
    FEATURE_MAP,
    LOSS,
    MODEL,
    START,
    STEPS,
)
from playground.sequences.goals.goal import Goal, fit_of
from playground.stage.text import Words, either, number, say
from playground.tabs.fits import SceneFit
from playground.tabs.page import tab_of

_OF_THE_MODEL: tuple[Field[Any], ...] = (*MODEL, *FEATURE_MAP, BIAS, EPSILON)
LEAST_SKILL, LEAST_SPREAD = 0.5, 0.05
"""What a changed model must keep of the task's own: see `_skill_and_spread`."""


def _skill_and_spread(experiment: Experiment, theta: Array) -> tuple[float, float]:
    """By how much weights beat the best constant answer in training, and how far their scores vary."""
    data = experiment.training
    z = experiment.model.scores(theta, with_ones(data.x))
    if data.classes is None:
        skill = data.t.var() - np.mean((z[:, 0] - data.t) ** 2)
    else:
        skill = np.sum(experiment.coding.decide(z) == data.t) - np.bincount(data.t).max()
    return float(skill), float(z.std(axis=0).max())


class Converges(Goal):
    """Make training converge within `bound` steps, with the loss and the start that the task gives."""

    name, title, bound_label = "converge", "Converge within so many steps", "Steps at most"
    limits, fixed = (1, STEPS.high), (START, LOSS, EXPR)
    judged_in_python = (ALPHA,)

    def refusal(self, fit: SceneFit) -> str:
        is_trained = STEPS in tab_of(fit.scene).uses and fit.loss.has_slope
        return "" if is_trained else "a model that is trained step by step"

    def has_learned(self, opening: Scene, fit: SceneFit) -> Live:
        """A crushing penalty, or no features, converges at once. So compare with the task's model."""
        own = fit.experiment
        if own.run.stop != "converged":
            return True
        skill, spread = _skill_and_spread(own, own.run.thetas[-1])
        if all(fit.scene[each] == opening[each] for each in _OF_THE_MODEL):
            return spread > 0
        if (given := fit_of(opening)) is None:
            return True
        usual_skill, usual_spread = _skill_and_spread(
            given.experiment, given.experiment.settled_weights
        )
        least = 0 if own.recipe.penalty == "none" else LEAST_SPREAD * usual_spread
        return spread > least and skill >= LEAST_SKILL * usual_skill

    def holds(self, fit: SceneFit) -> Live:
        return lift(fit.run.has("converged") & (fit.run.steps[-1] <= self.bound))

    def request(self, fit: SceneFit) -> str:
        return f"Make training converge within {counted(int(self.bound), 'step')}."

    def reading(self, fit: SceneFit) -> Words:
        run, steps = fit.run, fit.run.steps[-1]
        unfinished = either(run.has("diverged"), "has not converged after", "diverges within")
        outcome = either(run.has("converged"), unfinished, "converges after")
        noun = either(steps == 1, "steps", "step")
        return say("Training {} {} {}.", outcome, number(steps, style="whole"), noun)

    @classmethod
    def usual_bound(cls, fit: SceneFit) -> float:
        return 100
