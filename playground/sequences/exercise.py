"""A question with a number for an answer, on one scene: the numbers that are listed, and the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.digits import CHOICES
from core.work import TooMuchWork
from playground.experiments.account import own_account
from playground.experiments.shown import Shown
from playground.formulas.evaluator import evaluator_for
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.scene.footprint import cached_within
from playground.scene.typed import read_numbers
from playground.sequences.quantities import NEEDS, QUANTITIES, Givens, Quantity
from playground.sequences.step import Numeric
from playground.tabs.page import page_of

MOST_EXAMPLES, MOST_FEATURES = 12, 5
"""More would be too long to list, and to work through by hand."""
ROUNDING_SHARE = 0.1
"""Rounding the listed numbers may move the answer by this share of the tolerance."""
_LARGEST = 1e9
"""A larger answer has too few decimals to be held against a tolerance."""


@dataclass(frozen=True, eq=False)
class Exercise:
    """The `answer` is what the rounded `givens` lead to. It is a vector, if only of one number."""

    quantity: Quantity
    tolerance: float
    givens: Givens
    rows: Sequence[int]
    """The listed examples' places among the scene's points, from 0."""
    features: Sequence[str]
    """Their names, in LaTeX."""
    answer: Array

    def read(self, typed: str) -> Array:
        """The numbers in a typed answer. A ValueError says what is wrong with it."""
        return np.array(read_numbers(typed, self.answer.size))

    def accepts(self, numbers: Array) -> bool:
        """Whether these numbers are a right answer."""
        return bool(self.is_near(numbers))

    def is_near(self, numbers: Array) -> Live:
        """Whether each number, live or not, is within the tolerance. One that is just at its end is."""
        return np.all(np.abs(numbers - self.answer) <= self.tolerance * (1 + 1e-9))

    def written(self, value: object) -> str:
        """A result, with two more decimals than the tolerance asks for."""
        return written(np.round(np.asarray(value, float), 2 - int(np.floor(np.log10(self.tolerance)))))


def written(value: object) -> str:
    """A number, or several in brackets, with at most 15 significant digits."""
    numbers = [f"{each + 0.0:.15g}".replace("-", "−") for each in np.ravel(np.asarray(value, float))]
    return numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"


def main_fit(scene: Scene) -> Shown | None:
    """The first fit that a scene's tab shows, if it shows any."""
    return next((fit for fit in page_of(scene).compose(scene).fits[:1] if fit.exists), None)


@cached_within(megabytes=4)
def exercise_in(scene: Scene, asked: Numeric) -> Exercise | str:
    """The exercise on the weights that a scene shows; or else what the scene would need."""
    try:
        with own_account():  # so that the student's screen and the marking see the same run
            return exercise_on(scene, main_fit(scene), asked)
    except TooMuchWork:
        return "a scene that takes less work"


@np.errstate(all="ignore")
def exercise_on(scene: Scene, fit: Shown | None, asked: Numeric) -> Exercise | str:
    """The exercise on a scene's `main_fit`; or else what the scene would need."""
    if fit is None:
        return "a tab that shows a model's weights"
    experiment, quantity = fit.experiment, QUANTITIES[asked.quantity]
    if experiment.model.hidden or experiment.model.outputs > 1:
        return "a linear model with one score"
    if experiment.model.inputs > MOST_FEATURES:
        return f"at most {MOST_FEATURES} features"
    rows = np.array([asked.example - 1]) if quantity.of_one else np.flatnonzero(~experiment.is_test)
    if rows[-1] >= len(experiment.data):
        return f"at least {asked.example:,} points"
    theta = evaluator_for(scene.resolved).value(fit.weights).astype(float)
    threshold = experiment.loss.threshold if fit.threshold is None else fit.threshold
    exact = Givens(experiment.data.rows(rows), theta, experiment.recipe, threshold)
    for words, holds in map(NEEDS.__getitem__, quantity.needs.split()):
        if not holds(exact):
            return words
    if len(rows) > MOST_EXAMPLES:
        return f"at most {MOST_EXAMPLES} training points"
    if not np.all(np.abs(theta) < np.inf) or not np.all(
        np.abs(true := quantity.value(exact)) < _LARGEST
    ):
        return "weights for which the answer is defined, and is not huge"
    for digits in CHOICES:
        answer = np.ravel(quantity.value(givens := exact.rounded(int(digits)))).astype(float)
        if np.all(np.abs(answer - true) <= ROUNDING_SHARE * asked.tolerance):
            features = [feature.tex for feature in experiment.features]
            return Exercise(quantity, asked.tolerance, givens, rows.tolist(), features, answer)
    return "an answer that does not hang on the last digits of its numbers"
