"""Goals that judge the weights on show: their mistakes, their cost or their test error."""

import numpy as np

from core.arrays import Array
from core.evaluation.residuals import rms_error
from core.losses import PERCEPTRON
from playground.formulas.formula import Live, lift
from playground.scene import Scene, counted
from playground.scene.settings import (
    BIAS,
    CLASS_WEIGHT,
    EPSILON,
    FEATURE_MAP,
    MODEL,
    SCHEME,
    STANDARDIZE,
    START,
)
from playground.sequences.goals.goal import Goal, fit_of
from playground.sequences.goals.separating import is_separable
from playground.stage.text import Words, either, number, say
from playground.tabs.fits import SceneFit
from playground.tabs.page import tab_of


def _cannot_be_set_by_hand(fit: SceneFit) -> str:
    can_be = fit.is_by_hand or (START in tab_of(fit.scene).uses and not fit.model.hidden)
    return "" if can_be else "weights that can be dragged"


def _varies(values: Array) -> Live:
    return lift(np.max(np.abs(values - values[0])) > 0)


class RightByHand(Goal):
    """Set the weights so that at most `bound` training points are wrong."""

    name, title, bound_label = "by_hand", "Get the points right by hand", "Wrong points allowed"
    limits, by_hand, fixed = (0, 20_000), True, (*MODEL, *FEATURE_MAP, BIAS, SCHEME)

    def refusal(self, fit: SceneFit) -> str:
        return _cannot_be_set_by_hand(fit) if fit.points.classes else "data with classes"

    def has_learned(self, opening: Scene, fit: SceneFit) -> Live:
        return _varies(fit.predicted)

    def _wrong(self, fit: SceneFit) -> Array:
        return lift(np.sum(fit.wrong & fit.is_training))

    def holds(self, fit: SceneFit) -> Live:
        return self._wrong(fit) <= self.bound

    def request(self, fit: SceneFit) -> str:
        point = "training point" if fit.experiment.is_test.any() else "point"
        aim = f"every {point} is right"
        if self.bound:
            aim = (
                f"at most {counted(int(self.bound), point)} {'is' if self.bound == 1 else 'are'} wrong"
            )
        return f"Set the weights by hand, so that {aim}."

    def reading(self, fit: SceneFit) -> Words:
        wrong = self._wrong(fit)
        several: Words = [number(wrong, style="whole"), " points are"]
        return [either(np.minimum(wrong, 2), "No point is", "1 point is", several), " wrong."]

    def can_be_met(self, opening: Scene, model: Scene) -> bool | None:
        is_known = not self.bound and len(opening.points.classes or ()) == 2
        return is_separable(opening) if is_known else None


class LowCost(Goal):
    """Bring the cost on show below `bound`. All that defines the cost is fixed."""

    name, title, bound_label = "cost", "Bring the cost below a value", "Cost below"
    limits, whole, is_of_trained_weights = (-1e18, 1e18), False, True
    fixed = (*MODEL, *FEATURE_MAP, BIAS, SCHEME, EPSILON, CLASS_WEIGHT, STANDARDIZE)

    def refusal(self, fit: SceneFit) -> str:
        if fit.exact or not fit.loss.has_slope:
            return "a cost that training or dragging can lower"
        return _cannot_be_set_by_hand(fit) if self.by_hand else ""

    def has_learned(self, opening: Scene, fit: SceneFit) -> Live:
        if fit.loss is not PERCEPTRON:
            return _varies(fit.z)
        # Tiny weights make this loss as low as one likes, so they must beat always giving one answer.
        largest_class = np.bincount(fit.experiment.training.t).max()
        return lift(np.sum(~fit.wrong & fit.is_training) > largest_class)

    def holds(self, fit: SceneFit) -> Live:
        # A cost that is written as the bound is not below it, as far as anyone can see.
        return lift((fit.cost < self.bound) & (np.rint(1e4 * fit.cost) != round(1e4 * self.bound, 6)))

    def request(self, fit: SceneFit) -> str:
        how = "Set the weights by hand, and bring" if self.by_hand else "Bring"
        return f"{how} the cost below {self.bound:.10g}."

    def reading(self, fit: SceneFit) -> Words:
        return say("The cost is {}.", number(fit.cost, 4, "fixed"))

    def can_be_met(self, opening: Scene, model: Scene) -> bool | None:
        """With some room to spare, as nobody reaches the very optimum by hand."""
        own, authors = (
            fit.experiment.best if fit else None
            for fit in map(fit_of, (opening.but(steps=0), model.but(steps=0)))
        )
        if own is None or authors is None:
            return None
        return bool(own.cost <= (authors.cost + self.bound) / 2)

    @classmethod
    def usual_bound(cls, fit: SceneFit) -> float:
        lowest = (
            fit.experiment.best.cost if fit.experiment.best else np.nanmin(fit.experiment.run.costs)
        )
        return float(f"{1.25 * lowest:.2g}") if 1e-6 < lowest < 1e17 else 0.1


class LowCostByHand(LowCost):
    """Bring the cost below `bound` by setting the weights, with no training."""

    name, title, by_hand = "cost_by_hand", "Bring the cost below a value, by hand", True
    is_of_trained_weights = False


class LowTestError(Goal):
    """Bring the test error below `bound`: a percentage for classes, and the RMS error for values."""

    name, title = "test_error", "Bring the test error below a value"
    bound_label, limits, whole = "Test error below (for classes, in %)", (0, 1e18), False
    is_of_trained_weights = True

    def refusal(self, fit: SceneFit) -> str:
        return "" if fit.experiment.is_test.any() else "test points, from a test share under Data"

    def has_learned(self, opening: Scene, fit: SceneFit) -> Live:
        return _varies(fit.predicted if fit.points.classes else fit.z)

    def _error(self, fit: SceneFit) -> Array:
        rows = np.flatnonzero(fit.is_test)
        if fit.points.classes is None:
            return rms_error(fit.z[rows, 0], fit.t[rows])
        percent: Array = 100 * np.sum(fit.wrong[rows]) / np.sum(fit.is_test)
        return percent

    def holds(self, fit: SceneFit) -> Live:
        return self._error(fit) < self.bound

    def request(self, fit: SceneFit) -> str:
        return f"Bring the test error below {self.bound:.10g}{'%' if fit.points.classes else ''}."

    def reading(self, fit: SceneFit) -> Words:
        unit = "%" if fit.points.classes else ""
        return say("The test error is {}{}.", number(self._error(fit), 4), unit)

    @classmethod
    def usual_bound(cls, fit: SceneFit) -> float:
        return 10 if fit.points.classes else float(f"{fit.points.t.std() / 2:.1g}")
