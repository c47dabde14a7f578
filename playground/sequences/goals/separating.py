"""Goals that judge whether the classes can be separated."""

from itertools import combinations

import numpy as np

from core.features import FEATURES
from playground.experiments.experiment import experiment_of
from playground.formulas.formula import Live
from playground.scene import Scene, counted
from playground.scene.points import Points
from playground.scene.settings import (
    BIAS,
    DEGREE,
    FEATURE_MAP,
    PHI,
    TYPED,
)
from playground.sequences.goals.goal import Goal
from playground.stage.text import Words
from playground.tabs.fits import SceneFit
from playground.tabs.page import tab_of


def is_separable(scene: Scene) -> bool:
    """Whether some weights get every training point of two classes right."""
    verdict = experiment_of(scene, steps=0).verdict
    return bool(verdict and verdict.separable)


def _separability(fit: SceneFit) -> str:
    return "can be separated" if is_separable(fit.scene) else "cannot be separated"


class Inseparable(Goal):
    """Add at most `bound` points, so that no weights separate the classes."""

    name, title = "inseparable", "Make the data inseparable with a few new points"
    bound_label, limits, adds_points = "New points at most", (1, 50), True
    fixed = (*FEATURE_MAP, BIAS)

    def allows(self, given: Points, now: Points) -> bool:
        n = len(given)
        if (now.classes, now.inputs) != (given.classes, given.inputs) or len(now) > n + self.bound:
            return False
        return all(
            np.array_equal(getattr(now, part)[:n], getattr(given, part))
            for part in ("x", "t", "ids", "own_test")
        )

    def refusal(self, fit: SceneFit) -> str:
        suits = fit.coding.scheme == "binary" and not fit.model.hidden
        return "" if suits else "two classes, and no network"

    def holds(self, fit: SceneFit) -> Live:
        return not is_separable(fit.scene)

    def request(self, fit: SceneFit) -> str:
        added = "one point" if self.bound == 1 else f"at most {self.bound:.0f} points"
        return f"Add {added}, so that the classes cannot be separated. Move no other point."

    def reading(self, fit: SceneFit) -> Words:
        return f"The classes {_separability(fit)}."

    def can_be_met(self, opening: Scene, model: Scene) -> bool | None:
        """Separable data can always be spoiled, and other data would leave nothing to do."""
        return is_separable(opening)


class FewFeatures(Goal):
    """Choose at most `bound` features with which the classes can be separated.

    None can be typed, because one formula could hold any number of features.
    """

    name, title = "features", "Separate the classes with a few features"
    bound_label, limits, fixed = "Features at most", (1, 27), (BIAS, TYPED)

    def refusal(self, fit: SceneFit) -> str:
        uses = tab_of(fit.scene).uses
        suits = fit.coding.scheme == "binary" and (PHI in uses or DEGREE in uses)
        return "" if suits else "two classes, and a choice of features"

    def holds(self, fit: SceneFit) -> Live:
        return len(fit.experiment.features) <= self.bound and is_separable(fit.scene)

    def request(self, fit: SceneFit) -> str:
        chosen = "one feature" if self.bound == 1 else f"at most {self.bound:.0f} features"
        return f"Choose {chosen}, so that the classes can be separated."

    def reading(self, fit: SceneFit) -> Words:
        features = counted(len(fit.experiment.features), "feature")
        return f"With {features}, the classes {_separability(fit)}."

    def can_be_met(self, opening: Scene, model: Scene) -> bool | None:
        """By the first choice of features that separates the author's data."""
        if PHI not in tab_of(model).uses:
            return None
        choices = combinations(FEATURES, min(int(self.bound), len(FEATURES)))
        found = next((each for each in choices if is_separable(model.but(features=each))), None)
        return None if found is None else is_separable(opening.but(features=found))

    @classmethod
    def usual_bound(cls, fit: SceneFit) -> float:
        return 2
