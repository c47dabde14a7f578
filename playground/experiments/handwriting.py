"""Softmax regression on the handwritten digits, which are not a scene's points."""

from dataclasses import dataclass, replace

import numpy as np

from core import Recipe, train
from core.arrays import Array, with_ones
from core.handwriting.pictures import CLASSES, PIXELS, handwritten_digits
from core.scaling import Scaling
from playground.experiments.account import kept

STEPS, FRAMES = 500, 40
RATE = 3.9
"""Just below 4, the rate up to which descent on the centred pixels is sure to lower the cost."""


@dataclass(frozen=True, eq=False)
class DigitsRun:
    """The kept states of a run. Each array has one entry for each frame."""

    steps: Array
    weights: Array
    """(frames, 10, 65): for each class its bias, and then a weight for each pixel."""
    costs: Array
    accuracies: Array
    """The share of the training digits that are right."""


def digits_run(penalty: str, alpha: float) -> DigitsRun:
    """Batch descent from zero weights, whose step for L1 makes weights exactly 0."""
    recipe = Recipe("softmax", penalty, 0.0 if penalty == "none" else alpha, rate=RATE, steps=STEPS)
    return kept(("digits", recipe), lambda: _trained(recipe))


def _trained(recipe: Recipe) -> DigitsRun:
    """Centring the pixels changes only the biases, and lets the steps be ten times as long."""
    training, _ = handwritten_digits()
    centring = Scaling(training.x.mean(axis=0), np.ones(PIXELS))
    run = train(replace(training, x=centring.apply(training.x)), recipe, FRAMES)
    weights = centring.to_raw(run.thetas.reshape(-1, 1 + PIXELS)).reshape(-1, CLASSES, 1 + PIXELS)
    design = with_ones(training.x)
    answers = [run.final.coding.decide(run.final.model.forward(each, design)[0]) for each in weights]
    return DigitsRun(run.steps, weights, run.costs, np.mean(np.array(answers) == training.t, axis=1))
