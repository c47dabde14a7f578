"""A scene's samples and their fits, up to the playhead."""

import numpy as np

from core.arrays import Array, LiveArray
from playground.charts.live import frame_at
from playground.experiments.many_samples import (
    Generated,
    Resampled,
    Study,
    affordable,
    fits_of,
    in_data_units,
    samples_of,
)
from playground.formulas.formula import lift
from playground.scene import Scene
from playground.scene.kinds import Flag, Integer
from playground.scene.settings import ALPHA, DATA, DEGREE, LOSS, NOISE, PENALTY, SEED, STEP
from playground.stage.controls import live

COUNT = Integer(
    "samples",
    "Samples",
    200,
    2,
    500,
    help="How many training sets are drawn. With more of them, the means are more exact.",
)
CONSTANT = Flag(
    "constant",
    "Constant",
    False,
    tied_to=("features",),
    omit_default=True,
    help="Use the simplest model: it ignores the input, and always predicts its sample's mean target.",
)


def study_of(scene: Scene) -> Study:
    """What a scene asks for, with as many samples as can be afforded."""
    source: Generated | Resampled = Resampled(scene.points, scene[SEED])
    if scene.is_generated:
        source = Generated(scene[DATA], scene[NOISE], scene[SEED])
    degree = 0 if scene[CONSTANT] else scene[DEGREE]
    alpha = scene[ALPHA] if scene[PENALTY] == "l2" else 0.0
    n = int(np.sum(~scene.points.own_test))
    asked = Study(source, n, scene.points.inputs, scene[COUNT], scene[LOSS], degree, alpha)
    return affordable(asked)


class LiveSamples:
    """At step j of the play bar, the first j samples are on show."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.points, self.study = scene, scene.points, study_of(scene)
        self.is_generated = scene.is_generated
        self.samples, self.fits = samples_of(self.study), fits_of(self.study)
        self.weights = in_data_units(self.study, self.fits.thetas)
        self.steps = np.arange(self.study.count + 1)
        self.shown = frame_at(self.steps, live(scene, STEP))
        """How many samples are on show."""
        self.is_shown: Array = self.steps[:-1] < self.shown
        self.any_shown: Array = self.shown > 0

    def of_newest(self, values: Array) -> LiveArray:
        """Of (k, ...) values, those of the newest sample on show; NaN before the first."""
        newest = lift(values)[np.maximum(self.shown - 1, 0)]
        return np.where(self.any_shown, newest, np.nan)

    def mean_of(self, rows: Array) -> LiveArray:
        """The mean of (k, size) rows over the samples on show; NaN before the first."""
        return (1.0 * self.is_shown) @ rows / self.shown
