"""What several lessons read from a scene, by way of `core`."""

import numpy as np

from core import Fit, fewest_errors
from core.arrays import Array, with_ones
from playground.fields.model import START
from playground.lab import Experiment, experiment
from playground.scene import Scene


def scores(scene: Scene) -> Array:
    """Each example's z, under the weights that were set by hand."""
    z: Array = with_ones(experiment(scene).data.x) @ np.array(scene[START])
    return z


def errors_by_hand(scene: Scene) -> int:
    """How many examples those weights get wrong."""
    return fewest_errors.errors(experiment(scene).data, np.array(scene[START]))


def solved_by_hand(scene: Scene, original: Scene) -> bool:
    """Whether such weights get every one of the original's examples right."""
    fitting = scene.points == original.points and len(scene[START]) == scene.points.inputs + 1
    return fitting and not fewest_errors.errors(scene.points.data, np.array(scene[START]))


def errors(lab: Experiment, fit: Fit | None = None) -> int:
    """How many training points a fit gets wrong: by default, the end of the run."""
    fit = fit or lab.run.final
    return int(np.sum(fit.coding.decide(fit.scores(lab.training.x)) != lab.training.t))


def optimum(scene: Scene) -> Fit:
    """The exact fit of a scene that has one."""
    best = experiment(scene).best
    assert best is not None
    return best
